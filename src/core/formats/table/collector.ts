import { sortByTime, valueAt } from '../../episodes/columns';
import { TIME } from '../../episodes/fields';
import { faultCauseOf } from '../../episodes/from-scores';
import { plural } from '../../text';
import { AnswerRows } from '../answers/answer-rows';
import { AnswerGrouping } from '../answers/grouping';
import { ReadAgain, type Pass } from '../pass';
import { EMPTY_INPUT, quote, Refusal } from '../refusal';
import { computeSeries, Scores } from '../scoring/scores';
import { Leftovers } from './leftovers';
import { DEFAULT_SERIES, Table, type RowWriter } from './table';
import { LATEST_TIME, TimeReader } from '../cells/times';
import type { ReadSeries, RecordedAnswers } from '../types';

/** The column of `measured` that holds each row's CI, in steps: no scale applies to it. */
export const MEASURED_CI = 'measured_ci';
/** The column of `measured` that holds the code of a row's fault, if it is one. */
export const MEASURED_FAULT = 'measured_fault';

const TOTAL = /^((grand |sub)?totals?|sum|average|mean):?$/i;

/** Takes text in pieces, and puts what it finds in a collector. */
export interface Reader {
  push: (text: string) => void;
  /** Returns what was recognised, such as "CSV". */
  end: () => string;
}

/** Every reader of tables and flat JSON writes here, so this is where rows of answers branch off. */
class EpisodeTable extends Table {
  constructor(
    pass: Pass,
    times: TimeReader,
    private readonly answerRows: AnswerRows,
  ) {
    super(pass, times);
  }

  override writerFor(headings: readonly string[]): RowWriter {
    return this.answerRows.writerFor(headings, () => super.writerFor(headings));
  }
}

/** Every reader puts what it finds in a collector, which then makes the series. */
export class Collector {
  /** Episodes that keep the values they came with. */
  readonly episodes: Table;
  /** Rows that give a CI, from which Waver computes the other fields. */
  readonly measured: Table;
  /** Rows of answers, which are scored once all are read, and how much text they hold. */
  readonly recorded: { table: Table; rows: RecordedAnswers[]; size: number };
  /** Answers that were logged one a record. They become rows of `recorded`. */
  readonly answers: AnswerGrouping;
  readonly answerRows: AnswerRows;
  /** Whether the format gives its points in another order than that of time, so that is no news. */
  expectsDisorder = false;
  readonly leftovers: Leftovers;
  readonly scores: Scores;
  private readonly times: TimeReader;
  private writeValue?: RowWriter;

  constructor(
    readonly pass: Pass,
    /** Reads text that was found inside the input, and returns its format. */
    readonly readInner: (text: string) => string,
  ) {
    this.times = new TimeReader(pass);
    this.measured = new Table(pass, this.times);
    this.recorded = { table: new Table(pass, this.times), rows: [], size: 0 };
    this.answers = new AnswerGrouping(this, this.times);
    this.answerRows = new AnswerRows(pass, this.answers, this.times);
    this.episodes = new EpisodeTable(pass, this.times, this.answerRows);
    this.scores = new Scores(pass);
    this.leftovers = new Leftovers(pass);
  }

  addNumber(cell: unknown, series: string = DEFAULT_SERIES): void {
    const { as, jsonPath } = this.pass.choices;
    if (as ? as !== 'values' : !jsonPath) return this.scores.add(cell, series);
    if (!this.writeValue) {
      this.pass.lateFacts.numericColumns.add('value');
      this.writeValue = this.episodes.writerFor(['value']);
    }
    this.writeValue([cell], series);
  }

