import { judgePrompt, readVerdict } from '../../core/agreement/judge';
import type { Task } from '../../core/task';
import type { Connection } from './connection';
import { quoteServer } from './redact';
import type { CallOptions } from './request';
import { takeSample } from './sample-model';

export interface Judgement {
  /** Absent for a pair left unscored. */
  similarity?: number;
  problem?: string;
}

const AT_ONCE = 3;
const FAILURES_TO_GIVE_UP = 5;
// The verdict is one word, but a reasoning model thinks first.
const SETTINGS = { temperature: 0, maxTokens: 2048 };

async function askOnce(
  connection: Connection,
  question: string,
  pair: [string, string],
  options: CallOptions,
): Promise<Judgement & { hopeless?: boolean }> {
  const request = { ...SETTINGS, ...judgePrompt(question, ...pair) };
  const { sample, hopeless } = await takeSample(connection, request, options);
  if (sample.cutOff) {
    return { problem: 'The judge ran out of tokens. Choose a model that answers more briefly.' };
  }
  if (sample.status !== 'usable') return { problem: sample.error, hopeless };
  const similarity = readVerdict(sample.text);
  if (similarity !== undefined) return { similarity };
  const quote = quoteServer(sample.text, connection.secrets);
  return { problem: `The judge gave no clear verdict. Try a stronger model. (It said: ${quote})` };
}

/** A comparison for each pair, a few at a time. Only a cancel throws. */
export async function askJudge(
  connection: Connection,
  question: string,
  pairs: readonly [string, string][],
  { report, ...options }: Task & CallOptions,
): Promise<Judgement[]> {
  const comparisons: Judgement[] = [];
  let [next, done, failures] = [0, 0, 0];
  let deadEnd: Judgement | undefined;
  const tell = (): void => report({ label: 'Asking the judge', fraction: done / pairs.length });

  async function work(until: number): Promise<void> {
    while (next < until && !deadEnd) {
      const index = next++;
      const { hopeless, ...found } = await askOnce(connection, question, pairs[index]!, options);
      comparisons[index] = found;
      if (found.similarity === undefined) failures++;
      done++;
      if (hopeless || (failures === done && done >= FAILURES_TO_GIVE_UP)) deadEnd ??= found;
      tell();
    }
  }

  tell();
  // The first goes alone, so that a bad key or a refused parameter is met only once.
  await work(Math.min(1, pairs.length));
  await Promise.all(Array.from({ length: AT_ONCE }, () => work(pairs.length)));
  return pairs.map((_, index) => comparisons[index] ?? deadEnd!);
}
