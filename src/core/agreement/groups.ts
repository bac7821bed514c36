import { SAME_ANSWER } from './method';
import { asMatrix, disagreementOf, type PairScores } from './pairs';

const Z_95 = 1.959964;

/** An unscored pair is not known to agree. */
export function agrees(disagreement: number | null): boolean {
  return disagreement !== null && disagreement <= disagreementOf(SAME_ANSWER);
}

/**
 * The answers' indexes in groups, largest first. Every two members agree, since agreement is not
 * transitive: "Paris" fits both "Paris is safe" and "Paris is not safe".
 */
export function groupAnswers(pairs: PairScores, count: number): number[][] {
  const alike = asMatrix(pairs, count).map((row) => row.map(agrees));
  const groups: number[][] = [];
  let left = alike.map((_, index) => index);
  while (left.length > 0) {
    const group: number[] = [];
    for (let open = left; open.length > 0;) {
      // Taking whichever fits the most others leaves the group the most room to grow.
      const fits = open.map((one) => open.filter((other) => alike[one]![other]).length);
      const next = open[fits.indexOf(Math.max(...fits))]!;
      group.push(next);
      open = open.filter((other) => other !== next && alike[next]![other]);
    }
    groups.push(group.sort((a, b) => a - b));
    left = left.filter((index) => !group.includes(index));
  }
  return groups.sort((a, b) => b.length - a.length || a[0]! - b[0]!);
}

export interface Interval {
  low: number;
  high: number;
}

/** The 95% Wilson score interval of a share. `total` is at least 1. */
export function wilsonInterval(count: number, total: number): Interval {
  const squared = Z_95 ** 2;
  const centre = count + squared / 2;
  const reach = Z_95 * Math.sqrt((count * (total - count)) / total + squared / 4);
  return {
    low: count === 0 ? 0 : (centre - reach) / (total + squared),
    high: count === total ? 1 : (centre + reach) / (total + squared),
  };
}
