import { expect, test } from 'vitest';
import { boundOf, isBoundInPercent, withBound } from '../../../../src/core/rules/language/bound';
import { ladderOf } from '../../../../src/core/rules/tuning/suggest/ladder';
import { axisThresholds } from '../../../../src/core/rules/tuning/thresholds';

test.each([
  ['count(ci > 45%, 5) >= 3', false],
  ['sum(ci > 45%, 5) >= 3', false],
  ['zscore(ci - 5%, 30) > 3', false],
  ['sum(ci, 10) > 3', false],
  ['ci / (ema + 1%) > 2', false],
  ['ci * 100 > 45', false],
  ['avg(al, 5) > 2', false],
  ['latency > 2000 * 80%', false],
  ['`cpu %` > 80', false],
  ['ci / usual(ci, 1d) > 2', false],
  ['usual(count(ci > 45%, 5), 1d) > 2', false],
  ['ci - usual(ci, 1d) > 0.2', true],
  ['ago(ema, 1h) > 0.2', true],
  ['ci > 0.45', true],
  ['ci > 50% * 80%', true],
  ['stddev(ci, 20) > 0.1', true],
  ['delta(ema, 10) > 0.1', true],
  ['abs(ci - 2 * ema) > 0.2', true],
  ['avg(fault, 20) > 0.1', true],
  ['conflict > 0.5', true],
  ['quality < 86%', true],
  ['ci / ema > 150%', true],
])('the threshold of %s is in percent: %s', (when, percent) => {
  expect(isBoundInPercent(when, ['conflict', 'fault_code'])).toBe(percent);
});

test.each([
  ['count(ci > 45%, 5) >= 300%', 2, 'count(ci > 45%, 5) >= 2'],
  ['delta(ci, 5) > 0', 0.15, 'delta(ci, 5) > 15%'],
  ['zscore(ci, 5) > 0', 3, 'zscore(ci, 5) > 3'],
  ['ci > 0.45', 0.5, 'ci > 0.5'],
  ['quality < 86%', 0.9, 'quality < 90%'],
])('%s moved to %d is %s', (when, threshold, moved) => {
  expect(withBound(when, { threshold })).toBe(moved);
});

const signalUpTo = (highest) => ({
  values: Float64Array.from({ length: 500 }, (_, at) => at % (highest + 1)),
  indexes: Int32Array.from({ length: 500 }, (_, at) => at),
});

test.each([
  ['count(fault, 4) >= 3', [1, 2, 3, 4]],
  ['count(fault, 4) > 3', [0, 1, 2, 3]],
  ['count(fault, 4) < 3', [1, 2, 3, 4]],
  ['retries <= 3', [0, 1, 2, 3]],
])('%s is tried at each whole threshold that differs', (when, thresholds) => {
  expect(axisThresholds(signalUpTo(4), boundOf(when), 32)).toEqual(thresholds);
  expect(ladderOf(signalUpTo(4), boundOf(when), [], 1).thresholds.sort()).toEqual(thresholds);
});

test.each([40, 90, 170])('a count of up to %d has whole thresholds only', (highest) => {
  const axis = axisThresholds(signalUpTo(highest), boundOf('count(fault, 200) > 3'), 32);
  expect(axis.length).toBeGreaterThan(15);
  expect(axis).toEqual(axis.map(Math.round));
});
