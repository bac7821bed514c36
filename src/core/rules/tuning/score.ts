import { positionOf } from '../../episodes/axis';
import type { Episodes, Span } from '../../episodes/columns';
import { TIME } from '../../episodes/fields';
import type { Firings } from '../engine/replay';
import { coveredBy, placeIncidents, type Incident, type PlacedIncident } from './incident';

export interface Counts {
  caught: number;
  missed: number;
  false: number;
}

/** From an incident's start to the first firing that caught it. Below zero is early. */
export interface Delay {
  episodes: number;
  /** The delay in milliseconds. A series without times has none. */
  ms?: number;
}

export interface IncidentResult {
  incident: Incident;
  /** An incident that was missed has no delay. */
  delay?: Delay;
}

export interface IncidentScore extends Counts {
  /** The score runs from 0 to 1. */
  score: number;
  /** The mean delay of the incidents that were caught. */
  delay?: Delay;
  /** The incidents in order of start. Those beyond the series are left out, of the counts too. */
  outcomes: IncidentResult[];
}

export function scoreOf({ caught, missed, false: wrong }: Counts): number {
  return caught === 0 ? 0 : (2 * caught) / (2 * caught + missed + wrong);
}

/** Takes firings in order, and matches them with incidents. */
export class Tally {
  firings = 0;
  episodesFiring = 0;
  /** Those of `episodesFiring` that lie in an incident. */
  episodesInside = 0;
  caught = 0;
  false = 0;
  /** For each incident, where the first firing that caught it began, or -1. */
  readonly caughtAt: Int32Array;
  private passed = 0;
  private spansPassed = 0;

  constructor(
    private readonly placed: readonly PlacedIncident[],
    private readonly covered: readonly Span[] = coveredBy(placed),
  ) {
    this.caughtAt = new Int32Array(placed.length).fill(-1);
  }

  get missed(): number {
    return this.placed.length - this.caught;
  }

  /** Firings that are known to be far from any incident. */
  addFalse(firings: number, episodesFiring: number): void {
    this.firings += firings;
    this.false += firings;
    this.episodesFiring += episodesFiring;
  }

  /** Indexes from 0. A firing that is still open resolves at the length of the series. */
  add(start: number, resolved: number): void {
    const { placed, caughtAt } = this;
    this.firings++;
    this.episodesFiring += resolved - start;
    this.addInside(start, resolved);
    while (this.passed < placed.length && placed[this.passed]!.end <= start) this.passed++;
    let catches = false;
    for (let at = this.passed; at < placed.length && placed[at]!.earliest <= start; at++) {
      const incident = placed[at]!;
      if (start >= incident.end || (start < incident.start && resolved < incident.underWay))
        continue;
      catches = true;
      if (caughtAt[at]! >= 0) continue;
      caughtAt[at] = start;
      this.caught++;
    }
    if (!catches) this.false++;
  }

  private addInside(start: number, resolved: number): void {
    const { covered } = this;
    for (let at = this.spansPassed; at < covered.length && covered[at]!.start < resolved; at++) {
      const span = covered[at]!;
      if (span.end <= start) this.spansPassed = at + 1;
      else this.episodesInside += Math.min(span.end, resolved) - Math.max(span.start, start);
    }
  }
}

function delayOf(episodes: Episodes, { incident, start }: PlacedIncident, index: number): Delay {
  if (incident.axis === 'time') {
    return { episodes: index - start, ms: positionOf(episodes, 'time')(index) - incident.from };
  }
  const times = episodes.columns.get(TIME);
  const ms = (times?.[index] ?? NaN) - (times?.[start] ?? NaN);
  return Number.isNaN(ms) ? { episodes: index - start } : { episodes: index - start, ms };
}

function meanDelay(delays: Delay[]): Delay | undefined {
  if (delays.length === 0) return undefined;
  const mean = (part: keyof Delay): number =>
    delays.reduce((sum, delay) => sum + (delay[part] ?? NaN), 0) / delays.length;
  const [episodes, ms] = [mean('episodes'), mean('ms')];
  return Number.isNaN(ms) ? { episodes } : { episodes, ms };
}

/** Firings that start before the index `since` are passed over. */
export function tallyOf(
  firings: Firings,
  placed: readonly PlacedIncident[],
  episodes: number,
  since: number = 0,
): Tally {
  const tally = new Tally(placed);
  for (let at = 0; at < firings.length; at++) {
    const start = firings.firingFrom[at]! - 1;
    if (start >= since) tally.add(start, (firings.resolvedAt[at] || episodes + 1) - 1);
  }
  return tally;
}

export function scoreFirings(
  firings: Firings,
  episodes: Episodes,
  incidents: readonly Incident[],
  since?: number,
): IncidentScore {
  const placed = placeIncidents(episodes, incidents);
  const tally = tallyOf(firings, placed, episodes.length, since);
  const outcomes = placed
    .map((one, at) => ({ one, index: tally.caughtAt[at]! }))
    .sort((a, b) => a.one.start - b.one.start)
    .map(({ one, index }) => ({
      incident: one.incident,
      delay: index < 0 ? undefined : delayOf(episodes, one, index),
    }));
  return {
    caught: tally.caught,
    missed: tally.missed,
    false: tally.false,
    score: scoreOf(tally),
    delay: meanDelay(outcomes.flatMap(({ delay }) => delay ?? [])),
    outcomes,
  };
}
