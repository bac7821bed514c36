/** A finished probe, and what follows from it. */
import type { Drift } from '../agreement/drift';
import { countUnassessed, inSteps, type PairScores } from '../agreement/pairs';
import { answerOf } from '../agreement/tool-calls';
import { FULL_SCALE } from '../episodes/fields';
import { meanScore, type Measurement } from '../episodes/from-scores';
import { concernOf, type PairShares, type QualifiedCi, type Shares } from '../episodes/shares';
import type { Endpoint } from './endpoint';
import type { Sample } from './sample';
import type { ProbeSettings } from './settings';

/** What was asked, and of whom. */
export interface Probe {
  endpoint: Endpoint;
  settings: ProbeSettings;
  /** What tells a suite's column from its plain endpoint: its name, or its own settings in words. */
  variant?: string;
  /** The number, from 2, of a column that asks just what an earlier one does. It has its own series. */
  twin?: number;
}

export interface Run extends Probe {
  id: string;
  /** When the last sample ended. */
  time: number;
  samples: Sample[];
  /** Over the usable samples, in their order. */
  pairs: PairScores;
  /** Against the baseline that was pinned when it ran. */
  drift?: Drift & { baselineId: string };
}

/** What is measured of a set of answers, whether they were sampled, pasted or imported. */
export interface ScoredSamples {
  samples: readonly Pick<Sample, 'status' | 'runaway'>[];
  /** Over the usable samples, in their order. */
  pairs: PairScores;
}

// A tie goes to the earlier cause.
export const UNUSABLE = ['failed', 'refused', 'empty'] as const;

export function usableAnswers(samples: readonly Sample[]): string[] {
  return samples.filter(({ status }) => status === 'usable').map(answerOf);
}

export function countSamples(
  samples: readonly (Pick<Sample, 'status'> & { cutOff?: boolean })[],
): Record<Sample['status'] | 'cutOff', number> {
  const counts = { usable: 0, empty: 0, refused: 0, failed: 0, cutOff: 0 };
  for (const { status, cutOff } of samples) {
    counts[status]++;
    if (cutOff && status === 'usable') counts.cutOff++;
  }
  return counts;
}

/** The few answers that came cannot speak for a model that mostly gave none. */
export function isMostlyUnusable(samples: ScoredSamples['samples']): boolean {
  return countSamples(samples).usable * 2 < samples.length;
}

/** The shares of at least one pair. A method that does not look for meaning has none. */
export function pairSharesOf(pairs: PairScores): PairShares {
  const total = pairs.normalized.length;
  const tellsDoubt = pairs.unassessed !== undefined || pairs.byWording !== undefined;
  return {
    unassessed: tellsDoubt ? countUnassessed(pairs) / total : undefined,
    conflict: pairs.conflicts && pairs.conflicts.length / total,
  };
}

/** The metrics `unassessed`, `conflict` and `failed`. A fault has only the last. */
export function sharesOf(scored: ScoredSamples): Shares {
  const { samples, pairs } = scored;
  const failed = (samples.length - countSamples(samples).usable) / (samples.length || 1);
  if (measureRun(scored).fault) return { failed };
  return { ...pairSharesOf(pairs), failed };
}

export function measureRun({ samples, pairs }: ScoredSamples): Measurement {
  const counts = countSamples(samples);
  if (counts.usable < 2 || isMostlyUnusable(samples)) {
    return { fault: UNUSABLE.reduce((most, next) => (counts[next] > counts[most] ? next : most)) };
  }
  // The few answers that ended cannot speak for a model that mostly never stops.
  if (samples.filter(({ runaway }) => runaway).length >= counts.usable) return { fault: 'failed' };
  let [scored, steps] = [0, 0];
  for (const score of pairs.normalized) {
    if (score === null) continue;
    scored++;
    steps += Math.round(score * FULL_SCALE);
  }
  // A few pairs cannot speak for the run: those of identical answers are scored whatever happens.
  return scored * 2 <= pairs.normalized.length
    ? { fault: 'unscored' }
    : { ci: Math.round(steps / scored) };
}

/** Picks the result of most concern. A fault, which has no CI, outranks any other. */
export function worstOf(results: readonly Partial<QualifiedCi>[]): Partial<QualifiedCi> {
  const { ci, unassessed, conflict } =
    results.find((result) => result.ci === undefined) ??
    results.reduce((worst, next) => (concernOf(next) > concernOf(worst) ? next : worst));
  return { ci, unassessed, conflict };
}

/** The mean time of a reply, and the tokens of the whole run. What is unknown is left out. */
export function runMetrics(samples: readonly Sample[]): { latency_ms?: number; tokens?: number } {
  // A quick failure would pass for a fast model.
  const latencies = samples.flatMap(({ status, latencyMs }) =>
    status === 'failed' ? [] : [latencyMs],
  );
  const totals = samples.flatMap(({ tokens }) => (tokens ? [tokens.total] : []));
  return {
    latency_ms: latencies.length > 0 ? meanScore(latencies) : undefined,
    tokens: totals.length > 0 ? totals.reduce((sum, total) => sum + total) : undefined,
  };
}

/** The run as CI-1T's probe reports one. */
export function toByomJson({ pairs, samples, endpoint }: Run): string {
  const result = {
    scores: inSteps(pairs),
    normalized: pairs.normalized,
    responses: usableAnswers(samples),
    method: pairs.method,
    model: endpoint.model,
    mode: 'byom',
  };
  return JSON.stringify(result, null, 2);
}
