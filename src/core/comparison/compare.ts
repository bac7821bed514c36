/** Takes two sides through pairing, the shuffle test and the figures, to a decision. */
import { expectedInWords } from '../probes/expected';
import {
  changeOf,
  disagreementOf,
  figuresOf,
  hidingOf,
  sharesOf,
  type Share,
  type SharePair,
} from './estimates';
import { DOUBTS, findingOf, notesOf, type Doubt, type Grounds } from './finding';
import { allowForGaps } from './gaps';
import { pairRows, type RowPair } from './pairing';
import { isReply, poolOf, traitsOf, type Pool, type PooledAnswer, type Score } from './pool';
import { answerCounts, isApart, movementIn, restsOnWording } from './prompt';
import { differencesOf } from './settings';
import { ShuffleTest, type Shuffled, type Way } from './shuffle';
import {
  DECISIONS,
  type Comparison,
  type Decision,
  type PromptComparison,
  type Side,
  type SideFigures,
} from './types';

/** A prompt leans if its accuracy moved by this much, or if its other answers have this p. */
const LEANING_GAP = 0.4 - 1e-9;
const LEANING_P = 0.05;

export interface Scoring {
  score: Score;
  /** It is awaited before each prompt, so that a caller can report progress, pause or cancel. */
  pace?: (done: number, total: number) => Promise<void>;
}

/** What is kept of a prompt once its answers have been dealt. */
interface Measured<Address> {
  shown: Omit<PromptComparison<Address>, 'decision'>;
  doubt?: Doubt;
  accuracy?: SharePair;
  /** Whether its expected answer was checked, while the rest of its answers could not be compared. */
  isPartial: boolean;
  /** Whether JSON that mostly came bare now mostly comes within other text. */
  gotWrapped: boolean;
  /** The share of each side that gave what is usual, which stands in for accuracy where nothing is expected. */
  usual?: SharePair;
  disagreement: (Share | undefined)[];
  findMovement: () => string | undefined;
}

/** An answer is usual if it is in the pool's largest group or, where it has fields, has the values that most have. */
function usualShares({ sides }: Pool): SharePair {
  const all = sides.flat();
  const countOf = (key: string): number =>
    all.filter(({ group, fields }) => group === key || fields.includes(key)).length;
  const values = [...new Set(all.flatMap(({ fields }) => fields))].filter(
    (key) => countOf(key) * 2 > all.length,
  );
  const [largest] = [...new Set(all.map(({ group }) => group))].sort(
    (a, b) => countOf(b) - countOf(a) || (a < b ? -1 : 1),
  );
  return sharesOf(
    sides.map((side) =>
      side.map(({ group, fields }) =>
        values.length > 0 ? values.every((key) => fields.includes(key)) : group === largest,
      ),
    ),
  );
}

const isMostlyWrapped = (side: readonly PooledAnswer[]): boolean =>
  side.filter(({ isWrapped }) => isWrapped).length * 2 > side.length;

function measure<Address>(
  rows: RowPair<Address>,
  pool: Pool,
  hasFailed: boolean,
): Measured<Address> {
  const { sides, expected } = pool;
  const isGraded = pool.isGraded && !hasFailed;
  const accuracy = isGraded
    ? sharesOf(sides.map((side) => side.flatMap(({ right }) => right ?? [])))
    : undefined;
  const [before, after] = rows.map(({ samples, address }, side) => ({
    answers: answerCounts(pool, sides[side]!),
    samples: samples.length,
    accuracy: accuracy?.[side]!.value,
    address,
  }));
  let doubt: Doubt | undefined;
  if (hasFailed) doubt = 'failed';
  else if (!isGraded && restsOnWording(pool)) doubt = 'wording';
  else if (isApart(pool)) doubt = 'few';
  return {
    shown: {
      prompt: rows[1].prompt,
      expected: expected && expectedInWords(expected),
      before: before!,
      after: after!,
    },
    doubt,
    accuracy,
    gotWrapped: !isMostlyWrapped(sides[0]) && isMostlyWrapped(sides[1]),
    isPartial: isGraded && restsOnWording(pool),
    usual: isGraded || doubt ? undefined : usualShares(pool),
    disagreement: sides.map((side) => (hasFailed ? undefined : disagreementOf(pool, side))),
    findMovement: () => (hasFailed ? undefined : movementIn(pool)),
  };
}

