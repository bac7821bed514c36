import { FIELDS, TIME, type FieldName } from '../../episodes/fields';
import { GrowingList } from './growing-list';
import { isMissing, type NumberReader } from '../cells/numbers';
import type { Pass } from '../pass';
import type { Place } from '../place';
import { quote, type Expectation } from '../refusal';
import { ScoreReader, stepBelow } from '../cells/scale';
import type { TimeReader } from '../cells/times';
import type { AmountReader } from '../cells/amounts';

/** A column that is being read. */
export interface TableColumn {
  name: string;
  values: GrowingList;
  /** Reads a cell. A missing value gives NaN. */
  read: (cell: unknown) => number | Expectation;
  /** Whole numbers from 0 to this are stored as they are, without a call of `read`. */
  highestPlain?: number;
  /** In a flag column, `true` and `false` are stored without a call of `read`. */
  isFlag?: boolean;
  scores?: ScoreReader;
  amounts?: AmountReader;
  /** A column that Waver does not know counts its cells, since it is a metric unless most are text. */
  tally?: {
    numbers: number;
    texts: number;
    firstText?: { problem: string; at: Place };
  };
}

const FLAGS = new Map<unknown, number>([
  ...['true', 'yes', 'y', 't', 'wahr', 'vrai', 'verdadero'].map((word) => [word, 1] as const),
  ...['false', 'no', 'n', 'f', 'falsch', 'faux', 'falso'].map((word) => [word, 0] as const),
]);

export function describeBadCell(heading: string, cell: unknown, expected: Expectation): string {
  return `${heading} is ${quote(cell)}; expected ${expected}`;
}

export function timeColumn(times: TimeReader): TableColumn {
  return { name: TIME, values: new GrowingList(Float64Array), read: (cell) => times.read(cell) };
}

export function fieldColumn(
  pass: Pass,
  name: FieldName,
  heading: string,
  numbers: NumberReader,
): TableColumn {
  const { kind, highest } = FIELDS[name];
  if (kind === 'score') {
    const scores = new ScoreReader(pass, heading, numbers, stepBelow);
    return {
      name,
      scores,
      highestPlain: scores.highestPlain,
      values: new GrowingList(Float64Array),
      read: (cell) => scores.read(cell),
    };
  }
  const expected = kind === 'flag' ? 'true or false' : `a whole number from 0 to ${highest}`;
  const readWhole = (cell: unknown) => {
    const value = numbers.read(
      kind === 'level' && typeof cell === 'string' ? cell.replace(/^AL(?=\d)/i, '') : cell,
    );
    if (value === undefined || value < 0 || value > highest || value > Math.floor(value)) {
      return expected;
    }
    return value + 0;
  };
  const readFlag = (cell: unknown) => {
    if (typeof cell !== 'string') return readWhole(cell);
    return FLAGS.get(cell) ?? FLAGS.get(cell.trim().toLowerCase()) ?? readWhole(cell);
  };
  return {
    name,
    values: new GrowingList(Float32Array),
    highestPlain: highest,
    isFlag: kind === 'flag',
    read: kind === 'flag' ? readFlag : readWhole,
  };
}

export function otherColumn(
  pass: Pass,
  name: string,
  amounts: AmountReader,
  countValue: () => void,
): TableColumn {
  if (/^(ci|ema)_?[([]?%[)\]]?$/i.test(name)) {
    const score = name.replace(/[^a-z]/gi, '');
    pass.warn(`${quote(name)} was kept as a metric. To read it as the score, head it ${score}.`);
  }
  const isNumeric = pass.lateFacts.numericColumns.has(name);
  const tally: TableColumn['tally'] = { numbers: 0, texts: 0 };
  const read = (cell: unknown) => {
    const value = amounts.read(cell);
    if (value === undefined) {
      if (isNumeric || typeof cell === 'number') return 'a number';
      tally.texts++;
      tally.firstText ??= {
        problem: describeBadCell(name, cell, 'a number'),
        at: pass.mark(),
      };
      return NaN;
    }
    if (Number.isNaN(value)) return value;
    tally.numbers++;
    countValue();
    return value;
  };
  return { name, tally, amounts, values: new GrowingList(Float64Array), read };
}

/** Makes a column that only warns, because another takes its role or it has no heading. */
export function unreadColumn(pass: Pass, warning: string): TableColumn {
  const read = (cell: unknown) => {
    if (!pass.warnings.has(warning) && !isMissing(cell)) pass.warn(warning);
    return NaN;
  };
  return { name: '', values: new GrowingList(Float32Array), read };
}
