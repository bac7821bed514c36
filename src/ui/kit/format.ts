import { FULL_SCALE, isScore, TIME } from '../../core/episodes/fields';
import { isInPercent } from '../../core/episodes/shares';
import { formatPercent } from '../../core/text';
import { formatLabelledTime } from './time';

export const MISSING = '–';

const NUMBER = new Intl.NumberFormat('en-US', {
  maximumSignificantDigits: 5,
  maximumFractionDigits: 0,
  roundingPriority: 'morePrecision',
});

export function formatNumber(value: number): string {
  const size = Math.abs(value);
  return size >= 1e15 || (size > 0 && size < 1e-6) ? value.toExponential(3) : NUMBER.format(value);
}

/** Formats a CI or an EMA, given in steps from 0 to 65,535, as a percentage. */
export function formatScore(score: number | undefined): string {
  return score === undefined ? MISSING : formatPercent(score / FULL_SCALE);
}

/** `columns` are those of the value's series, which tell Waver's shares from metrics of their name. */
export function formatValue(
  column: string,
  value: number | boolean | undefined,
  columns: readonly string[] = [],
): string {
  if (value === undefined) return MISSING;
  if (typeof value === 'boolean') return value ? 'Yes' : 'No';
  if (column === TIME) return formatLabelledTime(value);
  if (isInPercent(column, columns)) return formatPercent(value);
  return isScore(column) ? formatScore(value) : formatNumber(value);
}

export function formatBytes(bytes: number): string {
  const power = Math.min(3, Math.floor(Math.log10(Math.max(1, bytes)) / 3));
  const unit = ['bytes', 'kB', 'MB', 'GB'][power];
  return `${(bytes / 1000 ** power).toFixed(power > 1 ? 1 : 0)} ${unit}`;
}

const DURATION_UNITS: [string, number][] = [
  ['d', 86_400_000],
  ['h', 3_600_000],
  ['min', 60_000],
  ['s', 1000],
];

// A duration this close to the next unit takes that unit, so that nothing reads as 60 s.
const ROUNDS_TO_ONE = 0.99;

export function formatDuration(ms: number): string {
  const [unit, size] = DURATION_UNITS.find(
    ([, length]) => Math.abs(ms) >= length * ROUNDS_TO_ONE,
  ) ?? ['s', 1000];
  return `${Number((ms / size).toFixed(1))} ${unit}`;
}
