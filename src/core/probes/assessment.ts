/** The two questions that agreement cannot answer: are they right, and are they as before? */
import { shareCorrect } from '../agreement/correct';
import { driftOf } from '../agreement/drift';
import type { Relation, ScoringRequest } from '../agreement/method';
import { isLocal } from '../agreement/methods';
import { pairsOf, relationsOf, scorePairs, type PairScores } from '../agreement/pairs';
import { bandOf } from '../episodes/bands';
import type { Measurement } from '../episodes/from-scores';
import { restsOnWording, standingOf, type Shares } from '../episodes/shares';
import { digest } from './identity';
import {
  countSamples,
  isMostlyUnusable,
  measureRun,
  sharesOf,
  usableAnswers,
  type Run,
  type ScoredSamples,
} from './run';

export function correctOf({ samples, settings }: Run): number | undefined {
  if (isMostlyUnusable(samples)) return undefined;
  const { expected, prompt, fields } = settings;
  return shareCorrect(usableAnswers(samples), expected, prompt, fields, settings);
}

/**
 * Returns the answers of a baseline followed by those of a run, unless either has too few. The pairs
 * that the meaning model has compared within either are settled.
 */
export function poolAnswers(baseline: Run, run: Run): ScoringRequest | undefined {
  const sides = [baseline, run].map(({ samples }) => usableAnswers(samples));
  if (isMostlyUnusable(run.samples) || sides.some(({ length }) => length === 0)) return undefined;
  const { prompt, fields } = run.settings;
  const found = [baseline, run].map(({ pairs, settings }) => {
    const isAlike = digest([settings.prompt, settings.fields]) === digest([prompt, fields]);
    return isAlike && pairs.method === 'meaning' && !pairs.problem ? relationsOf(pairs) : [];
  });
  const settled = new Map<number, Relation | undefined>();
  // A run's own pairs come in the same order in the pool.
  pairsOf(sides.flatMap((answers, side) => answers.map(() => side))).forEach(([a, b], place) => {
    if (a === b && found[a]!.length > 0) settled.set(place, found[a]!.shift());
  });
  return { answers: sides.flat(), prompt, fields, settled };
}

/** Works out the drift from the scores of the answers that `poolAnswers` gave. */
export function driftOfPool(baseline: Run, run: Run, pairs: PairScores): Run['drift'] {
  const [split, count] = [baseline, run].map(({ samples }) => countSamples(samples).usable);
  return { ...driftOf(pairs, split!, count!), baselineId: baseline.id };
}

/** Measures drift by the run's own method, or by `answer` where that method needs a model. */
export function driftFrom(baseline: Run, run: Run): Run['drift'] {
  const pool = poolAnswers(baseline, run);
  if (!pool) return undefined;
  const method = isLocal(run.settings.method) ? run.settings.method : 'answer';
  return driftOfPool(baseline, run, scorePairs(method, pool.answers, pool.prompt, pool.fields));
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
