import { SAME_ANSWER } from './method';
import { asMatrix, countUnassessed, disagreementOf, type PairScores } from './pairs';

const Z_95 = 1.959964;

/** An unscored pair is not known to agree. */
export function agrees(disagreement: number | null): boolean {
  return disagreement !== null && disagreement <= disagreementOf(SAME_ANSWER);
}

/**
 * Tells for each two answers whether they were compared by wording alone. An earlier release only
 * counted such pairs, so in its runs any pair that disagrees may be one.
 */
export function unassessedMatrix(pairs: PairScores, count: number): boolean[][] {
  const places = pairs.unassessed && new Set(pairs.unassessed);
  const marks = pairs.normalized.map((score, place) =>
    Number(places ? places.has(place) : countUnassessed(pairs) > 0 && !agrees(score)),
  );
  return asMatrix({ ...pairs, normalized: marks }, count).map((row) => row.map(Boolean));
}

/**
 * The answers' indexes in groups, largest first. Every two members agree, since agreement is not
 * transitive: "Paris" fits both "Paris is safe" and "Paris is not safe". Like wording
 * does not join two answers whose meaning was not assessed.
 */
export function groupAnswers(pairs: PairScores, count: number): number[][] {
  const unassessed = unassessedMatrix(pairs, count);
  const alike = asMatrix(pairs, count).map((row, one) =>
    row.map((score, other) => agrees(score) && !unassessed[one]![other]),
  );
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

/** Tells for each group whether it may be a larger one in other words. */
export function groupsInDoubt(pairs: PairScores, groups: readonly number[][]): boolean[] {
  const unassessed = unassessedMatrix(pairs, groups.flat().length);
  return groups.map((members, place) =>
    groups
      .slice(0, place)
      .some((larger) => members.some((one) => larger.some((other) => unassessed[one]![other]))),
  );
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
