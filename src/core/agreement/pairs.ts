import { FULL_SCALE } from '../episodes/fields';
import type { ClaimTally } from './claims';
import type { FieldRules } from './field-rules';
import { LOCAL_METHODS } from './local-methods';
import type { Relation } from './method';
import type { LocalMethodId, MethodId } from './methods';

export interface PairScores {
  method: MethodId;
  /** The disagreement of (0,1), (0,2), … (1,2), … from 0 to 1. Null is a pair left unscored. */
  normalized: (number | null)[];
  /** The places in `normalized` of the pairs whose meaning was sought, but not found. */
  unassessed?: number[];
  /** The places in `normalized` of the pairs that make contradicting claims. */
  conflicts?: number[];
  /** The claims that the meaning model found. They are kept, as the model may be removed. */
  claims?: ClaimTally[];
  /** Why a meaning model that worked left pairs unassessed. Asking it again would not help. */
  limit?: string;
  /** Runs stored before `unassessed` existed have only a count of such pairs. */
  byWording?: number;
  /** Why pairs were left unscored. */
  problem?: string;
}

const SIX_DECIMALS = 1e6;

export function disagreementOf(similarity: number): number {
  return Math.round((1 - similarity) * SIX_DECIMALS) / SIX_DECIMALS;
}

/** Lists every pair of items, in the order in which `normalized` holds their scores. */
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
  fields?: FieldRules,
): Generator<number, PairScores> {
  const comparer = LOCAL_METHODS[method];
  // Each distinct answer is read once, and each distinct pair compared once. Taking them in sorted
  // order keeps a pair's score the same whichever of its answers came first.
  const texts = [...new Set(answers)].sort();
  const prepared: unknown[] = [];
  for (const text of texts) {
    prepared.push(comparer.prepare(text, prompt, fields));
    yield text.length;
  }
  const ranks = answers.map((answer) => texts.indexOf(answer));
  const compared = new Array<{ relation?: Relation; score: number } | undefined>(texts.length ** 2);
  const unassessed: number[] = [];
  const conflicts: number[] = [];
  const normalized: number[] = [];
  for (let first = 0; first < ranks.length; first++) {
    for (let second = first + 1; second < ranks.length; second++) {
      const low = Math.min(ranks[first]!, ranks[second]!);
      const high = Math.max(ranks[first]!, ranks[second]!);
      let pair = compared[low * texts.length + high];
      if (!pair) {
        const [a, b] = [prepared[low], prepared[high]];
        const relation = comparer.relate?.(a, b, prepared);
        const score = relation
          ? Number(relation !== 'same')
          : disagreementOf(comparer.similarity(a, b));
        pair = compared[low * texts.length + high] = { relation, score };
        yield texts[low]!.length + texts[high]!.length;
      }
      if (comparer.relate && !pair.relation) unassessed.push(normalized.length);
      if (pair.relation === 'conflicts') conflicts.push(normalized.length);
      normalized.push(pair.score);
    }
  }
  return comparer.relate ? { method, normalized, unassessed, conflicts } : { method, normalized };
}

export function scorePairs(
  method: LocalMethodId,
  answers: readonly string[],
  prompt: string,
  fields?: FieldRules,
): PairScores {
  const steps = scoringSteps(method, answers, prompt, fields);
  let step = steps.next();
  while (!step.done) step = steps.next();
  return step.value;
}

/** Counts the pairs that were compared by wording alone, although their meaning was sought. */
export function countUnassessed({ unassessed, byWording = 0 }: PairScores): number {
  return unassessed?.length ?? byWording;
}

/** Reads back what `answer` or `meaning` found for each pair. An unassessed pair has no relation. */
export function relationsOf(pairs: PairScores): (Relation | undefined)[] {
  const [unassessed, conflicts] = [new Set(pairs.unassessed), new Set(pairs.conflicts)];
  return pairs.normalized.map((score, place) => {
    if (unassessed.has(place)) return undefined;
    if (conflicts.has(place)) return 'conflicts';
    return score === 0 ? 'same' : 'differs';
  });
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
