import { cosine } from '../../core/agreement/embedding';
import { isLocal, type MethodId } from '../../core/agreement/methods';
import { disagreementOf, pairsOf, scorePairs, type PairScores } from '../../core/agreement/pairs';
import type { Task } from '../../core/task';
import { askJudge, type Judgement } from './ask-judge';
import type { Connection } from './connection';
import { embed } from './embed';
import { EndpointError } from './endpoint-error';
import type { CallOptions } from './request';

interface Question {
  method: MethodId;
  answers: readonly string[];
  prompt: string;
}

const NO_SCORER = 'Choose the endpoint that compares the answers, and score them again.';

/** In the order of `pairsOf`. */
async function compare(
  { method, answers, prompt }: Question,
  scorer: Connection | undefined,
  task: Task & CallOptions,
): Promise<Judgement[]> {
  const pairs = pairsOf(answers);
  if (!scorer || pairs.length === 0) return pairs.map(() => ({ problem: NO_SCORER }));
  if (method === 'judge') return askJudge(scorer, prompt, pairs, task);
  task.report({ label: 'Embedding the answers' });
  try {
    const vectors = await embed(scorer, answers, task);
    return pairsOf(vectors).map((pair) => ({ similarity: cosine(...pair) }));
  } catch (error) {
    task.signal.throwIfAborted();
    if (!(error instanceof EndpointError)) throw error;
    return pairs.map(() => ({ problem: error.message }));
  }
}

/** Scores by any method. Only a cancel throws: a scorer that fails leaves pairs unscored. */
export async function scoreAnswers(
  { method, answers, prompt }: Question,
  scorer: Connection | undefined,
  task: Task & CallOptions,
): Promise<PairScores> {
  if (isLocal(method)) return scorePairs(method, answers, prompt);
  const distinct = [...new Set(answers)];
  const comparisons = await compare({ method, answers: distinct, prompt }, scorer, task);
  // The latest, since an error that stopped the work is the one to mend.
  const problem = comparisons.findLast((comparison) => comparison.problem)?.problem;
  // Were only the identical pairs scored, a broken scorer would look like a stable model.
  const isBlind = problem && comparisons.every(({ similarity }) => similarity === undefined);

  const table = distinct.map((): (number | undefined)[] => distinct.map(() => 1));
  pairsOf([...distinct.keys()]).forEach(([first, second], pair) => {
    table[first]![second] = table[second]![first] = comparisons[pair]!.similarity;
  });
  const normalized = pairsOf(answers.map((answer) => distinct.indexOf(answer))).map(([a, b]) => {
    const similarity = table[a]![b];
    return isBlind || similarity === undefined ? null : disagreementOf(similarity);
  });
  return problem ? { method, normalized, problem } : { method, normalized };
}
