import { FULL_SCALE } from '../episodes/fields';
import { METHODS, type MethodId } from './methods';

export interface PairScores {
  method: MethodId;
  /** The disagreement of (0,1), (0,2), … (1,2), … from 0 to 1. Null is a pair left unscored. */
  normalized: (number | null)[];
}

const SIX_DECIMALS = 1e6;

export function scorePairs(
  method: MethodId,
  answers: readonly string[],
  prompt: string,
): PairScores {
  const comparer = METHODS[method];
  const prepared = answers.map((answer) => comparer.prepare(answer, prompt));
  const normalized = prepared.flatMap((first, index) =>
    prepared.slice(index + 1).map((second) => {
      const disagreement = 1 - comparer.similarity(first, second);
      return Math.round(disagreement * SIX_DECIMALS) / SIX_DECIMALS;
    }),
  );
  return { method, normalized };
}

/** The same scores on the scale of CI. */
export function inSteps({ normalized }: PairScores): (number | null)[] {
  return normalized.map((score) => (score === null ? null : Math.round(score * FULL_SCALE)));
}
