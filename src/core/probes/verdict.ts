import { agrees } from '../agreement/groups';
import { isLocal, METHODS, type MethodId } from '../agreement/methods';
import { countUnassessed, type PairScores } from '../agreement/pairs';
import { bandOf, type BandId } from '../episodes/bands';
import type { FaultCause, Measurement } from '../episodes/from-scores';
import { isMostlyUnusable, measureRun, usableAnswers, type Run } from './run';

export interface Verdict extends Measurement {
  headline: string;
  /** What the headline does not mean. */
  caveat: string;
}

const DIFFER: Record<BandId, string> = {
  stable: 'barely differ',
  drift: 'differ somewhat from each other',
  flip: 'differ a good deal',
  collapse: 'differ widely',
};

const CAVEAT =
  'This is agreement within one set of answers. Answers that agree can still be wrong, or unlike what the model said before.';
// The band's name suggests a change over time.
const DRIFT_CAVEAT =
  '“Drift” means mild disagreement within this one set of answers, not a change over time. It does not say whether they are right.';

const FAULTS: Record<FaultCause, string> = {
  empty: 'No verdict: answers came back empty',
  refused: 'No verdict: the prompt was refused',
  failed: 'No verdict: requests failed',
  unscored: 'No verdict: too few pairs could be scored',
};

const RAN_AWAY = 'No verdict: answers did not end';

function mostlyRanAway(samples: Run['samples']): boolean {
  // A sample that was never asked for took no time, and says nothing about the cause.
  const failed = samples.filter(({ status, latencyMs }) => status === 'failed' && latencyMs > 0);
  return failed.filter(({ runaway }) => runaway).length * 2 > failed.length;
}

export function seeksMeaning(method: MethodId): boolean {
  return method === 'answer' || !isLocal(method);
}

/** Completes "The 5 answers …". */
function finding(pairs: PairScores, ci: number): string {
  const { method, normalized } = pairs;
  const byWording = countUnassessed(pairs);
  const band = bandOf(ci).id;
  const differing = normalized.filter((score) => score !== null && !agrees(score)).length;
  if (byWording > 0) return `${DIFFER[band]}${byWording >= differing ? ' in wording' : ''}`;
  if (!seeksMeaning(method) || band !== 'stable')
    return `${DIFFER[band]} in ${METHODS[method].aspect}`;
  if (normalized.includes(null)) return `${differing > 0 ? 'mostly ' : ''}agree where scored`;
  return differing > 0 ? 'mostly agree' : 'agree';
}

/** A lone recorded answer has neither a CI nor a fault. */
export function verdictOf(run: Pick<Run, 'samples' | 'pairs'>): Verdict {
  const answers = usableAnswers(run.samples);
  if (run.samples.length === 1 && answers.length === 1) {
    return {
      headline: 'One answer, so nothing to compare',
      caveat: 'It takes at least two answers to the same prompt to tell how steady a model is.',
    };
  }
  const { ci, fault = 'unscored' } = measureRun(run);
  if (ci === undefined) {
    const needs =
      fault === 'unscored'
        ? 'most pairs to be scored'
        : usableAnswers(run.samples).length < 2
          ? 'at least two usable answers to compare'
          : isMostlyUnusable(run.samples)
            ? 'at least half of the samples to be usable'
            : 'more answers that end than answers that do not';
    return {
      fault,
      headline: fault === 'failed' && mostlyRanAway(run.samples) ? RAN_AWAY : FAULTS[fault],
      caveat: `A verdict needs ${needs}. This is a fault, and says nothing about how steady the model is.`,
    };
  }
  const counted = `The ${answers.length} ${answers.length < run.samples.length ? 'usable ' : ''}answers`;
  return {
    ci,
    headline: `${counted} ${new Set(answers).size === 1 ? 'are identical' : finding(run.pairs, ci)}`,
    caveat: bandOf(ci).id === 'drift' ? DRIFT_CAVEAT : CAVEAT,
  };
}
