/**
 * Few shares are a whole number of steps. An import stores 50% as the step below it, and a computed
 * CI as the step above. Rules therefore read a step as the simplest number less than one step away.
 */
import { BANDS, stepAtMost } from '../../../episodes/bands';
import type { Column } from '../../../episodes/columns';
import { FULL_SCALE } from '../../../episodes/fields';

/**
 * Hundredths of a per cent, the numbers of pairs among 6 to 10 answers, small fractions and tenths
 * of a per cent. Where two numbers are near one step, the later denominator has it.
 */
const DENOMINATORS = [10_000, 45, 36, 28, 21, 16, 11, 1000];

/** CI-1T's check alerts on this step, 45.0004%, and its five rules must fire where it does. */
const FIRST_ALERTING_STEP = stepAtMost(BANDS[1].upTo) + 1;

function tabulate(): Float64Array {
  const scores = new Float64Array(FULL_SCALE + 1).map((_, step) => step / FULL_SCALE);
  for (const denominator of DENOMINATORS) {
    for (let numerator = 0; numerator <= denominator; numerator++) {
      const steps = (numerator * FULL_SCALE) / denominator;
      scores[Math.floor(steps)] = scores[Math.ceil(steps)] = numerator / denominator;
    }
  }
  scores[FIRST_ALERTING_STEP] = FIRST_ALERTING_STEP / FULL_SCALE;
  return scores;
}

/** The score never falls from one step to the next. */
const SCORES = tabulate();

/** The fraction that a rule reads for a stored CI or EMA. A gap stays NaN. */
export function scoreOfStep(step: number): number {
  return step >= 0 ? SCORES[step | 0]! : NaN;
}

export function scoresOfSteps(steps: Column): Float64Array {
  const scores = new Float64Array(steps.length);
  for (let at = 0; at < steps.length; at++) scores[at] = scoreOfStep(steps[at]!);
  return scores;
}

/** The lowest step that is read as `score` or more, or one past the full scale if none is. */
export function firstStepFrom(score: number): number {
  let step = Math.max(0, Math.min(FULL_SCALE, Math.floor(score * FULL_SCALE) - 1));
  while (step <= FULL_SCALE && SCORES[step]! < score) step++;
  return step;
}
