/** Reads records by the fields that the user pointed at. */
import { isJsonMap } from '../../json';
import { formatCount, formatSome, plural } from '../../text';
import { loggedAnswerOf, type AnswerValues } from '../answers/answer-values';
import { answerColumnsOf, type AnswerColumns } from '../answers/headings';
import { parsePath } from '../readers/json-path';
import { quotePath, Refusal } from '../refusal';
import type { Collector } from '../table/collector';
import { keyOf, SERIES_HEADINGS, TIME_HEADINGS } from '../table/headings';
import { objectWriter } from '../table/object-rows';
import { asText } from '../tools/call-parts';
import { fieldReader, fieldsOfAll, isEmpty, type Field } from './fields';
import { ANSWER_ROLES, ROLES, rolesIn, type Pointers, type Role } from './roles';

const RECORDS_KEPT = 50;
const FIELDS_NAMED = 30;
const STATUS_NAME = /(status|level|state|outcome|code)$/i;
const SUCCESS_NAME = /^(is_?)?(ok|success|successful|succeeded)$/i;

type Values = Partial<Record<Role, unknown>>;

/** Names as many fields as a sentence can hold: those near `wanted` first, then the outermost. */
export function nameFields(fields: readonly Field[], wanted: string = ''): string {
  const [first = '\0'] = parsePath(wanted);
  const distance = ({ path, depth }: Field): number =>
    depth - (depth < 3 && path.startsWith(first) ? 3 : 0);
  const sorted = fields.toSorted((a, b) => distance(a) - distance(b));
  return formatSome(
    sorted.map(({ path }) => quotePath(path)),
    FIELDS_NAMED,
  );
}

export function checkPointers(pointers: Pointers): void {
  const role = ANSWER_ROLES.find((each) => pointers[each] !== undefined);
  if (role && pointers.valueField !== undefined) {
    throw new Refusal(
      `A record is read as an answer or as a value, not both. Leave out the value or the ${ROLES[role]}.`,
      'valueField',
    );
  }
  if (role && pointers.answerField === undefined)
    throw new Refusal(`Point at the answer as well as the ${ROLES[role]}.`, 'answerField');
}

/** The name of the field tells whether it holds an error, a status or a sign of success. */
function failureMark(path: string, mark: unknown): Pick<AnswerValues, 'error' | 'status'> {
  const name = parsePath(path).at(-1) ?? '';
  const word = typeof mark === 'object' ? '' : asText(mark);
  if (SUCCESS_NAME.test(name)) return { error: /^(false|no|0)$/i.test(word) };
  return STATUS_NAME.test(name) && !/^fail/i.test(word) ? { status: mark } : { error: mark };
}

export class PointedRecords {
  /** The format's name for records that are read in this way. */
  readonly label: string;
  private readonly pointers: Pointers;
  private readonly readers: { role: Role; read: (record: unknown) => unknown }[];
  private readonly matched = new Set<Role>();
  /** The first records are kept, to say what exists if a path matches nothing. */
  private readonly first: unknown[] = [];
  private usual?: { layout: string; columns: AnswerColumns };
  private count = 0;
  private failed = 0;
  private readonly writeEpisode: ReturnType<typeof objectWriter>;

  constructor(private readonly collector: Collector) {
    const pointers = (this.pointers = collector.pass.choices);
    const { answerField, valueField } = pointers;
    const kind =
      answerField !== undefined ? 'answers' : valueField !== undefined ? 'values' : 'episodes';
    this.label = `${kind}, by the chosen fields`;
    this.readers = rolesIn(pointers).map((role) => ({ role, read: fieldReader(pointers[role]!) }));
    this.writeEpisode = objectWriter(collector.episodes);
    if (valueField !== undefined) collector.pass.lateFacts.numericColumns.add('value');
  }

  take(record: unknown): void {
    if (this.count++ < RECORDS_KEPT) this.first.push(record);
    const values: Values = {};
    for (const { role, read } of this.readers) {
      values[role] = read(record);
      if (values[role] !== undefined) this.matched.add(role);
    }
    if (this.pointers.answerField === undefined) this.addEpisode(record, values);
    else this.addAnswer(record, values);
  }

