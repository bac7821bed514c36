import {
  concatenate,
  latestValue,
  mapColumns,
  missingColumn,
  sortByTime,
  viewOf,
  type Episodes,
} from '../../core/episodes/columns';
import { TIME } from '../../core/episodes/fields';
import { carryAfter, continueFrom } from '../../core/episodes/from-scores';
import type { ReadSeries } from '../../core/formats/types';
import { keptHistory } from '../../core/rules/engine/advance';
import { covers, type CompiledRule } from '../../core/rules/rule';
import type { KeptSeries, State } from './format';

/** At least this many episodes are kept, so that a new rule with a short window works at once. */
const ALWAYS_KEPT = 50;
/**
 * Episodes that are stamped together lie this far apart, so that a rule over two series pairs
 * them in order instead of reading the other's last one throughout.
 */
const STAMP_STEP_MS = 2 ** -10;

type AllSeries = State['series'];

export function lastTimeOf({ episodes }: Pick<KeptSeries, 'episodes'>): number {
  return latestValue(episodes, TIME) ?? -Infinity;
}

/** Returns the episodes after `lastTime`, and then those that had no time, stamped `now`. */
function newEpisodes(episodes: Episodes, lastTime: number, now: number): Episodes {
  const given = episodes.columns.get(TIME) ?? missingColumn(TIME, episodes.length);
  // Time must not run backwards, even if the clock or the input says so.
  let stamp = Math.max(now, lastTime, lastTimeOf({ episodes }));
  const times = given.map((time) => (Number.isNaN(time) ? (stamp += STAMP_STEP_MS) : time));
  const sorted = sortByTime({ ...episodes, columns: new Map(episodes.columns).set(TIME, times) });
  const start = sorted.columns.get(TIME)!.findIndex((time) => time > lastTime);
  if (start < 0) return mapColumns(sorted, 0, (column) => column.subarray(0, 0));
  return viewOf(sorted, { start, end: sorted.length });
}

/** Appends the input's new episodes to the kept series. Series that the input lacks come last. */
export function withInput(
  kept: AllSeries,
  input: ReadSeries[],
  now: number,
  emaWeight?: number,
): AllSeries {
  const joined = new Map<string, KeptSeries>();
  for (const { name, episodes, computed } of input) {
    const before = kept.get(name);
    const carry = before?.carry ?? { ghostStreak: 0 };
    const fresh = newEpisodes(episodes, before ? lastTimeOf(before) : -Infinity, now);
    const added =
      before && computed.includes('ci_ema_out') ? continueFrom(carry, fresh, emaWeight) : fresh;
    joined.set(name, {
      episodes: before ? concatenate([before.episodes, added]) : added,
      offset: before?.offset ?? 0,
      carry: carryAfter(added, carry),
      rules: before?.rules ?? new Map(),
    });
  }
  for (const [name, series] of kept) if (!joined.has(name)) joined.set(name, series);
  return joined;
}

/** Drops from each series the episodes that no rule will read again. */
export function trimmed(all: AllSeries, rules: CompiledRule[]): AllSeries {
  const offsets = new Map<string, number>();
  const keepFrom = (name: string, offset: number) =>
    offsets.set(name, Math.min(offsets.get(name) ?? Infinity, offset));
  for (const rule of rules) {
    for (const [name, series] of all) {
      if (!covers(rule, name)) continue;
      const needed = keptHistory(rule, { ...series, others: all });
      // A window of time counts as full only if an episode precedes it, so one more is kept.
      keepFrom(name, needed.offset - 1);
      for (const [other, { offset }] of needed.others ?? []) keepFrom(other, offset);
    }
  }
  const kept = new Map<string, KeptSeries>();
  for (const [name, series] of all) {
    const end = series.episodes.length;
    if (end === 0) continue;
    const needed = (offsets.get(name) ?? Infinity) - series.offset;
    const start = Math.max(0, Math.min(needed, end - ALWAYS_KEPT));
    const episodes = viewOf(series.episodes, { start, end });
    kept.set(name, { ...series, episodes, offset: series.offset + start });
  }
  return kept;
}
