import {
  concatenate,
  fromRows,
  latestValue,
  missingColumn,
  sortByTime,
  viewOf,
  type Episodes,
} from '../../core/episodes/columns';
import { ANSWERS_CHANGED, TIME } from '../../core/episodes/fields';
import { carryAfter, continueFrom } from '../../core/episodes/from-scores';
import { numberRows, RecordedChanges } from '../../core/formats/scoring/recorded-changes';
import type { ReadSeries, RecordedAnswers } from '../../core/formats/types';
import type { Units } from '../../core/formats/unit-conversion';
import { digest } from '../../core/probes/identity';
import { keptHistory } from '../../core/rules/engine/advance';
import { latestBy } from '../../core/rules/engine/history';
import { covers, type CompiledRule } from '../../core/rules/rule';
import { plural } from '../../core/text';
import { promptsOf, type PromptAt } from '../prompts';
import { followOn, type ChangeNews } from '../rules/changes';
import { warn, type Terminal } from '../terminal';
import type { KeptSeries, State } from './format';
import { inKeptUnits } from './units';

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

/** The old and the new episodes of an input, and the recorded answers of each. */
interface Split {
  old: Episodes;
  fresh: Episodes;
  oldRows: RecordedAnswers[];
  newRows: RecordedAnswers[];
}

/** The episodes after `lastTime` are new, and then those that had no time, stamped `now`. */
function splitAt({ episodes, answers }: ReadSeries, lastTime: number, now: number): Split {
  const given = episodes.columns.get(TIME) ?? missingColumn(TIME, episodes.length);
  // Time must not run backwards, even if the clock or the input says so.
  let stamp = Math.max(now, lastTime, lastTimeOf({ episodes }));
  const times = given.map((time) => (Number.isNaN(time) ? (stamp += STAMP_STEP_MS) : time));
  const sorted = sortByTime({ ...episodes, columns: new Map(episodes.columns).set(TIME, times) });
  const rows = (answers?.rows ?? [])
    .map((row, index) => ({ row, time: times[index]! }))
    .sort((a, b) => a.time - b.time)
    .map(({ row }) => row);
  const start = latestBy(sorted.columns.get(TIME)!, lastTime) + 1;
  const fresh = viewOf(sorted, { start, end: sorted.length });
  const old = viewOf(sorted, { start: 0, end: start });
  return { old, fresh, oldRows: rows.slice(0, start), newRows: rows.slice(start) };
}

/**
 * Puts back the episodes that earlier runs dropped, as far as the input still holds them. Its old
 * episodes must end with the very ones that were kept, or they may be of another history.
 */
function withDropped(kept: KeptSeries, old: Episodes): KeptSeries {
  const end = old.length - kept.episodes.length;
  const times = old.columns.get(TIME)!;
  const linesUp = kept.episodes.columns.get(TIME)!.every((time, at) => time === times[end + at]);
  if (!linesUp) return kept;
  const dropped = viewOf(old, { start: Math.max(0, end - kept.offset), end });
  const episodes = concatenate([dropped, kept.episodes]);
  return { ...kept, episodes, offset: kept.offset - dropped.length };
}

/** Rows without times are always new, so a growing log of them would be counted again each run. */
function checkUntimed(
  { name, episodes, answers }: ReadSeries,
  before: KeptSeries['untimed'],
  terminal: Terminal,
): KeptSeries['untimed'] {
  if (!answers || episodes.columns.has(TIME)) return undefined;
  const texts = answers.rows.map(({ prompt, responses }) => [prompt, responses]);
  if (
    before &&
    texts.length > before.rows &&
    digest(texts.slice(0, before.rows)) === before.digest
  ) {
    warn(
      terminal,
      `"${name}" begins with the ${plural(before.rows, 'row')} of the previous run. Rows without a time are always new, so these count again. Give each row a time, or pass only the new ones.`,
    );
  }
  return { rows: texts.length, digest: digest(texts) };
}

export interface Joining {
  now: number;
  emaWeight?: number;
  /** The units of the input's metrics. */
  units: Units;
  /** Whether the input's old episodes make up for those that the state has dropped. */
  restoresHistory: boolean;
  /** Whether recorded answers go through change detection, which only rules can make use of. */
  followsChanges: boolean;
  acceptsChanges: boolean;
  terminal: Terminal;
}

/** A kept series with this run's new episodes. */
export type JoinedSeries = KeptSeries & { news: ChangeNews; promptAt: PromptAt };

async function join(
  kept: KeptSeries | undefined,
  given: ReadSeries,
  { now, emaWeight, followsChanges, acceptsChanges, terminal, ...joining }: Joining,
): Promise<JoinedSeries> {
  const { read, units } = inKeptUnits(given, joining.units, kept, terminal);
  const { old, fresh, oldRows, newRows } = splitAt(read, kept ? lastTimeOf(kept) : -Infinity, now);
  const before = kept && joining.restoresHistory ? withDropped(kept, old) : kept;
  const { carry = { ghostStreak: 0 }, offset = 0, rules = new Map() } = before ?? {};
  const goesOn = before && read.computed.includes('ci_ema_out');
  const added = goesOn ? continueFrom(carry, fresh, emaWeight) : fresh;
  const seen = offset + (before?.episodes.length ?? 0);
  const newPromptAt = promptsOf(newRows, seen);
  const joined: JoinedSeries = {
    ...before,
    episodes: before ? concatenate([before.episodes, added]) : added,
    offset,
    rules,
    units,
    carry: carryAfter(added, carry),
    untimed: checkUntimed(read, before?.untimed, terminal) ?? before?.untimed,
    news: {},
    promptAt: (at) =>
      newPromptAt(at) ?? before?.firedOn?.find(({ episode }) => episode === at)?.prompt,
  };
  if (!followsChanges || !(read.answers || before?.learning)) return joined;

  const follower = new RecordedChanges(before?.learning);
  // A state that has learnt nothing yet, such as an older Waver's, learns from the rows it skips.
  if (!before?.learning)
    await follower.follow(numberRows(oldRows, Math.max(0, seen - oldRows.length)));
  const rows = numberRows(newRows, seen);
  const { episodes, ...news } = await followOn(follower, joined, rows, acceptsChanges);
  // One run over all the rows gives a 0 to those before the first recurrence, and windows read it.
  if (before?.learning && !before.episodes.columns.has(ANSWERS_CHANGED))
    episodes.columns.get(ANSWERS_CHANGED)?.fill(0, 0, before.episodes.length);
  if (rows.length > 0) for (const each of follower.warningsFor(read.name)) warn(terminal, each);
  return { ...joined, episodes, learning: follower.learning, news };
}

/** Appends the input's new episodes to the kept series. Series that the input lacks come last. */
export async function withInput(
  kept: AllSeries,
  input: ReadSeries[],
  joining: Joining,
): Promise<Map<string, JoinedSeries>> {
  const joined = new Map<string, JoinedSeries>();
  for (const read of input) joined.set(read.name, await join(kept.get(read.name), read, joining));
  for (const [name, series] of kept) {
    if (joined.has(name)) continue;
    joined.set(name, await join(series, { name, episodes: fromRows([]), computed: [] }, joining));
  }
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
