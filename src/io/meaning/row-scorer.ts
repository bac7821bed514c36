import { rememberingEntailer } from '../../core/agreement/meaning/remembering';
import type { Entailer } from '../../core/agreement/method';
import type { MeaningScorer } from '../../core/formats/types';
import { scoreAnswers } from '../models/scoring/score-answers';

/**
 * Scores the rows of an import by meaning. A log repeats its answers from row to row, and a preview
 * is made anew at each choice, so the model's latest judgements are remembered.
 */
export function createRowScorer(load: () => Promise<Entailer | undefined>): MeaningScorer {
  let entail: Entailer | undefined;
  const entailer = async (): Promise<Entailer | undefined> => {
    const loaded = await load();
    return loaded && (entail ??= rememberingEntailer(loaded));
  };
  return (request, task) =>
    scoreAnswers({ ...request, method: 'meaning' }, undefined, task, { entailer });
}
