import { refineByMeaning } from '../../../core/agreement/meaning';
import { LOCAL_METHODS } from '../../../core/agreement/local-methods';
import type {
  Entailer,
  Judgement,
  ScoringModel,
  ScoringRequest,
} from '../../../core/agreement/method';
import {
  endpointMethod,
  isLocal,
  type LocalMethodId,
  type MethodId,
} from '../../../core/agreement/methods';
import {
  disagreementOf,
  pairsOf,
  scoringSteps,
  type PairScores,
} from '../../../core/agreement/pairs';
import type { Task } from '../../../core/task';
import { formatCount } from '../../../core/text';
import { askJudge } from './ask-judge';
import type { Connection } from '../connection';
import { embed } from './embed';
import { EndpointError } from '../errors/endpoint-error';
import type { CallOptions } from '../request';
import { wait } from '../timing';

type MethodRequest = ScoringRequest & { method: MethodId };

/** What the method `meaning` takes besides the answers. */
export interface MeaningOptions {
  /** Loads the model, or gives nothing if there is none. It is called only if a pair needs it. */
  entailer?: () => Promise<Entailer | undefined>;
  /** Receives the scores of `answer` before the model is loaded, if a pair needs the model. */
  onFirstScores?: (pairs: PairScores) => void;
}

const NO_MODEL = 'The meaning model is not installed. Add it, and check meaning again.';
const NO_SCORER = 'Choose the endpoint that compares the answers, and score them again.';
const CHARACTERS_BETWEEN_PAUSES = 1_000_000;

/** Scores without a model. Long answers take seconds, so it pauses to let a cancel in. */
async function scoreLocally(
  method: LocalMethodId,
  { answers, prompt, fields }: ScoringRequest,
  { signal, report }: Task,
): Promise<PairScores> {
  const { mostCharacters = Infinity } = LOCAL_METHODS[method];
  const characters = answers.reduce((sum, answer) => sum + answer.length, 0);
  if (characters > mostCharacters) {
    const problem = `Together the answers pass the ${formatCount(mostCharacters)} characters that this method can compare. Score them again by another method.`;
    return { method, normalized: pairsOf(answers).map(() => null), problem };
  }
  const steps = scoringSteps(method, answers, prompt, fields);
  let [read, readAtPause] = [0, 0];
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
    read += step.value;
    if (read - readAtPause < CHARACTERS_BETWEEN_PAUSES) continue;
    readAtPause = read;
    // Each answer is read once by itself and once against each of the others.
    report({ label: 'Comparing the answers', fraction: read / (characters * answers.length) });
    await wait(0);
    signal.throwIfAborted();
  }
}

/** Loading the model takes seconds and cannot be stopped, so a cancel does not wait for it. */
function unlessCancelled<Result>(work: Promise<Result>, signal: AbortSignal): Promise<Result> {
  return new Promise((resolve, reject) => {
    const cancel = (): void => reject(signal.reason as Error);
    if (signal.aborted) cancel();
    signal.addEventListener('abort', cancel);
    void work.then(resolve, reject).finally(() => signal.removeEventListener('abort', cancel));
  });
}

async function scoreByMeaning(
  request: ScoringRequest,
  task: Task,
  { entailer, onFirstScores }: MeaningOptions,
): Promise<PairScores> {
  const found = await scoreLocally('answer', request, task);
  if (found.problem) return { ...found, method: 'meaning' };
  const load = async (): Promise<Entailer> => {
    onFirstScores?.(found);
    task.report({ label: 'Loading the meaning model' });
    const loaded = await entailer?.();
    if (!loaded) throw new Error(NO_MODEL);
    return loaded;
  };
  let loading: Promise<Entailer> | undefined;
  const entail: Entailer = async (premise, hypothesis) => {
    const loaded = await unlessCancelled((loading ??= load()), task.signal);
    // A model on this thread never yields by itself, and a cancel could not get in.
    await wait(0);
    task.signal.throwIfAborted();
    return unlessCancelled(loaded(premise, hypothesis), task.signal);
  };
  return refineByMeaning(request, found, entail, task);
}

function scoringModel(scorer: Connection, task: Task & CallOptions): ScoringModel {
  return {
    judge: (questions) => askJudge(scorer, questions, task),
    embed(texts) {
      task.report({ label: 'Embedding the answers' });
      return embed(scorer, texts, task);
    },
  };
}

/** Asks an endpoint about each pair, in the order of `pairsOf`. */
async function compare(
  { method, answers, prompt }: MethodRequest,
  scorer: Connection | undefined,
  task: Task & CallOptions,
): Promise<Judgement[]> {
  const pairs = pairsOf([...answers.keys()]);
  if (!scorer || pairs.length === 0) return pairs.map(() => ({ problem: NO_SCORER }));
  try {
    return await endpointMethod(method)!.compare(
      { prompt, answers, pairs },
      scoringModel(scorer, task),
    );
  } catch (error) {
    task.signal.throwIfAborted();
    if (!(error instanceof EndpointError)) throw error;
    return pairs.map(() => ({ problem: error.message }));
  }
}

/** Scores by any method. Only a cancel throws: a scorer that fails leaves pairs unscored. */
export async function scoreAnswers(
  { method, answers, prompt, fields, settled }: MethodRequest,
  scorer: Connection | undefined,
  task: Task & CallOptions,
  meaning: MeaningOptions = {},
): Promise<PairScores> {
  if (method === 'meaning')
    return scoreByMeaning({ answers, prompt, fields, settled }, task, meaning);
  if (isLocal(method)) return scoreLocally(method, { answers, prompt, fields }, task);
  const distinct = [...new Set(answers)];
  const comparisons = await compare({ method, answers: distinct, prompt }, scorer, task);
  // The latest problem is shown, since an error that stopped the work is the one to mend.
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
