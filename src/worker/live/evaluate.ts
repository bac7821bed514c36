import { noticesOf } from '../../core/alerts/notices-of';
import { concatenate, valueAt, type Episodes } from '../../core/episodes/columns';
import { TIME } from '../../core/episodes/fields';
import { advance, initialState, keptHistory } from '../../core/rules/engine';
import type { Frame } from '../../core/rules/replay';
import { compileRule, covers, type CompiledRule } from '../../core/rules/rule';
import type { Draft } from '../../io/storage/draft';
import type { WatchRecord } from '../../io/storage/records/firings';
import type { SeriesRecord } from '../../io/storage/records/series';
import { namedSeries } from '../frames';
import { savedRules } from '../rules';
import type { Workspace } from '../workspace';
import { storeFirings } from './firings';
import { storeNotices } from './notices';
import { storeSpells } from './spells';
import { watchId, type Step } from './step';
import { stopWatch } from './stop';

/** Episodes that a transaction adds to a live series. */
export interface Arrival {
  series: SeriesRecord;
  before: Episodes;
  added: Episodes;
  /** The start of what the model said, for a single probe. */
  answers?: string[];
  /** Why a single probe got no usable answer. */
  error?: string;
}

/** Only as much history as the rule reads, so the cost ignores the length of the series. */
async function frameOf(
  { store, cache }: Workspace,
  rule: CompiledRule,
  arrival: Arrival,
  together: readonly Arrival[],
): Promise<Frame> {
  const history = keptHistory(rule, { episodes: arrival.before, offset: 0 });
  const others = new Map<string, Frame>();
  for (const { id, name } of namedSeries(store, rule, arrival.series)) {
    const arriving = together.find(({ series }) => series.id === id);
    const episodes = arriving
      ? concatenate([arriving.before, arriving.added])
      : await cache.load(id);
    others.set(name, { episodes, offset: 0 });
  }
  return { ...history, episodes: concatenate([history.episodes, arrival.added]), others };
}

function take(
  step: Step,
  state: WatchRecord['state'],
  watch: WatchRecord | undefined,
  { answers, error }: Arrival,
): void {
  const { draft, series, record, rule, frame, replay, first, timeOf } = step;
  // A probe's series is named after its prompt, which several models may share.
  const dataset = step.store.get('datasets', series.datasetId);
  const place = dataset?.origin === 'probe' ? `${series.name} (${dataset.name})` : series.name;
  const raised = noticesOf(rule, series.name, frame, replay, place);
  storeFirings(
    step,
    new Set(raised.flatMap(({ reason, episode }) => (reason === 'recovered' ? episode : []))),
  );
  const explained = raised.map((one) =>
    error ? { ...one, message: `${one.message} ${error}` } : one,
  );
  storeNotices(step, explained, answers);
  draft.put('watches', {
    id: watchId(record.id, series.id),
    ruleId: record.id,
    seriesId: series.id,
    from: first,
    fromTime: timeOf(first),
    ...watch,
    state,
    spells: storeSpells(step, watch?.spells ?? {}),
  });
}

/** Runs the saved rules on new episodes. What they raise is committed with those, or not at all. */
export async function evaluateLive(
  workspace: Workspace,
  draft: Draft,
  arrivals: readonly Arrival[],
): Promise<void> {
  const { store } = workspace;
  const now = workspace.now();
  for (const arrival of arrivals) {
    const { series, before, added } = arrival;
    const first = before.length + 1;
    const timeOf = (episode: number): number => valueAt(added, TIME, episode - first) ?? now;
    const records = savedRules(store).filter(
      ({ rule }) => rule.enabled !== false && covers(rule, series.name),
    );
    for (const watch of store.all('watches')) {
      const isOrphan =
        watch.seriesId === series.id && !records.some(({ id }) => id === watch.ruleId);
      if (isOrphan) stopWatch(store, draft, watch, timeOf(first));
    }
    for (const record of records) {
      const rule = compileRule(record.rule);
      const watch = store.get('watches', watchId(record.id, series.id));
      const frame = await frameOf(workspace, rule, arrival, arrivals);
      const { state, replay } = advance(rule, watch?.state ?? initialState(before.length), frame);
      take(
        { store, draft, now, series, record, rule, frame, replay, first, timeOf },
        state,
        watch,
        arrival,
      );
    }
  }
}
