import { isTimed, type Episodes } from '../../episodes/columns';
import { TIME } from '../../episodes/fields';
import { Inexpressible } from './syntax';

const JITTER = 0.01;
const REGULAR_SHARE = 0.95;
const INTERVALS_SAMPLED = 1001;

export function isOneStep(interval: number, step: number): boolean {
  return Math.abs(interval - step) <= step * JITTER;
}

/** The time in milliseconds from one episode to the next, if nearly all of them keep to it. */
export function regularStep(episodes: Episodes): number | undefined {
  if (episodes.length < 2 || !isTimed(episodes)) return undefined;
  const times = episodes.columns.get(TIME)!;
  const count = episodes.length - 1;
  const intervalAt = (index: number): number => times[index + 1]! - times[index]!;
  const sampled = Math.min(count, INTERVALS_SAMPLED);
  const median = Float64Array.from({ length: sampled }, (_, index) =>
    intervalAt(Math.floor((index * count) / sampled)),
  ).sort()[sampled >> 1]!;
  const seconds = Math.round(median / 1000) * 1000;
  const step = isOneStep(median, seconds) ? seconds : Math.round(median);
  let regular = 0;
  for (let index = 0; index < count; index++) if (isOneStep(intervalAt(index), step)) regular++;
  // Ranges stop a millisecond short of a step, which needs a step longer than that.
  return step > 2 && regular >= count * REGULAR_SHARE ? step : undefined;
}

export function requireStep(step: number | undefined, what: string): number {
  if (step === undefined) throw new Inexpressible(`${what} needs a series with a regular step.`);
  return step;
}
