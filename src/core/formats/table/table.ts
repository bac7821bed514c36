import { isField, TIME } from '../../episodes/fields';
import { formatList, plural } from '../../text';
import { SeriesSplitter } from './series-splitter';
import { GrowingList } from './growing-list';
import { layoutOf } from './layout';
import { checkLimit } from '../limits';
import { MetricCount } from './metric-count';
import { NumberReader, type UsualMark } from '../cells/numbers';
import { AmountReader } from '../cells/amounts';
import { ReadAgain, type Pass } from '../pass';
import { quote } from '../refusal';
import {
  describeBadCell,
  fieldColumn,
  otherColumn,
  timeColumn,
  unreadColumn,
  type TableColumn,
} from './columns';
import type { TimeReader } from '../cells/times';
import type { ReadSeries } from '../types';

export const DEFAULT_SERIES = 'default';

/** Adds a row. `series` names it if none of its cells does. */
export type RowWriter = (cells: unknown[], series?: string) => void;

export function seriesNameInCell(cell: unknown, isId: boolean): string | undefined {
  if (typeof cell === 'number') return isId ? `node ${cell}` : String(cell);
  if (typeof cell === 'boolean') return String(cell);
  return typeof cell === 'string' && cell.trim() ? cell : undefined;
}

/** Gathers rows from any reader into typed columns. */
export class Table {
  length = 0;
  /** The decimal mark that the kind of file suggests. */
  usualMark: UsualMark = 'point';
  /** Whether any word after a number is a unit, and not only those that Waver knows. */
  takesAnyUnit = false;
  /** Whether the columns only go along with answers, so that text in one must not cost its row. */
  isAside = false;
  private readonly columns = new Map<string, TableColumn>();
  private readonly numberReaders: NumberReader[] = [];
  private readonly seriesIds = new Map<string, number>();
  /** The id of each row's series. The first series is left unset, so a file of one stores nothing. */
  private readonly seriesOfRow = new GrowingList(Float32Array);
  private lastSeries?: { name: string; id: number };
  private readonly metricCount = new MetricCount();
  private metricValues = 0;

  constructor(
    private readonly pass: Pass,
    private readonly times: TimeReader,
  ) {}

  writerFor(headings: readonly string[]): RowWriter {
    checkLimit('columns', headings.length);
    const { series, date, zone, kept, unread } = layoutOf(headings);
    const targets = kept.map(({ index, heading, name, isShort }) => {
      const column = this.columns.get(name) ?? this.addColumn(name, heading);
      if (column.scores && column.scores.heading !== 'short')
        column.scores.heading = isShort ? 'short' : 'full';
      const isZoned = name === TIME && zone !== undefined;
      const read = isZoned ? this.times.readerIn(zone, heading) : column.read;
      return targetOf(index, heading, column, read);
    });
    for (const { index, warning } of unread) {
      targets.push(targetOf(index, '', unreadColumn(this.pass, warning)));
    }
    const time = kept.find(({ name }) => name === TIME)?.index;
    const filled: TableColumn[] = [];
    const { pass } = this;

    return (cells, fallback = DEFAULT_SERIES) => {
      const row = this.length;
      if (date !== undefined && time !== undefined)
        cells[time] = joinTime(cells[date], cells[time]);
      if (filled.length > 0) filled.length = 0;
      for (const { index, heading, read, values, highestPlain, isFlag, other } of targets) {
        const cell = cells[index];
        // Most cells are whole numbers or flags, and calling `read` for each would be the main cost.
        if (typeof cell === 'number' && cell >>> 0 === cell && cell <= highestPlain) {
          values.set(row, cell >>> 0);
          continue;
        }
        if (isFlag && typeof cell === 'boolean') {
          values.set(row, cell ? 1 : 0);
          continue;
        }
        pass.field = heading;
        const value = read(cell);
        if (typeof value === 'string') {
          for (const target of targets) target.values.set(row, NaN);
          pass.badRow(describeBadCell(heading, cell, value));
          pass.field = '';
          return;
        }
        if (Number.isNaN(value)) continue;
        values.set(row, value);
        if (other) filled.push(other);
      }
      pass.field = '';
      let name: string | undefined;
      for (const { index, isId } of series) {
        // A name from the list around the row says more than the row's own id.
        if (!isId || fallback === DEFAULT_SERIES) name ??= seriesNameInCell(cells[index], isId);
      }
      const id = this.seriesId(name ?? fallback);
      if (id > 0) this.seriesOfRow.set(row, id);
      this.metricCount.addRow(id, filled);
      checkLimit('episodes', ++this.length);
    };
  }

