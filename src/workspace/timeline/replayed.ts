import { compileRule, covers } from '../../core/rules/rule';
import type { Frame, Replay } from '../../core/rules/engine/replay';
import { unwatchedTask } from '../../core/task';
import type { Period } from '../../core/triage/history';
import type { RuleRecord } from '../../io/storage/records/rules';
import type { SeriesRecord } from '../../io/storage/records/series';
import type { Store } from '../../io/storage/store';
import { namedSeries, replaySeries, savedRules } from '../rules';
import { recordedAt } from '../series';
import { pacer } from '../pacing';
import type { Workspace } from '../workspace';

export interface Replayed {
  record: RuleRecord;
  series: SeriesRecord;
  frame: Frame;
  replay: Replay;
}

export function seriesOf(store: Store, datasetId: string): SeriesRecord[] {
  return store
    .all('series')
    .filter((series) => series.datasetId === datasetId && series.length > 0)
    .sort((a, b) => a.position - b.position);
}

/** A key that changes only when a replay of the dataset would, which most commits leave alone. */
export function replayStamp(store: Store, datasetId: string): string {
  const rules = savedRules(store, datasetId);
  const own = seriesOf(store, datasetId);
  const named = own[0]
    ? rules.flatMap(({ rule }) => namedSeries(store, compileRule(rule), own[0]!))
    : [];
  const series = [...own, ...named].map(({ id, name, chunks, change }) => [
    id,
    name,
    chunks.at(-1)?.id,
    change,
  ]);
  return JSON.stringify([datasetId, rules, series]);
}

/** What had changed by the last episode of a replayed firing, if imported answers tell. */
export async function recordedChange(
  store: Store,
  { id, length }: SeriesRecord,
  { to = length + 1 }: Period,
): Promise<string | undefined> {
  // Answers that cannot be read cost the firing its sentence, and nothing more.
  const rows = await recordedAt(store, id, [to - 1]).catch(() => undefined);
  return rows?.get(to - 1)?.change;
}

/** Replays each of the rules on each series of the dataset that it covers. */
export async function* replaysOn(
  workspace: Workspace,
  datasetId: string,
  records: readonly RuleRecord[],
): AsyncGenerator<Replayed> {
  const pace = pacer(unwatchedTask().signal);
  for (const series of seriesOf(workspace.store, datasetId)) {
    for (const record of records) {
      if (!covers(record.rule, series.name)) continue;
      yield { record, series, ...(await replaySeries(workspace, record.rule, series.id)) };
      await pace();
    }
  }
}
