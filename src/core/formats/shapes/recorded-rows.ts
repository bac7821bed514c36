import { isChatMessage } from '../../agreement/chat-message';
import { CORRECT } from '../../episodes/fields';
import type { JsonObject } from '../../json';
import { OWN_KINDS } from '../format-names';
import { ANSWER_KEYS, readAnswers, type GivenAnswers } from '../cells/recorded-answers';
import { isRunNotes, NOTES_KEY } from '../cells/run-notes';
import type { Collector } from '../table/collector';
import { fieldOfHeading, keyOf, namesCi } from '../table/headings';
import { objectWriter } from '../table/object-rows';
import { checkLimit } from '../limits';
import { ReadAgain } from '../pass';
import { quote } from '../refusal';
import type { RecordedAnswers } from '../types';
import type { Shape } from './shape';

/** The column that holds each row's position in the input, so that sorting cannot lose it. */
export const INPUT_ROW = 'input_row';

// A string costs this many bytes of memory even when it is empty.
const TEXT_OVERHEAD = 32;

/** A number under `messages` or `fields` is a metric, such as a count. */
function isAnswerEntry(key: string, value: unknown): key is keyof GivenAnswers {
  if (key === 'messages' || key === 'fields') return typeof value !== 'number';
  if (key === NOTES_KEY) return isRunNotes(value);
  return ANSWER_KEYS.some((own) => own === key);
}

/** Where a row has both `prompt` and `Prompt`, the exact spelling wins. */
function givenIn(row: JsonObject): GivenAnswers {
  const given: GivenAnswers = {};
  for (const [heading, value] of Object.entries(row)) {
    const key = keyOf(heading);
    if (isAnswerEntry(key, value) && (heading === key || !(key in given))) given[key] = value;
  }
  return given;
}

function isRecordedRow(row: JsonObject): boolean {
  const { prompt, messages, responses } = givenIn(row);
  const first: unknown = Array.isArray(responses) ? responses[0] : undefined;
  if (typeof first === 'string') return true;
  // A number under `responses` is a metric, such as a count.
  if (typeof responses === 'number' || responses === undefined || responses === null) return false;
  if (prompt !== undefined) return true;
  // An episode that has its own CI may carry the chat that it came from.
  return (Array.isArray(messages) || isChatMessage(first)) && !Object.keys(row).some(namesCi);
}

/** What a part of a row counts towards the limit on the text of recorded answers. */
export function sizeOf(part: unknown): number {
  if (part === undefined) return 0;
  return (typeof part === 'string' ? part : JSON.stringify(part)).length + TEXT_OVERHEAD;
}

export function characterCount({ responses, ...row }: RecordedAnswers): number {
  return [
    row.prompt,
    row.messages,
    row.expected,
    row.fields,
    row.pairs,
    row.rewordings,
    row.details,
    row.origin,
    ...responses,
  ].reduce<number>((sum, part) => sum + sizeOf(part), 0);
}

/** Keeps a row's answers for scoring. Its name, time and metrics are read as in any table. */
function recordedRowWriter({
  pass,
  recorded,
}: Collector): (row: JsonObject, series?: string) => void {
  const write = objectWriter(recorded.table);
  const isKept = ([heading, value]: [string, unknown]): boolean => {
    const key = keyOf(heading);
    if (!fieldOfHeading(key) && key !== CORRECT && key !== INPUT_ROW)
      return !isAnswerEntry(key, value);
    pass.warn(`The column ${quote(heading)} was left out: Waver works it out from the answers.`);
    return false;
  };
  return (row, series) => {
    const answers = readAnswers(givenIn(row), pass);
    if (typeof answers === 'string') return pass.badRow(answers);
    checkLimit('answers', (recorded.size += characterCount(answers)));
    const others = Object.fromEntries(Object.entries(row).filter(isKept));
    others[INPUT_ROW] = recorded.rows.push(answers) - 1;
    write(others, series);
  };
}

/** Once one row has a prompt and its responses, the import starts over and expects them of all. */
export const recordedRows: Shape = {
  label: OWN_KINDS.recordedAnswers,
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
