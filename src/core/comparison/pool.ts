/**
 * Reads the answers of both sides to one prompt. Nothing here may depend on which side gave an
 * answer, or shuffling them between the sides would no longer be a fair test.
 */
import { ReadAnswer } from '../agreement/answer';
import { checkExpected, instructionsOf } from '../agreement/correct';
import { TOOLS_FIELD } from '../agreement/data';
import { wordsOfName } from '../agreement/data/roles';
import { groupAnswers, unassessedMatrix, agrees } from '../agreement/groups';
import type { ScoringRequest } from '../agreement/method';
import { asMatrix, type PairScores } from '../agreement/pairs';
import { answerOf } from '../agreement/tool-calls';
import {
  countKey,
  fieldKeysOf,
  FEW_VALUES,
  labelOfAnswer,
  mayBeReworded,
  splitKey,
} from '../change';
import { groupBy } from '../group-by';
import { isJsonMap } from '../json';
import { upperMedian } from '../median';
import type { Expected } from '../probes/expected';
import type { Sample } from '../probes/sample';
import { formatSome, shorten } from '../text';
import type { RowPair } from './pairing';
import type { SideRow } from './types';

export type Score = (request: ScoringRequest) => Promise<PairScores>;

/** One reply. A request that failed says nothing of the model's answers, and makes none. */
export interface PooledAnswer {
  /** The index of its text in the pool's request. A reply without a usable answer has none. */
  text?: number;
  label: string;
  /** The key of the answers that it cannot be told from, as `countKey` makes them. */
  group: string;
  /** What it is counted with when answers are shown, if that is not its group. */
  countedAs?: string;
  /** The keys of the values of its fields. */
  fields: string[];
  right?: boolean;
  /** Whether it is JSON with words or a code fence around it. */
  isWrapped?: boolean;
}

export interface Pool {
  sides: [before: PooledAnswer[], after: PooledAnswer[]];
  expected?: Expected;
  /** Whether most answers of each side could be checked. If not, none has `right`. */
  isGraded: boolean;
  /** The distinct texts, and how they were scored. */
  request: ScoringRequest;
  pairs: PairScores;
  /** The disagreement of two answers, or undefined if only their wording could be compared. */
  distance: (one: PooledAnswer, other: PooledAnswer) => number | undefined;
}

const LABEL_LENGTH = 80;
const UNUSABLE = { empty: 'empty replies', refused: 'refusals', failed: 'endless replies' };

/** These names are of numbers that grow from one run to the next, which is no change. */
const COUNTS_UP =
  /\b(?:id|ids|time|timestamp|date|created|at|seq|sequence|serial|nonce|ref|number|no)$/;

export const isReply = ({ status, runaway }: Sample): boolean => status !== 'failed' || !!runaway;

/**
 * Other wording is no evidence of a change, so a group joins the first larger one from which none
 * of its answers is known to differ. Returns the number of each text's group.
 */
function groupsOf(
  pairs: PairScores,
  counts: readonly number[],
  differ: (one: number, other: number) => boolean,
): number[] {
  const sizeOf = (group: number[]): number => group.reduce((sum, text) => sum + counts[text]!, 0);
  const joined: number[][] = [];
  for (const group of groupAnswers(pairs, counts.length).sort((a, b) => sizeOf(b) - sizeOf(a))) {
    const host = joined.find((one) => !one.some((a) => group.some((b) => differ(a, b))));
    if (!host?.push(...group)) joined.push(group);
  }
  return counts.map((_, text) => joined.findIndex((group) => group.includes(text)));
}

/** A field that always varies would give each answer a count of its own, and hide the rest. */
function labelBySteadyFields(answers: readonly PooledAnswer[]): void {
  const values = groupBy(
    new Set(answers.flatMap(({ fields }) => fields)),
    (key) => splitKey(key)[0],
  );
  const varying = [...values].flatMap(([field, keys]) => (keys.length > FEW_VALUES ? [field] : []));
  for (const answer of varying.length > 0 ? answers : []) {
    const steady = answer.fields.map(splitKey).filter(([field]) => !varying.includes(field));
    if (steady.length === 0) continue;
    const words = steady.map(([field, value]) =>
      field === TOOLS_FIELD ? value : `${field}: ${value}`,
    );
    answer.label =
      answer.countedAs = `${shorten(words.join(', '), LABEL_LENGTH)} (any ${formatSome(varying, 2)})`;
  }
}

