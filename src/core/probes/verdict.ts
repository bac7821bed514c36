import { METHODS } from '../agreement/methods';
import { bandOf, type BandId } from '../episodes/bands';
import type { FaultCause, Measurement } from '../episodes/from-scores';
import { measureRun, usableAnswers, type Run } from './run';

export interface Verdict extends Measurement {
  headline: string;
  /** What the headline does not mean. */
  caveat: string;
}

const DIFFER: Record<BandId, string> = {
  stable: 'barely differ',
  drift: 'differ somewhat',
  flip: 'differ a good deal',
  collapse: 'differ widely',
};

const FAULTS: Record<FaultCause, string> = {
  empty: 'No verdict: answers came back empty',
  refused: 'No verdict: the prompt was refused',
  failed: 'No verdict: requests failed',
  unscored: 'No verdict: no pair could be scored',
};

export function verdictOf(run: Run): Verdict {
  const { ci, fault = 'unscored' } = measureRun(run);
  if (ci === undefined) {
    return {
      fault,
      headline: FAULTS[fault],
      caveat:
        'A verdict needs at least two usable answers to compare. This run is a fault, and says nothing about how steady the model is.',
    };
  }
  const answers = usableAnswers(run.samples);
  const { aspect, caveat } = METHODS[run.pairs.method];
  const counted = `The ${answers.length} ${answers.length < run.samples.length ? 'usable ' : ''}answers`;
  return {
    ci,
    headline:
      new Set(answers).size === 1
        ? `${counted} are identical`
        : `${counted} ${DIFFER[bandOf(ci).id]} in ${aspect}`,
    caveat: `${caveat} Answers that agree can still be wrong.`,
  };
}