  finish(): ReadSeries[] {
    const { pass } = this;
    this.answers.finish(this.answerRows.finish());
    const tables = [this.episodes, this.measured, this.recorded.table];
    const kinds = [...tables.map(({ length }) => length > 0), !this.scores.isEmpty];
    if (kinds.filter(Boolean).length > 1) {
      throw new Refusal(
        'The input mixes objects with bare values, or episodes with probe results or recorded answers. Import each kind by itself.',
      );
    }
    const series = [
      this.episodes.finish().map((series) => this.sorted(series)),
      this.measured.finish().map((series) => {
        const { name, episodes } = this.sorted(series);
        const computed = computeSeries(pass, name, episodes, (index) => ({
          ci: valueAt(episodes, MEASURED_CI, index),
          fault: faultCauseOf(valueAt(episodes, MEASURED_FAULT, index)),
        }));
        for (const name of [MEASURED_CI, MEASURED_FAULT]) computed.episodes.columns.delete(name);
        return computed;
      }),
      this.recorded.table.finish().map((series) => this.sorted(series)),
      this.scores.finish(),
    ].flat();
    const hasNumbers = series.some(({ episodes }) =>
      [...episodes.columns.keys()].some((name) => name !== TIME),
    );
    if (!hasNumbers && pass.lateFacts.envelope === 'seen') {
      pass.lateFacts.envelope = 'open';
      throw new ReadAgain();
    }
    this.leftovers.judge(series);
    if (!hasNumbers) throw this.nothingFound(series.length > 0);
    this.warnOfTotals(series);
    this.stamp(series.filter(({ episodes }) => !episodes.columns.has(TIME)));
    this.times.settle();
    if (pass.skippedRows > 0) {
      const { skippedRows, firstSkipped, alsoSkipped } = pass;
      const more = skippedRows > alsoSkipped.length + 1 ? '; and more' : '';
      const others = alsoSkipped.length > 0 ? ` Also at ${alsoSkipped.join('; ')}${more}.` : '';
      const message = `Skipped ${plural(skippedRows, 'bad row')}. ${firstSkipped}${others}`;
      pass.warn(message, undefined, pass.firstSkippedLine);
    }
    return series;
  }

  private nothingFound(hasRows: boolean): Refusal {
    const { skippedRows, firstSkipped, firstSkippedLine, warnings } = this.pass;
    if (skippedRows > 0 && !hasRows)
      return new Refusal(`Every row is bad. ${firstSkipped}`, undefined, firstSkippedLine);
    if (!hasRows) return new Refusal(`${EMPTY_INPUT}: it holds no episodes.`);
    const clues = [...warnings.keys()].map((warning) => `${warning} `).join('');
    return new Refusal(
      `No numbers were found. ${clues}Expected a column such as ci_out or value; in other JSON, give the path to the numbers.`,
      'jsonPath',
    );
  }

  /** A spreadsheet's row of totals reads as a series of one episode, which would then be checked. */
  private warnOfTotals(series: ReadSeries[]): void {
    for (const { name, episodes } of series) {
      if (series.length === 1 || episodes.length > 1 || !TOTAL.test(name)) continue;
      this.pass.warn(`${quote(name)} was read as a series. If it is a row of totals, remove it.`);
    }
  }

  private sorted(series: ReadSeries): ReadSeries {
    const episodes = sortByTime(series.episodes);
    if (episodes !== series.episodes && !this.expectsDisorder)
      this.pass.warn('Rows were out of time order, and were sorted.');
    return { ...series, episodes };
  }

  private stamp(untimed: ReadSeries[]): void {
    const { start, stepSeconds } = this.pass.choices;
    if (untimed.length === 0 || (!start && stepSeconds === undefined)) return;
    if (!start) throw new Refusal('A step needs a start time as well.', 'start');
    if (stepSeconds === undefined)
      throw new Refusal('A start time needs a step as well.', 'stepSeconds');
    const first = this.times.read(start);
    if (typeof first === 'string' || Number.isNaN(first)) {
      throw new Refusal(
        `The start is ${quote(start)}; expected a time such as 2026-03-01 10:00.`,
        'start',
      );
    }
    for (const { episodes } of untimed) {
      const times = new Float64Array(episodes.length).map(
        (_, index) => first + Math.round(index * stepSeconds * 1000),
      );
      if (times.at(-1)! > LATEST_TIME) {
        throw new Refusal(
          'The times would pass the year 9999. Give a shorter step.',
          'stepSeconds',
        );
      }
      episodes.columns.set(TIME, times);
    }
  }
}