  /** Runs after the last record. It refuses a path that matched nothing. */
  end(): void {
    const { pass } = this.collector;
    for (const { role } of this.readers) {
      if (this.count === 0 || this.matched.has(role)) continue;
      const path = this.pointers[role]!;
      const fields = nameFields(fieldsOfAll(this.first), path);
      const absent = `No record has ${quotePath(path)}`;
      const existing = fields ? `The fields are ${fields}.` : 'The records have no fields.';
      // Many logs write an error only where there is one, and a good day must not stop a check.
      if (role !== 'errorField') throw new Refusal(`${absent}. ${existing}`, role);
      pass.warn(`${absent}, so it marks no call as failed. ${existing}`, role);
    }
    if (this.failed > 0) {
      pass.guess(
        this.pointers.errorField === undefined ? 'answerField' : 'errorField',
        `Failed calls were found in ${formatCount(this.failed)} of ${plural(this.count, 'record')}`,
      );
    }
  }

  /** Warns of a record that lacks a field which was pointed at, and says what becomes of it. */
  private noteLack(role: Role, values: Values, result: string): void {
    const path = this.pointers[role];
    if (path === undefined || !isEmpty(values[role])) return;
    const doubt = `there is nothing at ${quotePath(path)}, so ${result}`;
    this.collector.pass.doubtRow(`${role} ${result}`, doubt);
  }

  private noteLackOfLabels(values: Values): void {
    this.noteLack('modelField', values, 'the record joins the series "default"');
    this.noteLack('timeField', values, 'the record has no time');
  }

  /** A cached or a cut reply is told by its usual heading, since it would pass for a steady one. */
  private notesIn(record: unknown): Pick<AnswerValues, 'cached' | 'finishReason'> {
    if (!isJsonMap(record)) return {};
    const keys = Object.keys(record);
    const layout = keys.join();
    if (this.usual?.layout !== layout) this.usual = { layout, columns: answerColumnsOf(keys) };
    const { cached = -1, finishReason = -1 } = this.usual.columns;
    const values = Object.values(record);
    return { cached: values[cached], finishReason: values[finishReason] };
  }

  private addAnswer(record: unknown, values: Values): void {
    const { pass, answers } = this.collector;
    const { promptField, errorField } = this.pointers;
    const answer = loggedAnswerOf(
      {
        prompt: values.promptField,
        answer: values.answerField,
        model: values.modelField,
        time: values.timeField,
        expected: values.expectedField,
        ...this.notesIn(record),
        ...(errorField !== undefined && failureMark(errorField, values.errorField)),
      },
      pass,
    );
    if (typeof answer === 'string') return pass.badRow(answer);
    if (answer.replies.some(({ failure }) => failure !== undefined)) this.failed++;
    else if (
      promptField !== undefined &&
      isEmpty(values.promptField) &&
      isEmpty(values.answerField)
    )
      return this.noteLack(
        'answerField',
        values,
        'the record, which has no prompt either, was left out',
      );
    else this.noteLack('answerField', values, 'the call counts as failed');
    this.noteLack('promptField', values, 'the answer is an episode by itself');
    this.noteLack('expectedField', values, 'the record gives no expected answer');
    this.noteLackOfLabels(values);
    answers.add(answer);
  }

  private addEpisode(record: unknown, values: Values): void {
    const { valueField, modelField, timeField } = this.pointers;
    this.noteLack('valueField', values, 'the episode is a gap');
    this.noteLackOfLabels(values);
    const row =
      valueField === undefined ? this.otherFields(record) : { value: values.valueField ?? null };
    if (timeField !== undefined) row.time = values.timeField ?? null;
    if (modelField !== undefined) row.series = values.modelField ?? null;
    this.writeEpisode(row);
  }

  /** With only a time or a model pointed at, the rest of a record is read as any episode is. */
  private otherFields(record: unknown): Record<string, unknown> {
    const { modelField, timeField } = this.pointers;
    const isReplaced = (key: string): boolean =>
      (timeField !== undefined && (key === timeField || TIME_HEADINGS.includes(keyOf(key)))) ||
      (modelField !== undefined && (key === modelField || SERIES_HEADINGS.includes(keyOf(key))));
    const entries = isJsonMap(record) ? Object.entries(record) : [];
    return Object.fromEntries(entries.filter(([key]) => !isReplaced(key)));
  }
}
