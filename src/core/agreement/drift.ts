import { BANDS } from '../episodes/bands';
import { seededRandom } from '../random';
import { unassessedMatrix } from './groups';
import { asMatrix, type PairScores } from './pairs';

const PERMUTATIONS = 1999;
const SEED = 1;
const ROUNDING = 1e-9;

export interface Drift {
  /** Mean disagreement across the two runs less the mean within them, from 0 to 1. */
  value: number;
  /** How often dealing the same answers out at random gives as much. */
  p: number;
  /** The share of the new answers that were found to disagree with most of the baseline's. */
  departed: number;
  /** The share of the pairs across the two runs that were compared by wording alone. */
  unassessed?: number;
  /** The most that `value` could be, whatever the unassessed pairs mean. Those within a run count too. */
  atMost?: number;
  /** Whether the meaning model compared the runs. Such a drift cannot be worked out again at once. */
  byMeaning?: boolean;
}

type Matrix = (number | null)[][];

const asShare = (excess: number): number => Math.max(0, Number(excess.toFixed(6)));

/** The first `split` of `order` are one run, and the rest the other. */
function excessAcross(matrix: Matrix, order: number[], split: number): number {
  let [across, within] = [0, 0];
  for (let first = 0; first < order.length; first++) {
    const row = matrix[order[first]!]!;
    for (let second = first + 1; second < order.length; second++) {
      if (first < split && second >= split) across += row[order[second]!]!;
      else within += row[order[second]!]!;
    }
  }
  const acrossPairs = split * (order.length - split);
  const withinPairs = (order.length * (order.length - 1)) / 2 - acrossPairs;
  return across / acrossPairs - within / Math.max(1, withinPairs);
}

/** `pairs` scores the `split` answers of the baseline, followed by the `count` of the new run. */
export function driftOf(pairs: PairScores, split: number, count: number): Drift {
  const matrix = asMatrix(pairs, split + count);
  const doubts = unassessedMatrix(pairs, split + count);
  const order = matrix.map((_, index) => index);
  const atWorst = matrix.map((row, one) =>
    row.map((score, other) =>
      doubts[one]![other] ? Number(one < split !== other < split) : score,
    ),
  );
  const most = excessAcross(atWorst, order, split);
  const observed = excessAcross(matrix, order, split);

  const random = seededRandom(SEED);
  let asLarge = 0;
  for (let round = 0; round < PERMUTATIONS; round++) {
    for (let index = 0; index < split; index++) {
      const other = index + Math.floor(random() * (order.length - index));
      [order[index], order[other]] = [order[other]!, order[index]!];
    }
    if (excessAcross(matrix, order, split) >= observed - ROUNDING) asLarge++;
  }

  const across = <Cell>(rows: Cell[][]): Cell[][] =>
    rows.slice(split).map((row) => row.slice(0, split));
  const unassessed = across(doubts);
  const departs = (row: Matrix[number], answer: number): boolean =>
    row.reduce<number>((sum, score, other) => sum + (unassessed[answer]![other] ? 0 : score!), 0) >
    split / 2;
  return {
    value: asShare(observed),
    p: (asLarge + 1) / (PERMUTATIONS + 1),
    // Answers that are merely as varied as the baseline's own have not left it.
    departed: observed > BANDS[0].upTo ? across(matrix).filter(departs).length / count : 0,
    unassessed: unassessed.flat().filter(Boolean).length / (split * count),
    atMost: asShare(most),
  };
}
