import { FULL_SCALE } from '../episodes/fields';
import { SAME_ANSWER } from './method';
import { LOCAL_METHODS, type LocalMethodId, type MethodId } from './methods';

export interface PairScores {
  method: MethodId;
  /** The disagreement of (0,1), (0,2), … (1,2), … from 0 to 1. Null is a pair left unscored. */
  normalized: (number | null)[];
  /** How many pairs were found to differ by their wording alone, although meaning was sought. */
  byWording?: number;
  /** Why pairs were left unscored. */
  problem?: string;
}

const SIX_DECIMALS = 1e6;

export function disagreementOf(similarity: number): number {
  return Math.round((1 - similarity) * SIX_DECIMALS) / SIX_DECIMALS;
}

/** In the order of `normalized`. */
export function pairsOf<Item>(items: readonly Item[]): [Item, Item][] {
  return items.flatMap((first, index) =>
    items.slice(index + 1).map((second): [Item, Item] => [first, second]),
  );
}

/** Scores step by step, yielding the characters that each step read so that a caller can pause. */
export function* scoringSteps(
  method: LocalMethodId,
  answers: readonly string[],
  prompt: string,
): Generator<number, PairScores> {
  const comparer = LOCAL_METHODS[method];
  const prepared: unknown[] = [];
  for (const answer of answers) {
    prepared.push(comparer.prepare(answer, prompt));
    yield answer.length;
  }
  let byWording = 0;
  const normalized: number[] = [];
  for (const [first, second] of pairsOf([...answers.keys()])) {
    const [a, b] = [prepared[first], prepared[second]];
    const similarity = comparer.similarity(a, b);
    if (similarity < SAME_ANSWER && comparer.restsOnWording?.(a, b)) byWording++;
    normalized.push(disagreementOf(similarity));
    yield answers[first]!.length + answers[second]!.length;
  }
  return byWording > 0 ? { method, normalized, byWording } : { method, normalized };
}

export function scorePairs(
  method: LocalMethodId,
  answers: readonly string[],
  prompt: string,
): PairScores {
  const steps = scoringSteps(method, answers, prompt);
  let step = steps.next();
  while (!step.done) step = steps.next();
  return step.value;
}

/** Row and column are answers. The diagonal is 0. */
export function asMatrix({ normalized }: PairScores, count: number): (number | null)[][] {
  const indexes = Array.from({ length: count }, (_, index) => index);
  const matrix = indexes.map(() => indexes.map((): number | null => 0));
  pairsOf(indexes).forEach(([first, second], pair) => {
    matrix[first]![second] = matrix[second]![first] = normalized[pair] ?? null;
  });
  return matrix;
}

/** The same scores on the scale of CI. */
export function inSteps({ normalized }: PairScores): (number | null)[] {
  return normalized.map((score) => (score === null ? null : Math.round(score * FULL_SCALE)));
}
