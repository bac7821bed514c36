import { concatenate, type Episodes } from '../../core/episodes/columns';
import { keptHistory } from '../../core/rules/engine/advance';
import type { Frame, Stretch } from '../../core/rules/engine/replay';
import type { CompiledRule } from '../../core/rules/rule';
import type { SeriesRecord } from '../../io/storage/records/series';
import { namedSeries } from '../rules';
import type { Workspace } from '../workspace';

/** Episodes that a transaction adds to a live series. */
export interface Arrival {
  series: SeriesRecord;
  added: Episodes;
  /** The start of what the model said, for a single probe. */
  answers?: string[];
  /** Says what had changed at an episode whose `answers_changed` is 1, or how the change ended. */
  changeAt?: (episode: number) => string | undefined;
  /** The suite run that the episodes belong to, as a prompt's or as the suite's own. */
  suiteRunId?: string;
  /** The suite's own series on the model of these episodes. */
  suiteSeriesId?: string;
  /** Why a single probe got no usable answer. */
  error?: string;
}

function extended(stretch: Stretch, added: Episodes | undefined): Stretch {
  return added ? { ...stretch, episodes: concatenate([stretch.episodes, added]) } : stretch;
}

/** The frame holds only as much history as the rule reads, so a long series costs no more. */
export async function loadArrivalFrame(
  { store, cache }: Workspace,
  rule: CompiledRule,
  arrival: Arrival,
  together: readonly Arrival[],
): Promise<Frame> {
  const own = await cache.loadEnd(
    arrival.series.id,
    (end) => keptHistory(rule, end).offset > end.offset,
  );
  const whole = new Map<string, Stretch>();
  const added = new Map<string, Episodes | undefined>();
  for (const { id, name } of namedSeries(store, rule, arrival.series)) {
    whole.set(name.normalize(), { episodes: await cache.load(id), offset: 0 });
    added.set(name.normalize(), together.find(({ series }) => series.id === id)?.added);
  }
  const history = keptHistory(rule, { ...own, others: whole });
  const others = new Map<string, Stretch>();
  for (const [name, kept] of history.others ?? [])
    others.set(name, extended(kept, added.get(name)));
  return { ...extended(history, arrival.added), others };
}
