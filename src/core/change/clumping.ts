/**
 * A provider that sends a whole run to one of several backends gives answers that agree more within
 * a run than with the run before. Such a run is worth fewer answers than it has.
 */
import { countKey, type AnswerCounts, type Clumping } from './history';

/** The share of the sums that each new run leaves standing. */
const MEMORY = 0.99;
/** A real change and its end look the same as two such runs, so after steady runs they are excused. */
const EXCUSED = 2;
const CHANCE = 0.2;

export function withRun(
  clumping: Clumping | undefined,
  before: AnswerCounts,
  { total, counts }: AnswerCounts,
): Clumping | undefined {
  if (total < 2) return clumping;
  const { pairs = 0, within = 0, across = 0 } = clumping ?? {};
  const next = { pairs: pairs * MEMORY + 1, within: within * MEMORY, across: across * MEMORY };
  const whole = countKey('', '');
  for (const [key, count] of Object.entries(counts)) {
    if (!key.startsWith(whole)) continue;
    next.within += (count * (count - 1)) / (total * (total - 1));
    next.across += (count * (before.counts[key] ?? 0)) / (total * before.total);
  }
  return { ...next, answers: total };
}

/** What one answer counts for, from 1 down to one over the answers of a run. */
export function weightOf(clumping: Clumping | undefined): number {
  if (!clumping) return 1;
  const { pairs, within, across, answers } = clumping;
  const room = Math.max(0, pairs - across);
  const slack = Math.min(EXCUSED, across) + CHANCE * Math.sqrt(room);
  const excess = within - across - slack;
  if (excess <= Number.EPSILON * pairs) return 1;
  return 1 / (1 + (answers - 1) * Math.min(1, excess / (room - slack)));
}
