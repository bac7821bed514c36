import type { Entailer, Entailment } from '../../core/agreement/method';
import type { MeaningScorer } from '../../core/formats/types';
import { scoreAnswers } from '../models/score-answers';

/**
 * Scores the rows of an import by meaning. A log repeats its answers from row to row, and a preview
 * is made anew at each choice, so the model's judgements are remembered as long as the scorer lives.
 */
export function createRowScorer(load: () => Promise<Entailer | undefined>): MeaningScorer {
  const known = new Map<string, Entailment>();
  const remembering =
    (entail: Entailer): Entailer =>
    async (premise, hypothesis) => {
      const key = JSON.stringify([premise, hypothesis]);
      if (!known.has(key)) known.set(key, await entail(premise, hypothesis));
      return known.get(key)!;
    };
  const entailer = async (): Promise<Entailer | undefined> => {
    const entail = await load();
    return entail && remembering(entail);
  };
  return (request, task) =>
    scoreAnswers({ ...request, method: 'meaning' }, undefined, task, { entailer });
}
