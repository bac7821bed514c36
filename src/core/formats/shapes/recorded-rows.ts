import { formatCount } from '../../text';
import type { Collector } from '../table/collector';
import { fieldOfHeading, keyOf } from '../table/headings';
import { objectWriter, type JsonObject } from '../table/object-rows';
import { checkLimit } from '../limits';
import { ReadAgain } from '../pass';
import { quote } from '../refusal';
import { describeBadCell } from '../table/columns';
import type { RecordedAnswers } from '../types';
import type { Shape } from './shape';

/** The column that holds each row's position in the input, so that sorting cannot lose it. */
export const INPUT_ROW = 'input_row';
export const CORRECT = 'correct';

// Every pair is compared, so the work grows with the square of this.
const MOST_ANSWERS = 200;
// A string costs this many bytes of memory even when it is empty.
const TEXT_OVERHEAD = 32;
const OWN_KEYS = ['prompt', 'responses', 'expected'];

function entryOf(row: JsonObject, wanted: string): unknown {
  if (wanted in row) return row[wanted];
  return Object.entries(row).find(([key]) => keyOf(key) === wanted)?.[1];
}

function isRecordedRow(row: JsonObject): boolean {
  const responses = entryOf(row, 'responses');
  if (Array.isArray(responses) && typeof responses[0] === 'string') return true;
  // A number under `responses` is a metric, such as a count.
  const isMetric = typeof responses === 'number' || responses === undefined || responses === null;
  return !isMetric && entryOf(row, 'prompt') !== undefined;
}

export function characterCount({ prompt, responses, expected = '' }: RecordedAnswers): number {
  return [prompt, expected, ...responses].reduce(
    (sum, text) => sum + text.length + TEXT_OVERHEAD,
    0,
  );
}

/** Reads a missing value as blank text. A list or an object is not text, and gives undefined. */
function asText(value: unknown): string | undefined {
  if (value === null || value === undefined) return '';
  const isScalar =
    typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean';
  return isScalar ? String(value) : undefined;
}

function problemWith(name: string, value: unknown, expected: string): string {
  return value === undefined
    ? `${name} is missing; expected ${expected}`
    : describeBadCell(name, value, expected);
}

/** Returns the answers of a row, or what is wrong with it. */
function answersIn(row: JsonObject): RecordedAnswers | string {
  const [givenPrompt, given, givenExpected] = OWN_KEYS.map((key) => entryOf(row, key));
  if (!Array.isArray(given)) return problemWith('responses', given, 'a list of answers');
  if (given.length === 0 || given.length > MOST_ANSWERS) {
    return `responses holds ${formatCount(given.length)} answers; expected 1 to ${MOST_ANSWERS}`;
  }
  const responses = given.map(asText);
  if (!responses.every((text) => text !== undefined)) {
    const index = responses.indexOf(undefined);
    return problemWith(`answer ${index + 1} of responses`, given[index], 'text');
  }
  const prompt = givenPrompt === undefined ? undefined : asText(givenPrompt);
  if (prompt === undefined) return problemWith('prompt', givenPrompt, 'the text that was asked');
  const expected = asText(givenExpected);
  if (expected === undefined) {
    return problemWith('expected', givenExpected, 'one answer: text, a number, true or false');
  }
  return expected.trim() ? { prompt, responses, expected } : { prompt, responses };
}

/** Keeps a row's answers for scoring. Its name, time and metrics are read as in any table. */
function recordedRowWriter({
  pass,
  recorded,
}: Collector): (row: JsonObject, series?: string) => void {
  const write = objectWriter(recorded.table);
  const isKept = (heading: string): boolean => {
    const key = keyOf(heading);
    if (!fieldOfHeading(key) && key !== CORRECT && key !== INPUT_ROW)
      return !OWN_KEYS.includes(key);
    pass.warn(`The column ${quote(heading)} was left out: Waver works it out from the answers.`);
    return false;
  };
  return (row, series) => {
    const answers = answersIn(row);
    if (typeof answers === 'string') return pass.badRow(answers);
    checkLimit('answers', (recorded.size += characterCount(answers)));
    const others = Object.entries(row).filter(([heading]) => isKept(heading));
    write({ ...Object.fromEntries(others), [INPUT_ROW]: recorded.rows.push(answers) - 1 }, series);
  };
}

/** Once one row has a prompt and its responses, the import starts over and expects them of all. */
export const recordedRows: Shape = {
  label: 'recorded answers',
  textKeys: ['responses'],
  open({ collector }) {
    const { lateFacts } = collector.pass;
    const write = recordedRowWriter(collector);
    return (row, series) => {
      if (lateFacts.hasAnswers) {
        write(row, series);
        return true;
      }
      if (!isRecordedRow(row)) return false;
      lateFacts.hasAnswers = true;
      throw new ReadAgain();
    };
  },
};
