import type { WindowFunction } from './tree';

export interface FunctionEntry {
  name: WindowFunction | 'abs';
  signature: string;
  summary: string;
  example: string;
}

/** The one list behind the parser, the checker, completion, help and the docs. */
export const FUNCTIONS: readonly FunctionEntry[] = [
  {
    name: 'avg',
    signature: 'avg(value, window)',
    summary: 'The mean over the window.',
    example: 'avg(ci, 10) > 40%',
  },
  {
    name: 'min',
    signature: 'min(value, window)',
    summary: 'The lowest value in the window.',
    example: 'min(ci, 5) > 30%',
  },
  {
    name: 'max',
    signature: 'max(value, window)',
    summary: 'The highest value in the window.',
    example: 'max(latency_ms, 15m) > 2000',
  },
  {
    name: 'sum',
    signature: 'sum(value, window)',
    summary: 'The total over the window.',
    example: 'sum(value, 1h) > 1000',
  },
  {
    name: 'stddev',
    signature: 'stddev(value, window)',
    summary: 'The population standard deviation over the window.',
    example: 'stddev(ci, 20) > 15%',
  },
  {
    name: 'count',
    signature: 'count(condition, window)',
    summary: 'How many episodes in the window meet the condition.',
    example: 'count(ci > 45%, 5) >= 3',
  },
  {
    name: 'delta',
    signature: 'delta(value, window)',
    summary: 'The last value in the window minus the first.',
    example: 'delta(ema, 10) > 15%',
  },
  {
    name: 'zscore',
    signature: 'zscore(value, window)',
    summary: 'How many standard deviations the value lies above the mean of the window before it.',
    example: 'zscore(ci, 30) > 3',
  },
  {
    name: 'ago',
    signature: 'ago(value, span)',
    summary: 'The value that much earlier.',
    example: 'ci - ago(ci, 1d) > 20%',
  },
  {
    name: 'usual',
    signature: 'usual(value, period)',
    summary: 'The median of the values one to five periods earlier, once there are two.',
    example: 'latency_ms > 1.5 * usual(latency_ms, 1d)',
  },
  {
    name: 'abs',
    signature: 'abs(value)',
    summary: 'The value without its sign.',
    example: 'abs(ci - ema) > 20%',
  },
];

export function functionNamed(name: string): FunctionEntry | undefined {
  return FUNCTIONS.find((entry) => entry.name === name.toLowerCase());
}
