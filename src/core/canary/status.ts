/** Says in words where a canary stands. */
import { upperMedian } from '../median';
import { formatCount, formatPercent, plural } from '../text';
import { isBeyondChance, roundsLearnt, type CanaryState } from './detector';

/** Why a round had too few readings: the server failed, or it answered without log probabilities. */
export type CanaryFault = 'down' | 'no-logprobs';

export interface CanaryStatus {
  kind: CanaryFault | 'learning' | 'unchanged' | 'unusual' | 'noisy' | 'mixed' | 'changed';
  sentence: string;
}

const MOST_STRAYS = 0.1;

function formatDistance(distance: number): string {
  return distance.toFixed(2);
}

export function describeShift({ change, usual }: CanaryState): string | undefined {
  if (!change) return undefined;
  const noise = upperMedian(usual.map((one) => one.noise))!;
  const beyond = change.distance > noise ? `, where noise explains ${formatDistance(noise)}` : '';
  return `Since run ${formatCount(change.since)}, the model or its serving has changed: log probabilities lie ${formatDistance(change.distance)} from their usual values${beyond}.`;
}

const FAULTS: Record<CanaryFault, string> = {
  down: 'The last run got too few replies, so the model was not checked.',
  'no-logprobs': 'The endpoint gives no log probabilities, so the canary cannot check its model.',
};

export function statusOf(state: CanaryState, fault?: CanaryFault): CanaryStatus {
  if (fault) return { kind: fault, sentence: FAULTS[fault] };
  const shift = describeShift(state);
  if (shift) return { kind: 'changed', sentence: shift };
  const learnt = roundsLearnt(state);
  if (learnt < state.needed) {
    const sentence = `Learning the usual noise: ${learnt} of ${state.needed} runs. Until then it cannot tell a change.`;
    return { kind: 'learning', sentence };
  }
  const { length } = state.streak;
  if (length === 0 && (state.strays ?? 0) > MOST_STRAYS) {
    const sentence = `About ${formatPercent(state.strays!, 0)} of the latest replies resemble none of the usual ones. Some requests may be going to another model.`;
    return { kind: 'mixed', sentence };
  }
  if (length === 0)
    return { kind: 'unchanged', sentence: 'The log probabilities are within their usual noise.' };
  if (isBeyondChance(state)) {
    const sentence =
      'The latest runs differ from the usual ones, but as much from each other. The server has grown noisier, which can hide a change.';
    return { kind: 'noisy', sentence };
  }
  const runs = length === 1 ? 'run was' : `${plural(length, 'run')} were`;
  return {
    kind: 'unusual',
    sentence: `The last ${runs} unusual. It is too soon to call a change.`,
  };
}
