/** The two questions that agreement cannot answer: are they right, and are they as before? */
import { shareCorrect } from '../agreement/correct';
import { driftBetween } from '../agreement/drift';
import { isLocal } from '../agreement/methods';
import { bandOf } from '../episodes/bands';
import type { Measurement } from '../episodes/from-scores';
import { restsOnWording, standingOf, type Shares } from '../episodes/shares';
import {
  isMostlyUnusable,
  measureRun,
  sharesOf,
  usableAnswers,
  type Run,
  type ScoredSamples,
} from './run';

export function correctOf({ samples, settings }: Run): number | undefined {
  if (isMostlyUnusable(samples)) return undefined;
  return shareCorrect(usableAnswers(samples), settings.expected, settings.prompt, settings.fields);
}

/** By the run's own method, unless that would cost requests. */
export function driftFrom(baseline: Run, { samples, settings }: Run): Run['drift'] {
  if (isMostlyUnusable(samples)) return undefined;
  const method = isLocal(settings.method) ? settings.method : 'answer';
  const drift = driftBetween(
    usableAnswers(baseline.samples),
    usableAnswers(samples),
    settings.prompt,
    method,
    settings.fields,
  );
  return drift && { ...drift, baselineId: baseline.id };
}

/** The share of answers that left the baseline. It is unknown where that rests on wording. */
export function departedIn(drift: Run['drift']): number | undefined {
  return drift && !restsOnWording(drift) ? drift.departed : undefined;
}

/** Whether most answers miss the expected one or the baseline. Undefined with neither. */
export function isOffTarget(correct: number | undefined, departed?: number): boolean | undefined {
  if (correct === undefined && departed === undefined) return undefined;
  return (correct ?? 1) < 0.5 || (departed ?? 0) > 0.5;
}

/** What one episode is made of. */
export interface Measured {
  measurement: Measurement;
  metrics: Shares & { correct?: number };
}

/**
 * Adds to a measurement whether it is off target. A ghost is wrong and steady, so wrong answers
 * whose steadiness was not assessed neither make one nor clear one.
 */
export function withTarget({ measurement, metrics }: Measured, departed?: number): Measurement {
  const { ci } = measurement;
  const offTarget = isOffTarget(metrics.correct, departed);
  if (ci === undefined || (offTarget && !standingOf({ ci, ...metrics }).band)) return measurement;
  return { ...measurement, offTarget };
}

/**
 * Measures a scored set of answers, of which `correct` is the share that is right and `departed`
 * the share that left the baseline.
 */
export function measureAnswers(
  scored: ScoredSamples,
  correct?: number,
  departed?: number,
): Measured {
  const metrics = {
    correct: isMostlyUnusable(scored.samples) ? undefined : correct,
    ...sharesOf(scored),
  };
  // A lone recorded answer has neither a CI nor a fault.
  if (scored.samples.length < 2) return { measurement: {}, metrics };
  return {
    measurement: withTarget({ measurement: measureRun(scored), metrics }, departed),
    metrics,
  };
}

/** Whether the answers, as they are scored now, are steady and yet off target. */
export function isGhostly(scored: ScoredSamples, correct?: number, departed?: number): boolean {
  const { ci, offTarget } = measureAnswers(scored, correct, departed).measurement;
  return offTarget === true && bandOf(ci!).id === 'stable';
}
