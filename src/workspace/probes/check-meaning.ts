import type { PairScores } from '../../core/agreement/pairs';
import { usableAnswers, type Run } from '../../core/probes/run';
import type { Task } from '../../core/task';
import { messageOf } from '../../core/text';
import { scoreAnswers } from '../../io/models/scoring/score-answers';
import type { RunRecord } from '../../io/storage/records/runs';
import type { PromptAnswers } from './answer-calls';
import { withDriftByMeaning } from './drift';
import { readRun } from './history';
import { replaceRun } from './runs';
import type { Workspace } from '../workspace';

export interface MeaningCheck {
  pairs: PairScores;
  /** Whether a stored run now holds these scores. */
  saved: boolean;
  saveError?: string;
}

/** The run may have grown meanwhile, and scores by a method that the user chose are never replaced. */
function takesScores({ samples, settings, pairs }: Run, question: PromptAnswers): boolean {
  return (
    (pairs.method === 'answer' || pairs.method === 'meaning') &&
    JSON.stringify([usableAnswers(samples), settings.fields ?? {}]) ===
      JSON.stringify([question.answers, question.fields ?? {}])
  );
}

/** The run's episode stays as it is, since rules have judged it and its series has another method. */
export async function checkMeaning(
  workspace: Workspace,
  id: string,
  question: PromptAnswers,
  task: Task,
): Promise<MeaningCheck> {
  const { store, entailer } = workspace;
  const request = { ...question, method: 'meaning' as const };
  const pairs = await scoreAnswers(request, undefined, task, { entailer });
  task.signal.throwIfAborted();
  if (pairs.problem) throw new Error(pairs.problem);
  const find = async (): Promise<{ stored: RunRecord; run: Run } | undefined> => {
    const stored = await store.history.get('runs', id);
    const run = stored && (await readRun(store, id));
    return run && takesScores(run, question) ? { stored, run } : undefined;
  };
  try {
    const before = await find();
    if (!before) return { pairs, saved: false };
    const { drift } = await withDriftByMeaning(workspace, { ...before.run, pairs }, task);
    return await store.transact(async (draft) => {
      const found = await find();
      if (found) await replaceRun(store, draft, { ...found.run, pairs, drift }, found.stored);
      return { pairs, saved: found !== undefined };
    });
  } catch (error) {
    task.signal.throwIfAborted();
    return { pairs, saved: false, saveError: messageOf(error) };
  }
}
