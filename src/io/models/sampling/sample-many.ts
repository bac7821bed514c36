import { digest } from '../../../core/probes/identity';
import type {
  Sample,
  SampleProgress,
  SampleRequest,
  SampleText,
} from '../../../core/probes/sample';
import { wordingsOf } from '../../../core/probes/settings';
import type { Connection } from '../connection';
import { stopFor, type Stop } from '../errors/endpoint-error';
import { planChat } from './parameters';
import type { CallOptions } from '../request';
import { runInPool, type Attempt } from '../request-pool';
import { takeSample, type SampleOptions } from './sample-model';

/** A prompt, and the number of samples to take of it and of each of its rewordings. */
export type Question = SampleRequest & { samples: number; rewordings?: string[] };

export interface SampleEachOptions extends CallOptions {
  /** Hears of a sample as its text grows or it is kept waiting, and once more when it ends. */
  onUpdate?: (question: number, index: number, progress: SampleProgress) => void;
  /** Hears of a question once all its samples have ended, and whether any was really asked for. */
  onAnswered?: (question: number, samples: Sample[], wasAsked: boolean) => void;
  /** Is awaited before a question is begun. If it gives a cause, the question fails with it unasked. */
  admit?: () => Promise<string | undefined>;
  /** Hears why the endpoint is asked no more. */
  onGiveUp?: (stop: Stop) => void;
}

// A model that thinks in silence must not hold back the other samples for long.
const HEAD_START_MS = 1000;
// Many questions share one head start, so it can wait for a server that is slow to reject a key.
const SHARED_HEAD_START_MS = 5000;

function unasked(error: string, used: Sample['used']): Sample {
  return { status: 'failed', error, text: '', reasoning: '', cutOff: false, latencyMs: 0, used };
}

/** Stands in for a sample that was not asked for, after the `failure` that ruled it out. */
function skip(failure: Sample): Sample {
  if (!failure.runaway) return { ...failure, latencyMs: 0 };
  return unasked('Not asked for, because the answers before it did not end.', failure.used);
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
  { onUpdate, onAnswered, admit, onGiveUp, ...options }: SampleEachOptions = {},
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

  let hasReplied = false;
  let lastAnswered: number | undefined;

  async function attempt(slot: number, own: SampleOptions): Promise<Attempt<Sample>> {
    const { request, groups } = slots[slot]!;
    const { sample, hopeless, fault } = await takeSample(connection, request, {
      ...options,
      ...own,
    });
    const [, wording, tools] = groups;
    if (!fault) lastAnswered = slot;
    hasReplied ||= !fault?.unavailable;
    // One question has its few tries. Many would each wait through their retries in vain.
    const isDown = !hasReplied && questions.length > 1;
    const isOfSomeTools = fault?.about === 'tools' && !sharesTools;
    return {
      result: sample,
      failed: sample.runaway ?? (sample.status === 'failed' && !sample.text && !sample.toolCalls),
      hopeless: isDown || (hopeless && fault?.about !== 'prompt' && !isOfSomeTools),
      dooms: hopeless ? (isOfSomeTools ? tools : wording) : undefined,
      fault,
    };
  }

  function take(slot: number, letOthersStart: () => void): Promise<Attempt<Sample>> {
    const { at, index } = slots[slot]!;
    const patience = questions.length > 1 ? SHARED_HEAD_START_MS : HEAD_START_MS;
    const headStart = slot === 0 ? setTimeout(letOthersStart, patience) : undefined;
    let arrived: SampleText = { text: '', reasoning: '' };
    return attempt(slot, {
      onText(soFar) {
        arrived = soFar;
        letOthersStart();
        onUpdate?.(at, index, { status: 'streaming', ...soFar });
      },
      onNote: (note) => onUpdate?.(at, index, { status: 'streaming', ...arrived, note }),
    }).finally(() => clearTimeout(headStart));
  }

  /** Asks a question that has been answered or, if none has, the one furthest from the failure. */
  async function control(failed: number): Promise<Attempt<Sample> | undefined> {
    if (questions.length === 1 || (await connection.meter?.mayRepeat()) === false) return undefined;
    if (lastAnswered !== undefined) return attempt(lastAnswered, {});
    const other = slots[failed]!.at === questions.length - 1 ? 0 : slots.length - 1;
    // A server that has never answered is not waited for through a second round of retries.
    return attempt(other, { timing: { ...options.timing, backoffMs: [] } });
  }

  const admitted: (Promise<string | undefined> | undefined)[] = [];
  async function admitSlot(slot: number): Promise<Sample | undefined> {
    const { at, request } = slots[slot]!;
    const error = await (admitted[at] ??= admit?.());
    return error ? unasked(error, planChat(connection.endpoint, request).used) : undefined;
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
      control,
      admit: admitSlot,
      skip,
      onResult,
      onGiveUp: ({ result, fault }) =>
        onGiveUp?.(stopFor(result.error ?? 'The server gave no answer.', fault)),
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
