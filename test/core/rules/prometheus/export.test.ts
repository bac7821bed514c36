import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { fromRows } from '../../../../src/core/episodes/columns';
import { exportToPrometheus } from '../../../../src/core/rules/prometheus/export';
import { regularStep } from '../../../../src/core/rules/prometheus/step';
import { sourceOf, valueRows } from './sources';

const regular = sourceOf(valueRows([0, 2, 2, 2, 0]));
const untimed = sourceOf(valueRows([0, 2, 2, 2, 0]), { step: null });
const exportOne = (rule, source = regular) =>
  exportToPrometheus([{ name: 'Rule', when: 'value > 1', ...rule }], source);
const alertsOf = (result) => parse(result.rulesFile.text).groups[0].rules;

describe('alerting rules', () => {
  test.each([
    ['ema > 45%', 'waver_ema > 0.45'],
    ['100 * 0.55 <= al', 'waver_al >= 55'],
    ['value > 80', 'waver_value > 80.00000000008'],
    ['NOT (ghost OR ci < 10%)', 'waver_ghost == 0 and waver_ci >= 0.1'],
    ['fault OR ghost AND warn', '(waver_fault != 0 or waver_ghost != 0) and waver_warn != 0'],
    ['sum(al, 3) > 0', '(sum_over_time(waver_al[2m59s999ms]) and waver_al offset 2m) > 0'],
    ['ci / ema > 0', 'waver_ci / (waver_ema != 0) > 0'],
    ['ci > ci("a b")', 'waver_ci > on () group_left () max(waver_ci{series="a b"})'],
  ])('%s', (when, expr) => {
    expect(alertsOf(exportOne({ when }))[0].expr).toBe(expr);
  });

  test('spans in episodes become times', () => {
    const [alert] = alertsOf(exportOne({ for: 3, keepFiringFor: 3 }));
    expect(alert).toMatchObject({ for: '2m', keep_firing_for: '3m' });
  });

  test.each([
    [{ when: 'value >= 16000' }, '15999.999999984 is 16000, moved'],
    [{ for: 48 }, 'for: 47m is 48 episodes: the first, and 47 steps after it.'],
    [{ keepFiringFor: 3 }, 'keep_firing_for: 3m is 3 episodes.'],
    [{ when: 'sum(al, 3) > 0' }, '2m59s999ms is 1 ms short'],
    [{ when: 'sum(al, 3) > 0' }, 'offset 2m looks back'],
  ])('a comment above the alert explains %j', (rule, remark) => {
    const [, comments] = /rules:\n((?: *#.*\n)+) *- alert/.exec(exportOne(rule).rulesFile.text);
    expect(comments).toContain(`# ${remark}`);
  });

  test('figures that the author wrote get no comment', () => {
    const { text } = exportOne({ when: 'ci("x offset 1m") > 45%', for: '5m' }).rulesFile;
    expect(text).toMatch(/rules:\n *- alert/);
  });

  test('rules of one name stay apart', () => {
    const rules = ['ghost', 'fault'].map((when) => ({ name: 'Rule', when }));
    expect(alertsOf(exportToPrometheus(rules)).map(({ alert }) => alert)).toEqual([
      'Rule',
      'Rule (2)',
    ]);
  });

  test('the file warns of gaps, and names its metrics and what was left out', () => {
    const { text } = exportToPrometheus([
      { name: 'Kept', when: 'ci > 45%' },
      { name: 'Slow', when: 'ghost', for: 3 },
    ]).rulesFile;
    expect(text).toMatch(/^# Prometheus treats gaps differently/m);
    expect(text).toMatch(/^# waver_ci: CI, as a fraction/m);
    expect(text).toMatch(/^# Left out: Slow\. .*regular step/m);
  });

  test.each([
    [{ for: 3 }, untimed, 'regular step'],
    [{ keepFiringFor: 1 }, untimed, 'regular step'],
    [{ when: 'avg(value, 3) > 1' }, untimed, 'regular step'],
    [{ when: 'delta(avg(value, 2), 3) > 1' }, regular, 'first known value'],
    [{ when: Array(30).fill('fault').join(' XOR ') }, regular, 'too long'],
    [{ when: 'value >' }, regular, 'error'],
    [{ triggerLimit: 2 }, regular, 'number of firings'],
    [{ validUntil: '2031-01-01' }, regular, 'end date'],
    [{ enabled: false }, regular, 'switched off'],
    [{ series: ['a\ufffd'] }, regular, 'broken character'],
    [{ series: [] }, regular, 'no series'],
  ])('leaves out %j', (rule, source, reason) => {
    const { leftOut, rulesFile } = exportOne(rule, source);
    expect(leftOut).toEqual([{ name: 'Rule', reason: expect.stringContaining(reason) }]);
    expect(rulesFile).toBeUndefined();
  });
});

describe('unit tests', () => {
  test('take a short stretch of a long series, around a firing and after a gap', () => {
    const values = Array(50_000).fill(0).fill(5, 40_000, 40_010).fill(null, 39_997, 39_998);
    const result = exportOne({ for: 3 }, sourceOf(valueRows(values)));
    expect(result.exported[0].coverage).toMatchObject({ from: 39_999, firings: 1 });
    const [{ input_series, alert_rule_test }] = parse(result.testsFile.text).tests;
    expect(input_series[0].values.split(' ').length).toBeLessThan(300);
    const firing = alert_rule_test.filter(({ exp_alerts }) => exp_alerts.length > 0);
    expect(firing.map(({ eval_time }) => eval_time)).toEqual(['4m', '11m']);
  });

  test.each([
    [{ series: ['another'] }, 'does not cover'],
    [{ when: 'ghost' }, 'has no ghost'],
    [{ when: 'value > value(absent)' }, 'No episode has every value'],
    [{ for: '30d' }, 'more than 3,000 episodes'],
  ])('say why %j has none', (rule, reason) => {
    const { exported, testsFile } = exportOne(rule);
    expect(exported[0].coverage.untested).toContain(reason);
    expect(testsFile).toBeUndefined();
  });
});

test.each([
  ['even times', (index) => index * 60_000, 60_000],
  ['slight jitter', (index) => index * 60_000 + (index % 3) * 40, 60_000],
  ['one outage', (index) => (index + (index > 50 ? 9 : 0)) * 60_000, 60_000],
  ['uneven times', (index) => index * index * 1000, undefined],
  ['one instant', () => 5, undefined],
])('the step of %s', (_, timeAt, step) => {
  expect(
    regularStep(fromRows(Array.from({ length: 100 }, (_, index) => ({ time: timeAt(index) })))),
  ).toBe(step);
});
