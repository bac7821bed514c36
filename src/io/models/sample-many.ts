import { digest } from '../../core/probes/identity';
import type { Sample, SampleProgress, SampleRequest, SampleText } from '../../core/probes/sample';
import { wordingsOf } from '../../core/probes/settings';
import type { Connection } from './connection';
import type { CallOptions } from './request';
import { runInPool, type Attempt } from './request-pool';
import { takeSample } from './sample-model';

/** A prompt, and the number of samples to take of it and of each of its rewordings. */
export type Question = SampleRequest & { samples: number; rewordings?: string[] };

export interface Stop {
  /** The cause, with its fix. */
  error: string;
  /** Whether the server rejected the key, or asked for one. */
  needsKey?: boolean;
}

export interface SampleEachOptions extends CallOptions {
  /** Hears of a sample as its text grows or it is kept waiting, and once more when it ends. */
  onUpdate?: (question: number, index: number, progress: SampleProgress) => void;
  /** Hears of a question once all its samples have ended, and whether any was really asked for. */
  onAnswered?: (question: number, samples: Sample[], wasAsked: boolean) => void;
  /** Hears why the endpoint is asked no more. */
  onGiveUp?: (stop: Stop) => void;
}

// A model that thinks in silence must not hold back the other samples for long.
const HEAD_START_MS = 1000;
// Many questions share one head start, so it can wait for a server that is slow to reject a key.
const SHARED_HEAD_START_MS = 5000;

/** Stands in for a sample that was not asked for, after the `failure` that ruled it out. */
function skip(failure: Sample): Sample {
  if (!failure.runaway) return { ...failure, latencyMs: 0 };
  const error = 'Not asked for, because the answers before it did not end.';
  return {
    status: 'failed',
    error,
    text: '',
    reasoning: '',
    cutOff: false,
    latencyMs: 0,
    used: failure.used,
  };
}

/** Names the questions that a server would refuse alike for their tools or their format. */
function toolGroupOf(
  { tools, toolChoice, responseFormat, messages }: Question,
  at: number,
): string {
  // A complaint about tools may be about the calls that one conversation holds.
  const hasCalls = messages?.some(({ role, tool_calls }) => role === 'tool' || tool_calls);
  const isOwn = hasCalls || (!tools && !responseFormat);
  return isOwn ? `question ${at}` : digest([tools, toolChoice, responseFormat]);
}

/**
 * Samples the questions in their order, through one pool, so that the server never waits between
 * two of them. A question's wordings take turns. Only a cancel throws.
 */
export function sampleEach(
  connection: Connection,
  questions: readonly Question[],
  { onUpdate, onAnswered, onGiveUp, ...options }: SampleEachOptions = {},
): Promise<Sample[]> {
  const toolGroups = questions.map(toolGroupOf);
  const sharesTools = questions.length > 1 && new Set(toolGroups).size === 1;
  const slots = questions.flatMap((question, at) => {
    const wordings = wordingsOf(question);
    const length = question.samples * wordings.length;
    const answered = { samples: [] as Sample[], left: length, wasAsked: false };
    return Array.from({ length }, (_, index) => {
      const wording = index % wordings.length;
      const groups = [`question ${at}`, `wording ${at} ${wording}`, toolGroups[at]!] as const;
      return { at, index, request: wordings[wording]!, groups, answered };
    });
  });

  let needsKey: true | undefined;
  let hasReplied = false;

  async function take(slot: number, letOthersStart: () => void): Promise<Attempt<Sample>> {
    const { at, index, request, groups } = slots[slot]!;
    const patience = questions.length > 1 ? SHARED_HEAD_START_MS : HEAD_START_MS;
    const headStart = slot === 0 ? setTimeout(letOthersStart, patience) : undefined;
    let arrived: SampleText = { text: '', reasoning: '' };
    const { sample, hopeless, fault } = await takeSample(connection, request, {
      ...options,
      onText(soFar) {
        arrived = soFar;
        letOthersStart();
        onUpdate?.(at, index, { status: 'streaming', ...soFar });
      },
      onNote: (note) => onUpdate?.(at, index, { status: 'streaming', ...arrived, note }),
    }).finally(() => clearTimeout(headStart));
    const [, wording, tools] = groups;
    if (fault?.about === 'key') needsKey = true;
    hasReplied ||= !fault?.unavailable;
    // One question has its few tries. Many would each wait through their retries in vain.
    const isDown = !hasReplied && questions.length > 1;
    const about = hopeless && fault?.about !== 'key' ? fault?.about : undefined;
    return {
      result: sample,
      failed: sample.runaway ?? (sample.status === 'failed' && !sample.text && !sample.toolCalls),
      hopeless: isDown || (hopeless && (!about || (about === 'tools' && sharesTools))),
      dooms: about && (about === 'tools' ? tools : wording),
      isOutage: fault?.outlook === 'temporary' || fault?.timedOut,
    };
  }

  function onResult(slot: number, sample: Sample, wasAsked: boolean): void {
    const { at, index, answered } = slots[slot]!;
    answered.samples[index] = sample;
    answered.wasAsked ||= wasAsked;
    onUpdate?.(at, index, sample);
    if (--answered.left === 0) onAnswered?.(at, answered.samples, answered.wasAsked);
  }

  return runInPool(
    {
      count: slots.length,
      groupsOf: (slot) => slots[slot]!.groups,
      request: take,
      skip,
      onResult,
      onGiveUp: ({ error = 'The server gave no answer.' }) => onGiveUp?.({ error, needsKey }),
    },
    options.signal,
  );
}

export interface SampleManyOptions extends CallOptions {
  onUpdate?: (index: number, progress: SampleProgress) => void;
}

/** Takes `count` samples of one prompt and of each of its rewordings. Only a cancel throws. */
export function sampleMany(
  connection: Connection,
  request: Omit<Question, 'samples'>,
  count: number,
  { onUpdate, ...options }: SampleManyOptions = {},
): Promise<Sample[]> {
  return sampleEach(connection, [{ ...request, samples: count }], {
    ...options,
    onUpdate: (_, index, progress) => onUpdate?.(index, progress),
  });
}
