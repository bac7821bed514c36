import type { Judgement, JudgeTask } from '../../../core/agreement/method';
import type { Task } from '../../../core/task';
import type { Connection } from '../connection';
import { quoteServer } from '../errors/redact';
import type { CallOptions } from '../request';
import { runInPool, type Attempt } from '../request-pool';
import { takeSample } from '../sampling/sample-model';

// The verdict is one word, but a reasoning model thinks first.
export const JUDGE_SETTINGS = { temperature: 0, maxTokens: 2048 };

/** Puts each question to the judge, a few at a time. Only a cancel throws. */
export function askJudge(
  connection: Connection,
  { count, questionAt, readReply }: JudgeTask,
  { report, ...options }: Task & CallOptions,
): Promise<Judgement[]> {
  let done = 0;
  const tell = (label: string = 'Asking the judge'): void =>
    report({ label, fraction: done / count });
  const onNote = (note: string): void => tell(`Asking the judge. ${note}`);

  async function request(index: number): Promise<Attempt<Judgement>> {
    const question = { ...JUDGE_SETTINGS, ...questionAt(index) };
    const { sample, hopeless } = await takeSample(connection, question, { ...options, onNote });
    const failure = (problem?: string): Attempt<Judgement> => ({
      result: { problem },
      failed: true,
      hopeless,
    });
    if (sample.cutOff) {
      return failure('The judge ran out of tokens. Choose a model that answers more briefly.');
    }
    if (sample.status !== 'usable') return failure(sample.error);
    const similarity = readReply(sample.text);
    if (similarity !== undefined) return { result: { similarity }, failed: false, hopeless };
    const quote = quoteServer(sample.text, connection.secrets);
    return failure(`The judge gave no clear verdict. Try a stronger model. (It said: ${quote})`);
  }

  function onResult(): void {
    done++;
    tell();
  }

  tell();
  return runInPool({ count, request, skip: (failure) => failure, onResult }, options.signal);
}
