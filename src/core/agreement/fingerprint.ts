import type { LocalMethod } from './method';

interface WordCounts {
  /** How often each code point occurs. */
  counts: Map<number, number>;
  norm: number;
}

const ASCII = 128;
const LAST_SINGLE_UNIT = 0xffff;

function countsIn(text: string): WordCounts['counts'] {
  const counts = new Map<number, number>();
  // Most text is ASCII, and an array counts it many times faster than a map.
  const ascii = new Int32Array(ASCII);
  for (let at = 0; at < text.length; at++) {
    const point = text.codePointAt(at)!;
    if (point < ASCII) ascii[point]!++;
    else counts.set(point, (counts.get(point) ?? 0) + 1);
    if (point > LAST_SINGLE_UNIT) at++;
  }
  ascii.forEach((count, point) => count > 0 && counts.set(point, count));
  return counts;
}

export const fingerprint: LocalMethod<WordCounts> = {
  needs: 'nothing',
  label: 'Character mix',
  summary: 'How alike two answers are in how often each character occurs.',
  aspect: 'their mix of characters',
  caveat:
    'Character mix measures wording, not meaning: long answers in one language nearly always count as alike.',
  prepare(answer) {
    const counts = countsIn(answer.toLowerCase());
    let squares = 0;
    for (const count of counts.values()) squares += count * count;
    return { counts, norm: Math.sqrt(squares) };
  },
  similarity(a, b) {
    if (a.norm === 0 || b.norm === 0) return a.norm === b.norm ? 1 : 0;
    let product = 0;
    for (const [point, count] of a.counts) product += count * (b.counts.get(point) ?? 0);
    // Rounding can carry the cosine of equal counts just past 1.
    return Math.min(1, product / (a.norm * b.norm));
  },
};