const gapOf = ({ before, after }: Pick<PromptComparison, 'before' | 'after'>): number =>
  (after.accuracy ?? 0) - (before.accuracy ?? 0);

function judge<Address>(
  { shown, doubt, findMovement }: Measured<Address>,
  { found: [way], p }: Shuffled['prompts'][number],
): PromptComparison<Address> {
  if (way) return { ...shown, decision: way, movement: findMovement() };
  const gap = gapOf(shown);
  let leaning: Way | undefined;
  if (Math.abs(gap) >= LEANING_GAP) leaning = gap < 0 ? 'worse' : 'better';
  else if (p.changed <= LEANING_P || doubt === 'few') leaning = 'changed';
  return {
    ...shown,
    decision: doubt ? 'not assessed' : 'same',
    leaning,
    movement: leaning && findMovement(),
    doubt: doubt && DOUBTS[doubt].own,
  };
}

function worstFirst(a: PromptComparison, b: PromptComparison): number {
  return (
    DECISIONS.indexOf(a.decision) - DECISIONS.indexOf(b.decision) ||
    Number(!a.leaning) - Number(!b.leaning) ||
    gapOf(a) - gapOf(b)
  );
}

/** The same answers always give the same comparison, since the shuffle is seeded. */
export async function compareSides<Address>(
  before: Side<Address>,
  after: Side<Address>,
  { score, pace }: Scoring,
): Promise<Comparison<Address>> {
  const { pairs, unpaired, thinned } = pairRows(before.rows, after.rows);
  const test = new ShuffleTest();
  const measured: Measured<Address>[] = [];
  for (const rows of pairs) {
    await pace?.(measured.length, pairs.length);
    const pool = await poolOf(rows, score);
    const hasFailed = rows.some(
      ({ samples }) => samples.filter(isReply).length * 2 <= samples.length,
    );
    const dealt = pool.sides.map((side) =>
      hasFailed ? [] : side.map((one) => ({ ...one, traits: traitsOf(one, pool) })),
    );
    test.add(dealt);
    measured.push(measure(rows, pool, hasFailed));
  }
  const { found, prompts: tested } = test.finish();
  const prompts = measured.map((one, at) => judge(one, tested[at]!));
  const doubts = measured.flatMap(({ doubt }, at) => (prompts[at]!.doubt ? doubt! : []));
  // Prompts that are too thin to judge alone have still counted towards a difference in the total.
  const gaps = doubts.filter((doubt) => doubt !== 'few' || found.length === 0);
  const isAssessed = pairs.length > 0 && gaps.length * 2 <= pairs.length;
  // A gain must not hide prompts that got other answers.
  const hidesChange = found[0] === 'better' && prompts.some((one) => one.decision === 'changed');
  const way = hidesChange ? 'changed' : (found[0] ?? 'same');
  const decision: Decision = isAssessed ? way : 'not assessed';

  const accuracies = measured.flatMap(({ accuracy }) => (accuracy ? [accuracy] : []));
  const usuals = measured.flatMap(({ usual }) => (usual ? [usual] : []));
  const figures = ({ name }: Side, side: 0 | 1): SideFigures => ({
    name,
    unpaired: unpaired[side],
    ...figuresOf(
      pairs.flatMap((rows) => rows[side].samples),
      accuracies.map((pair) => pair[side]),
      measured.flatMap(({ disagreement }) => disagreement[side] ?? []),
    ),
  });
  const [first] = pairs;
  const asked = (side: 0 | 1): Side['settings'] =>
    pairs.length === 1 ? { Prompt: first![side].prompt.trim() } : {};
  const comparison = {
    decision,
    before: figures(before, 0),
    after: figures(after, 1),
    accuracyChange: changeOf(accuracies),
    hiding: decision === 'same' ? hidingOf(accuracies.length > 0 ? accuracies : usuals) : undefined,
    settings: differencesOf(
      { ...asked(0), ...before.settings },
      { ...asked(1), ...after.settings },
    ),
    prompts: prompts.sort(worstFirst),
  };
  const grounds: Grounds = {
    ...comparison,
    found,
    doubts,
    thinned,
    wrapped: measured.filter(({ gotWrapped }) => gotWrapped).length,
    partial: measured.filter(({ isPartial }) => isPartial).length,
  };
  return allowForGaps(
    { ...comparison, finding: findingOf(grounds), notes: notesOf(grounds) },
    after,
  );
}
