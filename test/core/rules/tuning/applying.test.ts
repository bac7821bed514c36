import { expect, test } from 'vitest';
import { settingsLost, withRemovals } from '../../../../src/core/rules/tuning/applying';

const SERIES = { columns: ['ci_out', 'latency', 'fault'] };
const DRAFT = { name: 'R', when: 'ci > 45%', criticalWhen: 'ci > 80%', clearWhen: 'ci < 30%' };

test.each([
  ['ci > 60%', {}, []],
  ['zscore(ci_out, 30) > 3', {}, []],
  ['ci > 60% OR latency > 900', {}, []],
  ['latency > 900', {}, ['clearWhen']],
  ['count(ci > 45%, 5) >= 3', {}, []],
  ['count(ci > 45%, 5) <= 1', {}, ['criticalWhen', 'clearWhen']],
  ['ci - usual(ci, 1d) < -20%', {}, ['criticalWhen', 'clearWhen']],
  ['ci < 10%', {}, ['criticalWhen', 'clearWhen']],
  ['10% > ci OR latency > 900', {}, ['criticalWhen', 'clearWhen']],
  ['ci < 10%', { criticalWhen: 'latency > 900', clearWhen: 'NOT fault' }, []],
  ['ci > 60%', { criticalWhen: 'delta(ci, 5) < 0' }, []],
  ['ci > 60%', { criticalWhen: 'cost > 5' }, ['criticalWhen']],
  ['ci > 60%', { clearWhen: 'max(ci, 1h) < 30%' }, ['clearWhen']],
])('applying %s to a draft with %j removes %j', (when, settings, lost) => {
  const draft = { ...DRAFT, ...settings };
  expect(settingsLost(draft, { ...draft, ...withRemovals(draft, { when }, SERIES) })).toEqual(lost);
});
