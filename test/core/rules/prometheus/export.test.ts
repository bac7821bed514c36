import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { fromRows } from '../../../../src/core/episodes/columns';
import { exportToPrometheus } from '../../../../src/core/rules/prometheus/export';
import { readStep, regularStep } from '../../../../src/core/rules/prometheus/step';
import { sourceOf, valueRows } from './sources';

const regular = sourceOf([0, 2, 2, 2, 0].map((value) => ({ value, al_out: value })));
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
    [
      'sum(al, 3) > 0',
      'last_over_time(((sum_over_time(waver_al[2m59s999ms:1m]) and waver_al offset 2m) > 0)[1m:1m] offset -1ms)',
    ],
    ['ago(al, 3) > 0', 'waver_al offset 3m > 0'],
    ['ago(al, 1h) > 0', '(waver_al offset 1h or waver_al offset 59m) > 0'],
    ['ci / ema > 0', 'waver_ci / (waver_ema != 0) > 0'],
    ['ci > ci("a b")', 'waver_ci > on () group_left () max(waver_ci{series="a b"})'],
  ])('%s', (when, expr) => {
    expect(alertsOf(exportOne({ when }))[0].expr).toBe(expr);
  });

  test('a ratio to a usual level of 0 comes with a warning', () => {
    const caveatsFor = (level) =>
      exportOne({ when: 'value / usual(value, 2) > 2' }, sourceOf(valueRows(Array(9).fill(level))))
        .exported[0].caveats;
    expect(caveatsFor(0)).toEqual([expect.stringContaining('usual(value, 2) is 0')]);
    expect(caveatsFor(1)).toEqual([]);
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
    [{ when: 'sum(al, 3) > 0', series: ['main'] }, 'offset 2m looks back'],
    [{ for: '90s' }, 'for: 2m is 90s, rounded up to whole steps.'],
    [{ when: 'usual(value, 1d) > 0' }, 'The quantile is usual()'],
  ])('a comment above the alert explains %j', (rule, remark) => {
    const [, comments] = /rules:\n((?: *#.*\n)+) *- alert/.exec(exportOne(rule).rulesFile.text);
    expect(comments).toContain(`# ${remark}`);
  });

  test('figures that the author wrote get no comment', () => {
    const { text } = exportOne({ when: 'ci("x offset 1m") > 45%', for: '5m' }).rulesFile;
    expect(text).toMatch(/rules:\n *# Step 1m, from “main”.\n *- alert/);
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
    expect(text).toMatch(/^# Left out: Slow\. .*needs a step/m);
  });

  test.each([
    [{ for: 3 }, untimed, 'needs a step'],
    [{ keepFiringFor: 1 }, untimed, 'needs a step'],
    [{ when: 'avg(value, 3) > 1' }, untimed, 'needs a step'],
    [{ when: 'sum(value, 5m) > 1' }, untimed, 'needs a step'],
    [{ when: 'ago(value, 1d) > 1' }, untimed, 'needs a step'],
    [{ when: 'ago(value, 90s) > 1' }, regular, 'halfway between two episodes'],
    [{ when: 'usual(value, 75s) > 1' }, regular, 'halfway between two episodes'],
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

describe('steps', () => {
  const rows = valueRows([0, 2, 2, 2, 0]);
  const [fast, fast2, hourly, uneven] = [
    sourceOf(rows, { name: 'fast' }),
    sourceOf(rows, { name: 'fast 2' }),
    sourceOf(rows, { name: 'hourly', step: 3_600_000 }),
    sourceOf(rows, { name: 'uneven', step: null }),
  ].flat();
  const run = (rule, sources, given = undefined) =>
    exportToPrometheus([{ name: 'Rule', when: 'value > 0', for: 3, ...rule }], sources, given);
  const timingsIn = ({ rulesFile }) =>
    parse(rulesFile.text).groups.flatMap(({ interval, rules }) =>
      rules.map((alert) => [interval, alert.expr, alert.for]),
    );

  test('a rule is timed and tested by the series that it covers, whichever comes first', () => {
    const result = run({ series: ['fast'] }, [hourly, fast]);
    expect(timingsIn(result)).toEqual([['1m', 'waver_value{series="fast"} > 0', '2m']]);
    expect(result.exported).toMatchObject([
      { timing: 'Step 1m, from “fast”.', coverage: { series: 'fast', firings: 1 } },
    ]);
  });

  test('a rule on every series has an alert a step, and the commonest takes new series', () => {
    const result = run({}, [hourly, fast, fast2]);
    expect(timingsIn(result)).toEqual([
      ['1m', 'waver_value{series!="hourly"} > 0', '2m'],
      ['1h', 'waver_value{series="hourly"} > 0', '2h'],
    ]);
    expect(result.testsFiles.map(({ name }) => name)).toEqual(['waver-tests-1m', 'waver-tests-1h']);
    expect(result.counts).toEqual({ whole: 1, partial: 0 });
  });

  test('a series without what the rule reads times it only if none has that', () => {
    const [other] = sourceOf(Array(3).fill({ tokens: 1 }), { name: 'other', step: 5000 });
    expect(timingsIn(run({}, [other, hourly]))).toEqual([['1h', 'waver_value > 0', '2h']]);
    expect(timingsIn(run({ when: 'ghost' }, [other]))).toEqual([['5s', 'waver_ghost != 0', '10s']]);
  });

  test('two episodes show no step', () => {
    expect(run({}, sourceOf(valueRows([1, 2]))).leftOut[0].reason).toContain('no regular one');
  });

  test('a rule without a window or a wait stays one alert, at the shortest step', () => {
    expect(timingsIn(run({ for: undefined }, [hourly, fast, uneven]))).toEqual([
      ['1m', 'waver_value > 0', undefined],
    ]);
  });

  test.each([
    [undefined, 'no regular one in “uneven”', 'series!="uneven"'],
    [['fast', 'to come'], 'no data for “to come”', 'series="fast"'],
  ])('a series without a step is left out by name, covering %j', (series, reason, matcher) => {
    const result = run({ series }, [uneven, fast]);
    expect(timingsIn(result)).toEqual([['1m', `waver_value{${matcher}} > 0`, '2m']]);
    expect(result.leftOut).toEqual([{ name: 'Rule', reason: expect.stringContaining(reason) }]);
    expect(result.counts).toEqual({ whole: 0, partial: 1 });
  });

  test.each([
    [[fast, uneven], true, ['Step 5m, as given, for “fast” and “uneven”.']],
    [
      [fast, uneven],
      false,
      [
        'Step 1m, from “fast”. Any new series gets this step too.',
        'Step 5m, as given, for “uneven”.',
      ],
    ],
    [[], false, ['Step 5m, as given.']],
  ])('a given step, case %#', (sources, overrides, timings) => {
    const { exported } = run({}, sources, { ms: 300_000, overrides });
    expect(exported.map(({ timing }) => timing)).toEqual(timings);
  });

  test('series of one name and different steps are pointed out', () => {
    const [{ timing }] = run({}, [fast, { ...hourly, name: 'fast' }]).exported;
    expect(timing).toMatch(/^Step 1m.*Another series called “fast” has a different step/);
  });

  test.each([
    ['usual(value, 7d) > 1', [expect.stringContaining('retention.time to 36d')]],
    ['ago(value, 7d) > 1', []],
  ])('the retention that %s needs', (when, caveats) => {
    expect(run({ when }, [hourly]).exported[0].caveats).toEqual(caveats);
  });

  test.each([
    ['30s', { ms: 30_000 }],
    [' 1m30s ', { ms: 90_000 }],
    ['1.5h', { ms: 5_400_000 }],
    ['5 min', { ms: 300_000 }],
    ...['60', 'soon', '-1m', '1m 30'].map((text) => [
      text,
      { error: expect.stringMatching(/unit/) },
    ]),
    ...['0s', '999d'].map((text) => [text, { error: 'Give a step from 1s to 365d.' }]),
  ])('reading %j', (text, read) => {
    expect(readStep(text)).toEqual(read);
  });
});

describe('unit tests', () => {
  test('take a short stretch of a long series, around a firing and after a gap', () => {
    const values = Array(50_000).fill(0).fill(5, 40_000, 40_010).fill(null, 39_997, 39_998);
    const result = exportOne({ for: 3 }, sourceOf(valueRows(values)));
    expect(result.exported[0].coverage).toMatchObject({ from: 39_999, firings: 1 });
    const [{ input_series, alert_rule_test }] = parse(result.testsFiles[0].text).tests;
    expect(input_series[0].values.split(' ').length).toBeLessThan(300);
    const firing = alert_rule_test.filter(({ exp_alerts }) => exp_alerts.length > 0);
    expect(firing.map(({ eval_time }) => eval_time)).toEqual(['4m', '11m']);
  });

  test.each([
    [{ series: ['another'] }, 'No series that it covers'],
    [{ when: 'ghost' }, 'No series that it covers'],
    [{ when: 'value > value(absent)' }, 'No episode has every value'],
    [{ for: '30d' }, 'more than 5,000 episodes'],
  ])('say why %j has none', (rule, reason) => {
    const { exported, testsFiles } = exportOne(rule);
    expect(exported[0].coverage.untested).toContain(reason);
    expect(testsFiles).toEqual([]);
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
