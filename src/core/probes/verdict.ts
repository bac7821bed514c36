import { agrees } from '../agreement/groups';
import { isLocal, METHODS, type MethodId } from '../agreement/methods';
import { countUnassessed, type PairScores } from '../agreement/pairs';
import type { BandId } from '../episodes/bands';
import type { FaultCause, Measurement } from '../episodes/from-scores';
import { standingOf, type PairShares, type BandFinding } from '../episodes/shares';
import { WORDS } from '../episodes/words';
import { formatCount, formatList, plural } from '../text';
import { isMostlyUnusable, measureRun, pairSharesOf, usableAnswers, type Run } from './run';

export interface Verdict extends Measurement, PairShares {
  headline: string;
  /** What the headline rests on, where the headline does not say it all. */
  detail?: string;
  /** What the headline does not mean. */
  caveat?: string;
}

/** How many pairs were found to stand in each way. Unscored pairs are in none of these. */
type Tally = Record<'conflict' | 'differ' | 'agree' | 'unassessed', number>;

const DIFFER: Record<BandId, string> = {
  stable: 'barely differ',
  drift: 'differ somewhat from each other',
  flip: 'differ a good deal',
  collapse: 'differ widely',
};

const CAVEAT =
  'This is agreement within one set of answers. Answers that agree can still be wrong, or unlike what the model said before.';
// The band's name suggests a change over time.
const DRIFT_CAVEAT = `“${WORDS.drift}” means mild disagreement within this one set of answers, not a change over time. It does not say whether they are right.`;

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

function tallyOf(pairs: PairScores): Tally {
  const places = new Set(pairs.unassessed);
  const scores = pairs.normalized.filter((score, place) => score !== null && !places.has(place));
  const agree = scores.filter(agrees).length;
  const conflict = pairs.conflicts?.length ?? 0;
  // An earlier release kept only the number of unassessed pairs, all of which disagree.
  const differ = scores.length - agree - conflict - (pairs.byWording ?? 0);
  return { conflict, differ, agree, unassessed: countUnassessed(pairs) };
}

/** Counts the pairs of each kind, unless all are of one kind that the headline names. */
function tallyInWords(
  { conflict, differ, agree, unassessed }: Tally,
  total: number,
): string | undefined {
  if (conflict + unassessed === 0 || conflict === total) return undefined;
  if (unassessed === total) return 'Whether they mean the same was not assessed.';
  const counted = (count: number, one: string, many: string): string[] =>
    count > 0 ? [`${formatCount(count)} ${count === 1 ? one : many}`] : [];
  const parts = [
    ...counted(conflict, 'conflicts', 'conflict'),
    ...counted(differ, 'differs', 'differ'),
    ...counted(agree, 'agrees', 'agree'),
    ...counted(unassessed, 'was not assessed', 'were not assessed'),
  ];
  return `Of ${plural(total, 'pair')}, ${formatList(parts)}.`;
}

/** Completes "The 5 answers …" for answers that are compared as one and the same text. */
function sameness(samples: Run['samples']): string {
  const usable = samples.filter(({ status }) => status === 'usable');
  const calls = usable[0]!.toolCalls?.length;
  if (calls) return `make the same tool ${calls === 1 ? 'call' : 'calls'}`;
  return usable.some(({ cutOff }) => cutOff)
    ? 'are identical up to where they were cut off'
    : 'are identical';
}

/** Words what was found in the `answers`, which is a phrase such as "5 answers". */
function findingOf(answers: string, pairs: PairScores, { band }: BandFinding): string {
  const { method, normalized } = pairs;
  const { conflict, differ, agree, unassessed } = tallyOf(pairs);
  if (conflict > 0) {
    if (band?.id === 'stable') return `The ${answers} mostly agree, but some conflict`;
    return `${conflict * 2 > normalized.length ? 'The' : 'Some of the'} ${answers} conflict`;
  }
  if (unassessed > 0 && differ === 0)
    return `The ${answers} ${agree >= unassessed ? 'agree where assessed' : 'differ in wording'}`;
  if (!band || (unassessed > 0 && band.id !== 'stable')) return `Some of the ${answers} differ`;
  if (!seeksMeaning(method) || band.id !== 'stable')
    return `The ${answers} ${DIFFER[band.id]} in ${METHODS[method].aspect}`;
  const scope = normalized.includes(null) ? ' where scored' : '';
  return `The ${answers} ${differ > 0 ? 'mostly ' : ''}agree${scope}`;
}

/** A lone recorded answer has neither a CI nor a fault. */
export function verdictOf(run: Pick<Run, 'samples' | 'pairs'>): Verdict {
  const answers = usableAnswers(run.samples);
  if (run.samples.length === 1 && answers.length === 1) {
    return {
      headline: 'One answer, so nothing to compare',
      detail: 'It takes at least two answers to the same prompt to tell how steady a model is.',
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
      detail: `A verdict needs ${needs}. A failure to measure (fault) says nothing about how steady the model is.`,
    };
  }
  const { pairs, samples } = run;
  const counted = `${answers.length} ${answers.length < samples.length ? 'usable ' : ''}answers`;
  const found = { ci, ...pairSharesOf(pairs) };
  const standing = standingOf(found);
  return {
    ...found,
    headline:
      new Set(answers).size === 1
        ? `The ${counted} ${sameness(samples)}`
        : findingOf(counted, pairs, standing),
    detail: tallyInWords(tallyOf(pairs), pairs.normalized.length),
    caveat: standing.band?.id === 'drift' ? DRIFT_CAVEAT : CAVEAT,
  };
}
