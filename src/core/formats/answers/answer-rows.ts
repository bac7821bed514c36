import type { Episodes } from '../../episodes/columns';
import { isJsonMap } from '../../json';
import { formatList, formatSome } from '../../text';
import { isMissing, NumberReader } from '../cells/numbers';
import type { TimeReader } from '../cells/times';
import { checkLimit } from '../limits';
import { ReadAgain, type Pass } from '../pass';
import { quote, Refusal } from '../refusal';
import { describeBadCell } from '../table/columns';
import {
  fieldOfHeading,
  keyOf,
  SERIES_HEADINGS,
  splitZone,
  TIME_HEADINGS,
} from '../table/headings';
import { DEFAULT_SERIES, joinTime, Table, type RowWriter } from '../table/table';
import { callsIn, loggedAnswerOf } from './answer-values';
import type { AnswerGrouping } from './grouping';
import {
  answerColumnsOf,
  bareKey,
  hasScores,
  isAnswerHeading,
  isSettingHeading,
  namesAnswers,
  rivalsOfAnswer,
  type AnswerColumns,
} from './headings';

const NUMBER = /^\s*[$€£¥]?[-+−]?\.?\d[\d.,' ]*(e[-+]?\d+)?%?\s*$/i;
const AMOUNT = /^\s*\d[\d.,]* ?[a-z/]{1,6}\s*$/i;
// These columns number or name the rows, so their mean would say nothing.
const COUNTER =
  /^(|unnamed:_\d+|(.*_)?(id|idx|index|row)|order|#|[ikn]|episode|epoch|seed|(rep|repeat|repetition|trial|trail|sample|attempt|iteration)(_?(no|num|number))?)$/;
const ABOUT_THE_CALL = /^(meta|metadata|config|params|parameters|settings|request)$/;

function isNumber(cell: unknown): boolean {
  return typeof cell === 'string'
    ? cell.length < 40 && NUMBER.test(cell)
    : typeof cell === 'number';
}

/** A count may have a unit, or stand in an object such as `{"tokens": 12}`. */
function isAmount(cell: unknown): boolean {
  if (!isJsonMap(cell)) return isNumber(cell) || (typeof cell === 'string' && AMOUNT.test(cell));
  return Object.values(cell).every(isNumber) && Object.keys(cell).some((key) => /token/i.test(key));
}

function isText(cell: unknown): boolean {
  return !isNumber(cell) && typeof cell !== 'boolean' && !isMissing(cell);
}

/** Returns the model that an object such as `metadata` names, so that two are not scored as one. */
function modelAmong(cells: unknown[]): unknown {
  return cells
    .filter(isJsonMap)
    .map(({ model, model_name }) => model ?? model_name)
    .find((name) => typeof name === 'string');
}

/** Makes the test of a row: 1 if it holds an answer, -1 if it does not, and 0 if it cannot tell. */
function evidenceIn(
  headings: readonly string[],
  { prompt, id, answer = -1, error, status, toolCalls }: AnswerColumns,
): (cells: unknown[]) => number {
  const keys = headings.map(bareKey);
  const input = keys[answer] === 'output' ? keys.indexOf('input') : -1;
  if (answer < 0)
    return () =>
      (prompt ?? id) !== undefined && (error ?? status ?? toolCalls) !== undefined ? 0 : -1;
  return (cells) => {
    if (input >= 0 && isAmount(cells[input]) && isAmount(cells[answer])) return -1;
    if (prompt !== undefined) {
      if (isNumber(cells[prompt])) return -1;
      return Number(isText(cells[prompt]) || isText(cells[answer]));
    }
    if (isMissing(cells[answer])) return 0;
    // Any table may have an `id`, so beside that only text is taken for an answer.
    return isText(cells[answer]) || (id !== undefined && keys[id] !== 'id') ? 1 : -1;
  };
}

/** Puts a prompt together from its columns, unless the first of them holds the others already. */
function promptIn(cells: unknown[], parts: readonly number[]): unknown {
  if (parts.length === 1) return cells[parts[0]!];
  const [first, ...others] = parts.map((index) => cells[index]).filter((cell) => !isMissing(cell));
  if (typeof first === 'object') return first;
  return others.reduce<unknown>((whole, part) => {
    const text = typeof part === 'string' ? part : JSON.stringify(part);
    return String(whole).includes(text) ? whole : `${String(whole)}\n\n${text}`;
  }, first);
}

/**
 * Watches the rows that any reader gives as episodes, for a prompt with an answer. The same headings
 * can stand over token counts, so the rows are answers only if most of them look it. The first such
 * row starts the import over with that assumption, and the count at the end confirms or undoes it.
 */
export class AnswerRows {
  private evidence = 0;
  private hasStrayRows = false;
  private readonly answerKeys = new Set<string>();
  /** The other columns, which are read as in any table. */
  private readonly measures: Table;
  private readonly latencies: NumberReader[] = [];

  constructor(
    private readonly pass: Pass,
    private readonly grouping: AnswerGrouping,
    private readonly times: TimeReader,
  ) {
    this.measures = new Table(pass, times);
    this.measures.isAside = true;
  }

  private get isReading(): boolean {
    const { answerRows } = this.pass.lateFacts;
    return answerRows === 'assumed' || answerRows === 'confirmed';
  }

  /** `asEpisodes` makes the writer for rows that are no answers. */
  writerFor(headings: readonly string[], asEpisodes: () => RowWriter): RowWriter {
    if (this.isReading)
      return hasScores(headings) ? this.startOver('no') : this.answerWriter(headings);
    if (this.pass.lateFacts.answerRows === 'no' || !namesAnswers(headings)) return asEpisodes();
    const evidenceOf = evidenceIn(headings, answerColumnsOf(headings));
    let write: RowWriter | undefined;
    return (cells, series) =>
      evidenceOf(cells) > 0 ? this.startOver('assumed') : (write ??= asEpisodes())(cells, series);
  }

  /** Adds to the name of a format, such as "CSV", unless that names a shape already. */
  describe(format: string): string {
    return this.isReading && !format.includes(':') ? `${format}: one answer a row` : format;
  }

  /** Runs after the last row, and returns the numbers of the other columns. */
  finish(): Episodes | undefined {
    if (this.pass.lateFacts.answerRows === 'assumed') {
      if (this.evidence < 0) this.startOver('no');
      if (this.hasStrayRows) this.startOver('confirmed');
    }
    NumberReader.settle(this.latencies);
    return this.measures.finish()[0]?.episodes;
  }

  private startOver(answerRows: Pass['lateFacts']['answerRows']): never {
    this.pass.lateFacts.answerRows = answerRows;
    throw new ReadAgain();
  }

  /**
   * Beside `response`, `answer` is the expected one and `output` may be a count. They stay so in a
   * JSON row that lacks its `response`, where they would otherwise pass for what the model said.
   */
  private columnsOf(headings: readonly string[]): AnswerColumns {
    const { notAnswers } = this.pass.lateFacts;
    const columns = answerColumnsOf(headings, notAnswers);
    if (columns.answer === undefined) return columns;
    const rivals = rivalsOfAnswer(headings);
    if (rivals.length > 1 && rivals.includes(headings[columns.answer]!)) {
      throw new Refusal(
        `Each of ${formatSome(rivals.map(quote), 4)} may hold the model's answer. Say which to read.`,
        'answerField',
      );
    }
    const key = bareKey(headings[columns.answer]!);
    this.answerKeys.add(key);
    for (const other of headings.filter(isAnswerHeading).map(bareKey))
      if (other !== key) notAnswers.add(other);
    if ([...notAnswers].some((other) => this.answerKeys.has(other))) throw new ReadAgain();
    if (columns.expected !== undefined && isAnswerHeading(headings[columns.expected]!)) {
      const [expected, answer] = [columns.expected, columns.answer].map((at) =>
        quote(headings[at]),
      );
      this.pass.warn(`Read ${answer} as the model's answer, and ${expected} as the expected one.`);
    }
    return columns;
  }

  private answerWriter(headings: readonly string[]): RowWriter {
    const { pass, measures } = this;
    checkLimit('columns', headings.length);
    const columns = this.columnsOf(headings);
    const evidenceOf = evidenceIn(headings, columns);
    if ((columns.prompt ?? columns.id ?? columns.answer ?? columns.error) === undefined) {
      return () => {
        this.evidence--;
        this.hasStrayRows = true;
        if (pass.lateFacts.answerRows === 'confirmed')
          pass.badRow('there is neither a prompt nor an answer, as the other rows have');
      };
    }
    const keys = headings.map(keyOf);
    // Where `output` is not the answer, it counts tokens, and so does `input`.
    const hasCounts = keys.includes('output') && keys[columns.answer ?? -1] !== 'output';
    const parts = columns.promptParts.filter(
      (index, rank) => rank === 0 || !hasCounts || keys[index] !== 'input',
    );
    const date = keys[columns.time ?? -1] === 'time' ? keys.indexOf('date') : -1;
    const used = [...Object.values({ ...columns, promptParts: date, toolCalls: -1 }), ...parts];
    const others = this.measuredAmong(headings, used);
    const settings = others.filter((index) => isSettingHeading(headings[index]!));
    const holders = others.filter((index) => ABOUT_THE_CALL.test(keys[index]!));
    const isLevel = keys[columns.status ?? -1] === 'level';
    const writeMeasures = measures.writerFor(others.map((index) => headings[index]!));
    const inZone = this.zoneReader(headings[columns.time ?? -1] ?? '');
    const readLatency = this.latencyReader(headings, columns);

    return (cells, series) => {
      const at = (index: number | undefined): unknown =>
        index === undefined ? undefined : cells[index];
      this.evidence += evidenceOf(cells);
      const latencyMs = readLatency(cells);
      if (typeof latencyMs === 'string') return pass.badRow(latencyMs);
      const prompt = promptIn(cells, parts);
      const answer = loggedAnswerOf(
        {
          prompt,
          system: at(columns.system),
          // An id often numbers the rows, so it tells questions apart only where no prompt does.
          id: (prompt ?? '') === '' ? at(columns.id) : undefined,
          answer: at(columns.answer),
          toolCalls: at(columns.toolCalls),
          expected: at(columns.expected),
          model:
            at(columns.model) ??
            (series === DEFAULT_SERIES ? undefined : series) ??
            modelAmong(holders.map(at)),
          time: inZone(date < 0 ? at(columns.time) : joinTime(cells[date], at(columns.time))),
          run: at(columns.run),
          error: at(columns.error),
          // A `level` of 400 is a difficulty, and no HTTP status.
          status: isLevel && isNumber(at(columns.status)) ? undefined : at(columns.status),
          finishReason: at(columns.finishReason),
          cached: at(columns.cached),
          latencyMs,
          settings:
            settings.length > 0
              ? Object.fromEntries(settings.map((index) => [headings[index]!, cells[index]]))
              : undefined,
        },
        pass,
      );
      if (typeof answer === 'string') return pass.badRow(answer);
      if (others.length === 0) return this.grouping.add(answer);
      const row = measures.length;
      writeMeasures(
        others.map((index) =>
          index === columns.toolCalls && callsIn(cells[index]) ? null : cells[index],
        ),
      );
      if (measures.length > row) this.grouping.add(answer, row);
    };
  }

  /** Returns the positions of the columns that may be metrics, and warns of those that cannot. */
  private measuredAmong(headings: readonly string[], used: readonly unknown[]): number[] {
    const leftOut: string[] = [];
    const measured = [...headings.keys()].filter((index) => {
      const heading = headings[index]!;
      const key = keyOf(heading.replace(/(?<=[a-z])(?=[A-Z])/g, ' '));
      if (used.includes(index) || COUNTER.test(key)) return false;
      const isOwn = [key, keyOf(heading)].some(
        (each) => fieldOfHeading(each) ?? [...SERIES_HEADINGS, ...TIME_HEADINGS].includes(each),
      );
      if (isOwn) leftOut.push(quote(heading));
      return !isOwn;
    });
    if (leftOut.length > 0)
      this.pass.warn(`Left out ${formatList(leftOut)}: other columns give that already.`);
    return measured;
  }

  /** Gives times the zone that their heading names, as `Time (Europe/Paris)` does. */
  private zoneReader(heading: string): (cell: unknown) => unknown {
    const { zone } = splitZone(heading);
    if (!zone) return (cell) => cell;
    const read = this.times.readerIn(zone, heading);
    return (cell) => {
      const time = read(cell);
      return Number.isFinite(time) ? new Date(time).toISOString() : cell;
    };
  }

  /** Only a heading that names its unit is the latency. A bare `latency` stays a metric. */
  private latencyReader(
    headings: readonly string[],
    { milliseconds, seconds }: AnswerColumns,
  ): (cells: unknown[]) => number | string {
    const index = milliseconds ?? seconds;
    if (index === undefined) return () => NaN;
    const heading = headings[index]!;
    const numbers = new NumberReader(this.pass, heading);
    this.latencies.push(numbers);
    return (cells) => {
      const cell = cells[index];
      const value = numbers.read(typeof cell === 'string' ? cell.replace(/ ?m?s$/, '') : cell);
      if (value === undefined) return describeBadCell(heading, cell, 'a number');
      return index === seconds ? value * 1000 : value;
    };
  }
}