  private seriesId(name: string): number {
    if (name === this.lastSeries?.name) return this.lastSeries.id;
    // An accented letter has two spellings in Unicode, and both name one series.
    const composed = name.normalize();
    const id = this.seriesIds.get(composed) ?? this.seriesIds.size;
    if (id === this.seriesIds.size) {
      checkLimit('series', id + 1);
      this.seriesIds.set(composed, id);
    }
    this.lastSeries = { name, id };
    return id;
  }

  private addColumn(name: string, heading: string): TableColumn {
    checkLimit('columns', this.columns.size + 1);
    const numbers = new NumberReader(this.pass, name, this.usualMark);
    this.numberReaders.push(numbers);
    const countValue = () => checkLimit('metricValues', ++this.metricValues);
    let column: TableColumn;
    if (name === TIME) column = timeColumn(this.times);
    else if (isField(name)) column = fieldColumn(this.pass, name, heading, numbers);
    else {
      const amounts = new AmountReader(this.pass, name, numbers, this.takesAnyUnit);
      column = otherColumn(this.pass, name, amounts, countValue);
    }
    this.columns.set(name, column);
    return column;
  }

  /** A column that is mostly text is left out. In any other, text is a bad value. */
  private settleText(): void {
    const { pass } = this;
    const leftOut: string[] = [];
    let hasBadRows = false;
    for (const { name, tally } of this.columns.values()) {
      if (!tally?.firstText) continue;
      if (tally.texts > tally.numbers && !(name === 'value' && tally.numbers > 0)) {
        leftOut.push(quote(name));
        this.columns.delete(name);
      } else if (this.isAside) {
        const { problem, at } = tally.firstText;
        pass.warn(`At ${at.place}, ${problem}. The column was left out.`, undefined, at.line);
        this.columns.delete(name);
      } else {
        pass.badRow(tally.firstText.problem, tally.firstText.at);
        pass.lateFacts.numericColumns.add(name);
        hasBadRows = true;
      }
    }
    if (hasBadRows) throw new ReadAgain();
    if (leftOut.length === 0) return;
    const names = leftOut.length > 8 ? [...leftOut.slice(0, 7), 'others'] : leftOut;
    pass.warn(`Left out ${plural(leftOut.length, 'column')} of text: ${formatList(names)}.`);
  }

  finish(): ReadSeries[] {
    AmountReader.settle([...this.columns.values()].flatMap(({ amounts }) => amounts ?? []));
    NumberReader.settle(this.numberReaders);
    this.settleText();
    checkLimit('metrics', [...this.columns.values()].filter(({ tally }) => tally?.numbers).length);
    const splitter = new SeriesSplitter([...this.seriesIds.keys()], this.length, this.seriesOfRow);
    for (const { name, values, scores } of this.columns.values()) {
      scores?.toSteps(values.parts);
      splitter.addColumn(name, values.take(this.length, scores && Float32Array));
    }
    return splitter.series;
  }
}

/** Gives every kind of column the same fields, which keeps the loop over a row's cells fast. */
function targetOf(index: number, heading: string, column: TableColumn, read = column.read) {
  const { values, highestPlain = -1, isFlag = false } = column;
  const other = column.tally && column;
  return { index, heading, read, values, highestPlain, isFlag, other };
}

export function joinTime(date: unknown, time: unknown): unknown {
  const isClock = typeof time === 'string' && /^\s*\d\d?:\d\d/.test(time);
  if (isClock && (typeof date === 'string' || typeof date === 'number')) return `${date} ${time}`;
  return time === '' || time === null ? date : time;
}
