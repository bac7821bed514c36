// The language as its description reads, an episode at a time, to check the fast evaluator against.
import { naiveSeasonal } from './naive-seasons';

const COLUMNS = { ci: 'ci_out', ema: 'ci_ema_out' };
const finite = (value) => (Number.isFinite(value) ? value : NaN);
const areEqual = (a, b) => Math.abs(a - b) <= 1e-12 * Math.max(Math.abs(a), Math.abs(b));
const minus = (a, b) => (Math.abs(a - b) < 2 ** -48 * Math.abs(a) ? 0 : a - b);
const total = (values) => values.reduce((sum, value) => sum + value, 0);
const mean = (values) =>
  values[0] + total(values.map((value) => value - values[0])) / values.length;
const stddev = (values) => Math.sqrt(mean(values.map((value) => (value - mean(values)) ** 2)));
const AGGREGATES = {
  avg: mean,
  sum: total,
  count: total,
  stddev,
  min: (values) => Math.min(...values),
  max: (values) => Math.max(...values),
  delta: (values) => minus(values.at(-1), values[0]),
};

/** The simplest number less than a step away. The first step that CI-1T alerts on is itself. */
function scoreOf(step) {
  const near = [1000, 11, 16, 21, 28, 36, 45, 10_000]
    .map((parts) => [Math.round((step / 65535) * parts), parts])
    .find(([count, parts]) => Math.abs((count * 65535) / parts - step) < 1);
  return near && step !== 29491 ? near[0] / near[1] : step / 65535;
}

function named({ name, series }, { rows, others }, at) {
  const source = series === undefined ? rows : others[series];
  const byTime =
    series !== undefined && [rows, source].every((each) => each.some((row) => 'time' in row));
  const row = byTime ? source.findLast(({ time }) => time <= rows[at].time) : source[at];
  const value = row?.[COLUMNS[name] ?? name] ?? NaN;
  return name in COLUMNS ? scoreOf(value) : value;
}

/** The known values in the window that ends at `at`; none if it is not full. */
function inWindow({ operand, window }, data, at) {
  const times = data.rows.slice(0, at + 1).map(({ time }) => time);
  const timed = 'ms' in window;
  const full = timed
    ? times[at] - times.find((time) => time !== undefined) >= window.ms
    : at + 1 >= window.episodes;
  if (!full) return [];
  const first = timed
    ? times.findIndex((time) => time > times[at] - window.ms)
    : at + 1 - window.episodes;
  return times
    .slice(first)
    .map((_, index) => naive(operand, data, first + index))
    .filter((value) => !Number.isNaN(value));
}

function windowed(tree, data, at) {
  if (tree.name === 'ago' || tree.name === 'usual')
    return naiveSeasonal(tree, data.rows, at, (index) => naive(tree.operand, data, index));
  const values = inWindow(tree, data, tree.name === 'zscore' ? at - 1 : at);
  if (values.length === 0) return NaN;
  if (tree.name !== 'zscore') return AGGREGATES[tree.name](values);
  const value = naive(tree.operand, data, at);
  if (values.length < 2) return NaN;
  const isFlat = stddev(values) <= 1e-12 * Math.abs(mean(values));
  if (isFlat && areEqual(value, mean(values))) return 0;
  return Math.max(-1e9, Math.min(1e9, (value - mean(values)) / (isFlat ? 0 : stddev(values))));
}

/** A number, with 1 for true, 0 for false and NaN for unknown. */
export function naive(tree, data, at) {
  if (tree.kind === 'number') return tree.value;
  if (tree.kind === 'name') return named(tree, data, at);
  if (tree.kind === 'window') return windowed(tree, data, at);
  if (tree.operand) {
    const value = naive(tree.operand, data, at);
    return { negate: -value, abs: Math.abs(value), not: 1 - value }[tree.kind];
  }
  const [a, b] = [naive(tree.left, data, at), naive(tree.right, data, at)];
  if (tree.operator === 'AND' && (a === 0 || b === 0)) return 0;
  if (tree.operator === 'OR' && (a === 1 || b === 1)) return 1;
  if (Number.isNaN(a) || Number.isNaN(b)) return NaN;
  const equal = areEqual(a, b);
  const results = {
    '+': minus(a, -b),
    '-': minus(a, b),
    '*': a * b,
    '/': a / b,
    '>': a > b && !equal,
    '>=': a > b || equal,
    '<': a < b && !equal,
    '<=': a < b || equal,
    '=': equal,
    '!=': !equal,
    AND: true,
    OR: false,
    XOR: a !== b,
  };
  return finite(Number(results[tree.operator]));
}
