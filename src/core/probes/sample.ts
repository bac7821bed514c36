/** One request to a model and what came of it, as plain data. */

import { answerOf, type ToolCall } from '../agreement/tool-calls';
import { groupBy } from '../group-by';
import type { ChatRequest } from './request';

/**
 * The most characters of answer, tool calls and reasoning, together, that are read from one reply. That is
 * about 500,000 tokens, or four times an answer of 128,000 tokens.
 */
export const LONGEST_ANSWER = 2_000_000;

export interface SampleRequest extends ChatRequest {
  prompt: string;
  system?: string;
  temperature?: number;
  maxTokens: number;
  seed?: number;
}

/** What was really sent. A setting that the server refused is absent. */
export interface UsedSettings {
  temperature?: number;
  maxTokens?: number;
  seed?: number;
  /** A sentence for each parameter that was swapped, dropped or not followed. */
  changes: string[];
}

export interface Tokens {
  prompt: number;
  completion: number;
  /** The total can exceed the sum of the other two, where reasoning is hidden. */
  total: number;
}

export interface SampleText {
  text: string;
  reasoning: string;
  /** The calls that the model asked for. It is absent if there were none. */
  toolCalls?: ToolCall[];
}

export interface Sample extends SampleText {
  /** Only usable samples are scored. The others keep whatever text arrived. */
  status: 'usable' | 'empty' | 'refused' | 'failed';
  /** Whether the server ended the reply early: at the token cap, its context's end or a loop. */
  cutOff: boolean;
  /**
   * Whether Waver ended the reply for its length. Such a sample counts as failed, because two
   * endless loops would otherwise be scored as a model that agrees with itself.
   */
  runaway?: boolean;
  /** Why the sample is not usable, and what to do about it. */
  error?: string;
  servedModel?: string;
  fingerprint?: string;
  replyId?: string;
  /** The milliseconds from sending the last attempt to the end of its reply. */
  latencyMs: number;
  tokens?: Tokens;
  used: UsedSettings;
}

/** A sample as it streams in, or once it has ended. */
export type SampleProgress =
  | Sample
  | (SampleText & {
      status: 'streaming';
      /** A sentence on why nothing is arriving, such as a silent server or a wait before a retry. */
      note?: string;
    });

export interface SampleWarning {
  kind: 'cache' | 'seed';
  message: string;
}

// Ollama's ids have three digits, and repeat by chance.
const SHORT_ID = /^chatcmpl-\d{1,3}$/;

function cacheSign(twins: readonly Sample[]): string | undefined {
  if (twins.some((sample) => sample.tokens?.total === 0)) return 'zero token usage';
  const ids = twins.flatMap(({ replyId }) => (replyId && !SHORT_ID.test(replyId) ? [replyId] : []));
  return new Set(ids).size < ids.length ? 'the same reply id' : undefined;
}

/** Finds signs that identical answers owe more to a cache or a seed than to the model. */
export function sampleWarnings(samples: readonly Sample[]): SampleWarning[] {
  const usable = samples.filter(({ status }) => status === 'usable');
  const byText = groupBy(usable, answerOf);
  const repeated = [...byText.values()].filter((twins) => twins.length > 1);
  const warnings: SampleWarning[] = [];
  const sign = repeated.map(cacheSign).find(Boolean);
  if (sign) {
    warnings.push({
      kind: 'cache',
      message: `Identical answers came with ${sign}, so a cache may be faking stability. Turn off response caching at the gateway.`,
    });
  }
  if (repeated.some((twins) => twins.every((sample) => sample.used.seed !== undefined))) {
    warnings.push({
      kind: 'seed',
      message:
        'Identical answers came with a fixed seed, which may be faking stability. Clear the seed to see how the model varies.',
    });
  }
  return warnings;
}
