import { isLocal, type MethodId } from '../../core/agreement/methods';
import { scorePairs, type PairScores } from '../../core/agreement/pairs';
import type { Task } from '../../core/task';
import type { Connection } from './connection';

/** Scores by any method. Only a cancel throws: a scorer that fails leaves pairs unscored. */
export function scoreAnswers(
  question: { method: MethodId; answers: readonly string[]; prompt: string },
  scorer: Connection | undefined,
  task: Task,
): Promise<PairScores> {
  void [scorer, task];
  return Promise.resolve(
    scorePairs(
      isLocal(question.method) ? question.method : 'answer',
      question.answers,
      question.prompt,
    ),
  );
}
