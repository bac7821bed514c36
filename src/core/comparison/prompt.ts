/** Says what became of one prompt's answers. */
import { tallyClaims } from '../agreement/claims';
import { TOOLS_FIELD } from '../agreement/data';
import { splitKey } from '../change';
import { groupBy } from '../group-by';
import { formatPercent, shorten } from '../text';
import type { Pool, PooledAnswer } from './pool';
import type { AnswerCount } from './types';

/** An answer that is longer than this is told by the claim that moved, if one did. */
const SHORT_ANSWER = 120;
const CLAIM_LENGTH = 160;

function commonest<Item>(items: readonly Item[], keyOf: (item: Item) => string): Item[][] {
  return [...groupBy(items, keyOf).values()].sort((a, b) => b.length - a.length);
}

const labelOf = (answers: readonly PooledAnswer[]): string =>
  commonest(answers, ({ label }) => label)[0]![0]!.label;

export function answerCounts({ distance }: Pool, side: readonly PooledAnswer[]): AnswerCount[] {
  return commonest(side, ({ group, countedAs = group, right }) => `${right}${countedAs}`).map(
    (same) => {
      const [first] = same as [PooledAnswer];
      const isLoose =
        !first.countedAs && same.some((other) => distance(first, other) === undefined);
      const label = labelOf(same);
      return {
        label: isLoose ? `such as “${label}”` : label,
        count: same.length,
        right: first.right,
      };
    },
  );
}

interface Move {
  name: string;
  shares: number[];
  /** A field or a claim says more than a whole answer, and weighs more. */
  weight: number;
}

function moveOf(
  { sides }: Pool,
  name: string,
  weight: number,
  holds: (one: PooledAnswer) => boolean,
): Move {
  return { name, weight, shares: sides.map((side) => side.filter(holds).length / side.length) };
}

/** Lists the values and the answers that at least `least` replies have. */
function recurringMoves(pool: Pool, least: number): Move[] {
  // A group may hold a right answer and wrong prose that cannot be told from it, which the counts part.
  const wholeOf = ({ group, right }: PooledAnswer): string => group + (right ? ' right' : '');
  const held = pool.sides
    .flat()
    .flatMap((one) => [wholeOf(one), ...one.fields].map((key) => ({ key, one })));
  const expected = JSON.stringify(pool.expected ?? '');
  return [...groupBy(held, ({ key }) => key)]
    .filter(([, holders]) => holders.length >= least)
    .map(([key, holders]) => {
      const [field, value] = splitKey(key);
      const own = new Set(holders.map(({ one }) => one));
      const label = labelOf([...own]);
      const whole = holders[0]!.one.text === undefined ? label : `“${label}”`;
      const name =
        field === '' ? whole : field === TOOLS_FIELD ? `calls of ${value}` : `${field}: ${value}`;
      // A field that was expected explains more than one that moved beside it.
      const decides = field !== '' && expected.includes(`"${field.split('.').at(-1)}":`);
      return moveOf(pool, name, (field === '' ? 1 : 1.2) * (decides ? 3 : 1), (one) =>
        own.has(one),
      );
    });
}

function claimMoves(pool: Pool): Move[] {
  const { request, pairs } = pool;
  if (request.answers.every(({ length }) => length <= SHORT_ANSWER)) return [];
  return tallyClaims(request, pairs)
    .filter(({ conflictsWith }) => conflictsWith.length > 0)
    .map(({ text, answers }) =>
      moveOf(pool, `“${shorten(text, CLAIM_LENGTH)}”`, 1.2, (one) =>
        answers.includes(one.text ?? -1),
      ),
    );
}

/** Returns the field, claim or answer that moved most. What came says more than what went. */
export function movementIn(pool: Pool): string | undefined {
  const interestOf = ({ shares: [from, to], weight }: Move): number =>
    Math.abs(to! - from!) * weight * (to! > from! ? 1.3 : 1);
  // The counts already show a lone answer, and "from 0% to 100%" would make too much of it.
  if (pool.sides.some(({ length }) => length === 1)) return undefined;
  const [best] = [...recurringMoves(pool, 2), ...claimMoves(pool)].sort(
    (a, b) => interestOf(b) - interestOf(a),
  );
  if (!best || interestOf(best) === 0) return undefined;
  const [from, to] = best.shares as [number, number];
  return `${best.name} ${to > from ? 'rose' : 'fell'} from ${formatPercent(from, 0)} to ${formatPercent(to, 0)}`;
}

/** Whether most pairs of a before and an after could be compared by their wording alone. */
export function restsOnWording({ sides: [before, after], distance }: Pool): boolean {
  const pairs = before.flatMap((one) => after.map((other) => distance(one, other)));
  return pairs.filter((pair) => pair === undefined).length * 2 > pairs.length;
}

/**
 * Whether the sides have nothing in common, or one always does what the other never does. That is
 * never called the same, even where the samples are too few to call it a change.
 */
export function isApart(pool: Pool): boolean {
  const { sides, isGraded } = pool;
  const [before, after] = sides.map((side) => new Set(side.flatMap(({ right }) => right ?? [])));
  if (isGraded) return ![...before!].some((right) => after!.has(right));
  const moves = recurringMoves(pool, 1).map(({ shares }) => shares);
  return (
    moves.every((shares) => shares.includes(0)) ||
    moves.some((shares) => shares.includes(0) && shares.includes(1))
  );
}
