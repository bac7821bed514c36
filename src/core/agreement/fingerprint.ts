import type { LocalMethod } from './method';

interface Counts {
  counts: Map<string, number>;
  norm: number;
}

export const fingerprint: LocalMethod<Counts> = {
  label: 'Character mix',
  summary: 'How alike two answers are in how often each character occurs.',
  aspect: 'their mix of characters',
  caveat:
    'Character mix measures wording, not meaning: long answers in one language nearly always count as alike.',
  prepare(answer) {
    const counts = new Map<string, number>();
    for (const point of answer.toLowerCase()) counts.set(point, (counts.get(point) ?? 0) + 1);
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
