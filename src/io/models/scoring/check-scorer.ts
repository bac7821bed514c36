import { judgePrompt } from '../../../core/agreement/judge';
import type { MethodId } from '../../../core/agreement/methods';
import { JUDGE_SETTINGS } from './ask-judge';
import type { Connection } from '../connection';
import { embed } from './embed';
import { EndpointError, stopFor, type Stop } from '../errors/endpoint-error';
import type { CallOptions } from '../request';
import { takeSample } from '../sampling/sample-model';

/**
 * Sends one control request to a scorer that has just scored nothing, and gives a stop if the
 * endpoint is to blame rather than the answers. Only a cancel throws.
 */
export async function checkScorer(
  method: MethodId,
  scorer: Connection,
  options: CallOptions,
): Promise<Stop | undefined> {
  if ((await scorer.meter?.mayRepeat()) === false) return undefined;
  if (method === 'judge') {
    const question = { ...JUDGE_SETTINGS, ...judgePrompt('Is ice cold?', 'Yes', 'No') };
    const { sample, fault } = await takeSample(scorer, question, options);
    return fault && stopFor(sample.error!, fault);
  }
  try {
    await embed(scorer, ['Yes', 'No'], options);
    return undefined;
  } catch (error) {
    options.signal?.throwIfAborted();
    if (!(error instanceof EndpointError)) throw error;
    return stopFor(error.message, error.fault);
  }
}
