import { sampleSteps } from '../../episodes/axis';
import { isTimed, type Episodes } from '../../episodes/columns';
import { TIME } from '../../episodes/fields';
import { upperMedian } from '../../median';
import { parseSpan } from '../language/span';
import { spellSpan } from '../language/typed-span';
import { Inexpressible } from './syntax';

const JITTER = 0.01;
const REGULAR_SHARE = 0.95;
const INTERVALS_SAMPLED = 1001;
const ROUND_UNITS_MS = [86_400_000, 3_600_000, 300_000, 60_000, 5000, 1000, 100];
const SHORTEST_GIVEN_MS = 1000;
const LONGEST_GIVEN_MS = 365 * 86_400_000;

/** How often Prometheus evaluates a group that has no interval, unless it is told otherwise. */
export const DEFAULT_INTERVAL_MS = 60_000;

/** A step that the user gave, for the series that have none or, if it `overrides`, for all. */
export interface GivenStep {
  /** If no length is given, each series takes its own rough step. */
  ms?: number;
  overrides: boolean;
}

/** Reads a time as the rule editor does, which takes Prometheus's "1m30s" too. */
export function readStep(text: string): { ms: number } | { error: string } {
  const span = parseSpan(spellSpan(text) ?? '');
  if (!span || !('ms' in span))
    return { error: 'Give a time with its unit, such as 30s, 5m or 1h.' };
  const { ms } = span;
  return ms < SHORTEST_GIVEN_MS || ms > LONGEST_GIVEN_MS
    ? { error: 'Give a step from 1s to 365d.' }
    : { ms };
}

/** Whether jitter could decide which episode is nearest to a time so many steps back. */
export function isHalfway(steps: number): boolean {
  return Math.abs((steps % 1) - 0.5) <= JITTER;
}

export function isOneStep(interval: number, step: number): boolean {
  return Math.abs(interval - step) <= step * JITTER;
}

/** The median interval as `round` gives it, if `share` of all intervals are that, give or take `slack`. */
function stepOf(
  episodes: Episodes,
  round: (median: number) => number,
  slack: number,
  share: number,
): number | undefined {
  // Two episodes have only one interval, which shows no regularity.
  if (episodes.length < 3 || !isTimed(episodes)) return undefined;
  const times = episodes.columns.get(TIME)!;
  const count = episodes.length - 1;
  const intervalAt = (index: number): number => times[index + 1]! - times[index]!;
  const step = round(upperMedian(sampleSteps(episodes, 'time', INTERVALS_SAMPLED))!);
  let kept = 0;
  for (let index = 0; index < count; index++)
    if (Math.abs(intervalAt(index) - step) <= step * slack) kept++;
  // Ranges stop a millisecond short of a step, which needs a step longer than that.
  return step > 2 && kept >= count * share ? step : undefined;
}

function roundedTo(units: number[], slack: number): (ms: number) => number {
  return (ms) =>
    units
      .map((unit) => Math.round(ms / unit) * unit)
      .find((step) => Math.abs(ms - step) <= step * slack) ?? Math.round(ms);
}

/** The time in milliseconds from one episode to the next, if nearly all of them keep to it. */
export function regularStep(episodes: Episodes): number | undefined {
  return stepOf(episodes, roundedTo([1000], JITTER), JITTER, REGULAR_SHARE);
}

/** The round step that most episodes keep to within a quarter, as those of a scheduled job do. */
export function roughStep(episodes: Episodes): number | undefined {
  return stepOf(episodes, roundedTo(ROUND_UNITS_MS, 0.05), 0.25, 0.6);
}

export function requireStep(step: number | undefined, what: string): number {
  if (step === undefined)
    throw new Inexpressible(`${what} needs a step. Give one in the Step field.`);
  return step;
}
