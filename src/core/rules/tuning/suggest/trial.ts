import { viewOf } from '../../../episodes/columns';
import type { Frame } from '../../engine/replay';
import type { Rule } from '../../rule';
import type { PlacedIncident } from '../incident';
import { scoreOf, tallyOf, type Counts } from '../score';
import { changesFor, type Candidate } from './candidate';
import { Contest } from './contest';
import { replayOn, type Ground } from './search';
import type { Kind, Shape } from './shapes';
import type { Aim } from './trade-offs';

export const FEWEST_FOR_A_CHECK = 4;
const SHARE_TUNED_ON = 0.6;

/** How a rule that was chosen on the earlier incidents alone did on the later ones. */
export interface Check {
  /** The chosen rule is absent if no candidate caught any of the earlier incidents. */
  changes?: Partial<Rule>;
  later: Counts & { score: number };
}

/** How many incidents to tune on, and the index from which the episodes are held back. */
function splitOf(inOrder: readonly PlacedIncident[]): { count: number; at: number } | undefined {
  if (inOrder.length < FEWEST_FOR_A_CHECK) return undefined;
  for (let count = Math.floor(inOrder.length * SHARE_TUNED_ON); count >= 2; count--) {
    const end = Math.max(...inOrder.slice(0, count).map((one) => one.end));
    const { start, earliest } = inOrder[count]!;
    const halfway = Math.floor((end + start) / 2);
    if (end <= start) return { count, at: Math.max(end, Math.min(halfway, earliest)) };
  }
  return undefined;
}

/**
 * A second search, on the earlier part of the series. It is given none of the later episodes, so
 * nothing of them can leak into its choice of metric, shape, threshold or timing.
 */
export class Trial {
  readonly #checks = new WeakMap<Candidate, Check>();

  private constructor(
    readonly contest: Contest,
    readonly tunedOn: number,
    /** The whole series, with only the later incidents. */
    private readonly later: Ground,
    private readonly since: number,
  ) {}

  /** Returns undefined if there are too few incidents to hold any back. */
  static on(
    ground: Ground,
    shapesIn: (frame: Frame) => Shape[],
    pause: () => Promise<void>,
  ): Trial | undefined {
    const { rule, frame, placed } = ground;
    const split = splitOf(placed.toSorted((a, b) => a.start - b.start));
    if (!split) return undefined;
    const seen = { ...frame, episodes: viewOf(frame.episodes, { start: 0, end: split.at }) };
    const earlier = placed.filter(({ start }) => start < split.at);
    const later = placed.filter(({ start }) => start >= split.at);
    const contest = new Contest({ rule, frame: seen, placed: earlier }, shapesIn(seen), pause);
    return new Trial(contest, earlier.length, { ...ground, placed: later }, split.at);
  }

  /** Checks the rule of that kind that best serves that aim, or else the kind's first. */
  check(aim: Aim, kind?: Kind): Check {
    const { rule, frame, placed } = this.later;
    const tradeOffs = this.contest.tradeOffs(kind);
    const chosen = (tradeOffs.find((one) => one.aim === aim) ?? tradeOffs[0])?.candidate;
    if (!chosen) return { later: { caught: 0, missed: placed.length, false: 0, score: 0 } };
    if (!this.#checks.has(chosen)) {
      const changes = changesFor(rule.source, chosen);
      const { firings } = replayOn(this.later, changes);
      const tally = tallyOf(firings, placed, frame.episodes.length, this.since);
      const { caught, missed } = tally;
      const later = { caught, missed, false: tally.false, score: scoreOf(tally) };
      this.#checks.set(chosen, { changes, later });
    }
    return this.#checks.get(chosen)!;
  }
}
