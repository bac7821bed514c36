import {
  CANARY_PROMPTS,
  FEWEST_READINGS,
  isReadable,
  type CanaryFault,
  type Round,
} from '../../core/canary';
import type { Connection } from '../../io/models/connection';
import { readLogprobs, type LogprobReply } from '../../io/models/read-logprobs';

export interface TakenRound {
  round: Round;
  /** Why there are too few readings to judge, with the server's words. */
  failure?: { fault: CanaryFault; error: string };
}

/**
 * Asks the prompts one at a time, since a server batches those that arrive together, and batching
 * moves log probabilities. It stops once it has `wanted` readings, or cannot get enough to judge.
 */
export async function takeRound(
  connection: Connection,
  signal: AbortSignal,
  wanted: number = CANARY_PROMPTS.length,
): Promise<TakenRound> {
  const round: Round = CANARY_PROMPTS.map(() => null);
  const failures: LogprobReply[] = [];
  for (const [index, prompt] of CANARY_PROMPTS.entries()) {
    const reply = await readLogprobs(connection, prompt, { signal });
    if (reply.reading) round[index] = reply.reading;
    else failures.push(reply);
    const readings = index + 1 - failures.length;
    const isLost = CANARY_PROMPTS.length - failures.length < FEWEST_READINGS;
    if (readings >= wanted) return { round };
    if (isLost || (reply.hopeless && readings === 0)) break;
  }
  if (isReadable(round)) return { round };
  const lacking = failures.filter(({ lacksLogprobs }) => lacksLogprobs);
  const isLacking = lacking.length * 2 > failures.length;
  const { error = '' } = failures.findLast((one) => Boolean(one.lacksLogprobs) === isLacking)!;
  return { round, failure: { fault: isLacking ? 'no-logprobs' : 'down', error } };
}

/** Returns how the endpoint withholds log probabilities, if it does. Throws if it does not answer. */
export async function findLackOfLogprobs(
  connection: Connection,
  signal: AbortSignal,
): Promise<string | undefined> {
  const { failure } = await takeRound(connection, signal, 1);
  if (failure?.fault === 'down') throw new Error(failure.error);
  return failure?.error;
}
