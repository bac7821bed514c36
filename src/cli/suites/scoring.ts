/** Binds a method, with its model or its endpoint, for the comparison of answers. */
import type { Entailer } from '../../core/agreement/method';
import { endpointMethod, type MethodId } from '../../core/agreement/methods';
import type { Scoring } from '../../core/comparison';
import type { Task } from '../../core/task';
import { formatCount } from '../../core/text';
import type { Connection } from '../../io/models/connection';
import { scoreAnswers } from '../../io/models/scoring/score-answers';
import { wait } from '../../io/models/timing';
import { Failure } from '../terminal';

const PAUSE_EVERY_MS = 100;

export interface Scorers {
  entail?: Entailer;
  /** The endpoint of the methods `embedding` and `judge`. */
  scorer?: Connection;
}

/** The endpoint that compares answers gave no score at all. */
export class ScorerFailure extends Error {}

export function scoringBy(method: MethodId, { entail, scorer }: Scorers, task: Task): Scoring {
  const quiet = { signal: task.signal, report: () => {} };
  const entailer = () => Promise.resolve(entail);
  let pausedAt = performance.now();
  return {
    async score(request) {
      const pairs = await scoreAnswers({ ...request, method }, scorer, quiet, { entailer });
      const { problem, normalized } = pairs;
      // Going on by wording alone would pass a weaker check off as the one that was asked for.
      if (problem && method === 'meaning') throw new Failure(problem);
      if (problem && endpointMethod(method) && normalized.every((score) => score === null))
        throw new ScorerFailure(problem);
      return pairs;
    },
    async pace(done, total) {
      if (performance.now() - pausedAt > PAUSE_EVERY_MS) {
        const label = `Comparing prompt ${formatCount(done + 1)} of ${formatCount(total)}`;
        task.report({ label, fraction: done / total });
        // The process hears of Ctrl+C only between turns of the event loop.
        await wait(0);
        pausedAt = performance.now();
      }
      task.signal.throwIfAborted();
    },
  };
}
