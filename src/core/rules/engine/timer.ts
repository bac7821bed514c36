import type { Column } from '../../episodes/columns';
import type { RuleSpan } from '../language/tree';
import type { Wait } from './replay';

/**
 * Counts both episodes and time, whichever the span is in, so that it outlasts an edit. It is given
 * positions in `times`, since a time passed between functions would be allocated on each call.
 */
export class Timer {
  // Each field starts as a number, so that V8 stores it as one instead of boxing it.
  private episodes = 0;
  private since = NaN;
  private readonly episodesNeeded: number = Infinity;
  private readonly msNeeded: number = Infinity;
  private readonly times: Column;
  /** Positions are masked with this. It is 0 without times, so each reads the one missing time. */
  private readonly mask: number;

  constructor(times: Column | undefined, wait: Wait, span: RuleSpan = { episodes: 0 }) {
    this.times = times ?? Float64Array.of(NaN);
    this.mask = times ? -1 : 0;
    this.episodes = wait.episodes;
    this.since = wait.since ?? NaN;
    if ('episodes' in span) this.episodesNeeded = span.episodes;
    else if (span.ms === 0) this.episodesNeeded = 0;
    else this.msNeeded = span.ms;
  }

  stop(): void {
    this.episodes = 0;
    this.since = NaN;
  }

  restart(at: number): void {
    this.episodes = 0;
    this.since = this.times[at & this.mask]!;
  }

  count(at: number): void {
    this.episodes++;
    if (Number.isNaN(this.since)) this.since = this.times[at & this.mask]!;
  }

  /** Counts the episode only if that leaves the span short of its end, and says whether it did. */
  countShort(at: number): boolean {
    if (this.episodes + 1 >= this.episodesNeeded || this.isUp(at)) return false;
    this.count(at);
    return true;
  }

  get hasTime(): boolean {
    return !Number.isNaN(this.since);
  }

  isUp(at: number): boolean {
    return (
      this.episodes >= this.episodesNeeded ||
      this.times[at & this.mask]! - this.since >= this.msNeeded
    );
  }

  lacksTime(at: number): boolean {
    return this.msNeeded < Infinity && Number.isNaN(this.times[at & this.mask]!);
  }

  save(): Wait {
    return { episodes: this.episodes, since: Number.isNaN(this.since) ? null : this.since };
  }
}
