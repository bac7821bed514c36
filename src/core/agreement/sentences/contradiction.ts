import { NEGATIONS } from './lexicon';
import type { Sentence } from './statement';
import { sameQuantity, type Quantity } from './units';

interface Details {
  negations: number;
  quantities: Quantity[];
}

/** Sentences by their words, less negations and numbers. Null for a pattern that recurs, as in a list of steps. */
export type SentenceOutline = Map<string, Details | null>;

const FEWEST_WORDS = 3;

export function outlineOf(sentences: Sentence[]): SentenceOutline {
  const outline: SentenceOutline = new Map();
  for (const { words } of sentences) {
    const details: Details = { negations: 0, quantities: [] };
    const keys: string[] = [];
    for (const { key, content, quantity } of words) {
      if (quantity) details.quantities.push(quantity);
      else if (content) keys.push(key);
      else if (NEGATIONS.has(key)) details.negations++;
    }
    const pattern = keys.join(' ');
    if (keys.length >= FEWEST_WORDS) outline.set(pattern, outline.has(pattern) ? null : details);
  }
  return outline;
}

/** Whether both have the same sentence but for a negation or a number. */
export function contradict(a: SentenceOutline, b: SentenceOutline): boolean {
  for (const [pattern, one] of a) {
    const other = b.get(pattern);
    if (!one || !other) continue;
    if (one.negations !== other.negations) return true;
    if (
      one.quantities.length === other.quantities.length &&
      one.quantities.some((quantity, index) => !sameQuantity(quantity, other.quantities[index]!))
    )
      return true;
  }
  return false;
}