/** An amount or a confidence seldom recurs, so it counts by the half in which it lies. */
function halveNumbers(answers: readonly PooledAnswer[]): void {
  const fields = groupBy(answers.flatMap((one) => one.fields).map(splitKey), ([field]) => field);
  for (const [field, entries] of fields) {
    const numbers = entries.map(([, value]) => Number(value));
    const isAmount = numbers.every(Number.isFinite) && !COUNTS_UP.test(wordsOfName(field));
    if (!isAmount || new Set(numbers).size <= FEW_VALUES) continue;
    const middle = upperMedian(numbers)!;
    for (const answer of answers) {
      answer.fields = answer.fields.map((key) => {
        const [own, value] = splitKey(key);
        if (own !== field) return key;
        return countKey(field, Number(value) < middle ? `below ${middle}` : `${middle} or more`);
      });
    }
  }
}

/** One yardstick serves both sides of a prompt, so that an edited expected answer is no change. */
function expectedOf(own: SideRow, [before, after]: RowPair<unknown>): Expected | undefined {
  const isSame = before.prompt.trim() === after.prompt.trim();
  return isSame ? (after.expected ?? before.expected) : own.expected;
}

export async function poolOf(rows: RowPair<unknown>, score: Score): Promise<Pool> {
  const [{ prompt }, after] = rows;
  const fields = after.fields ?? rows[0].fields;
  const tools = rows.flatMap((row) => row.tools ?? []);
  const system = [...new Set(rows.map(instructionsOf))].sort().join('\n');
  const usable = rows.flatMap(({ samples }) => samples.filter(({ status }) => status === 'usable'));
  const given = groupBy(usable.map(answerOf).sort(), (text) => text);
  const texts = [...given.keys()];
  const request = { answers: texts, prompt, fields };
  const pairs = await score(request);
  const [matrix, doubts] = [asMatrix(pairs, texts.length), unassessedMatrix(pairs, texts.length)];
  const readings = texts.map((answer) => new ReadAnswer(answer, prompt, fields));
  const between = (a: number, b: number): number | undefined => {
    if (!doubts[a]![b]) return matrix[a]![b] ?? undefined;
    return mayBeReworded(readings[a]!, readings[b]!) ? undefined : 1;
  };
  const counts = [...given.values()].map(({ length }) => length);
  const groups = groupsOf(pairs, counts, (a, b) => !agrees(between(a, b) ?? 0));
  const readsFields = pairs.unassessed !== undefined;
  const read = readings.map((reading, text): PooledAnswer => {
    return {
      text,
      label: labelOfAnswer(reading, fields),
      group: countKey('', String(groups[text])),
      isWrapped: reading.content.kind === 'json' && !/^\s*[[{].*[\]}]\s*$/s.test(reading.text),
      fields: readsFields ? [...new Set(fieldKeysOf(reading))] : [],
    };
  });

  const sides = rows.map((row) => {
    const expected = expectedOf(row, rows);
    const checks =
      expected && checkExpected(texts, expected, row.prompt, fields, { tools, system });
    return row.samples.filter(isReply).map((sample): PooledAnswer => {
      if (sample.status === 'usable') {
        const text = texts.indexOf(answerOf(sample));
        return { ...read[text]!, right: checks ? checks[text]!.right : undefined };
      }
      const label = UNUSABLE[sample.status];
      return { label, group: countKey('', label), fields: [], right: checks ? false : undefined };
    });
  }) as Pool['sides'];
  labelBySteadyFields(sides.flat());
  halveNumbers(sides.flat());
  const isGraded = sides.every(
    (side) => side.filter(({ right }) => right !== undefined).length * 2 > side.length,
  );
  const wasChecked = rows.every((row) => expectedOf(row, rows) !== undefined);
  for (const answer of isGraded ? [] : sides.flat()) {
    // A reply that cannot be checked is not one that can, however little else is known of it.
    if (wasChecked && answer.right === undefined) answer.group += ' unchecked';
    delete answer.right;
  }
  const distance: Pool['distance'] = (one, other) =>
    one.text === undefined || other.text === undefined
      ? Number(one.group !== other.group)
      : between(one.text, other.text);
  return { sides, expected: expectedOf(after, rows), isGraded, request, pairs, distance };
}

/**
 * Lists what an answer can share with others. Right answers to a text are all one, while an expected
 * object leaves its other fields free to change.
 */
export function traitsOf({ group, fields, right }: PooledAnswer, { expected }: Pool): string[] {
  return right && !isJsonMap(expected) ? fields : [group, ...fields];
}
