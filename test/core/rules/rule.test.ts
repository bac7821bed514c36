import { describe, expect, it } from 'vitest';
import { describeRule } from '../../../src/core/rules/describe';
import { meaningOf } from '../../../src/core/rules/duplicates';
import { boundOf } from '../../../src/core/rules/language/bound';
import { PATTERNS } from '../../../src/core/rules/patterns';
import { checkRule, compileRule, covers, lacksIn, type Rule } from '../../../src/core/rules/rule';
import { fromSimpleForm, toSimpleForm } from '../../../src/core/rules/simple-form';
import { PACKS } from '../../../src/core/rules/starters';
import { DEFAULT_CHECK } from '../../../src/core/check/threshold-check';

const ruleOf = (when: string, rest: Partial<Rule> = {}) => ({ name: 'A', when, ...rest });

describe('ready-made rules', () => {
  it('are valid and all different', () => {
    const rules = [
      ...Object.values(PACKS).flatMap((pack) => Object.values(pack.rules)),
      ...PATTERNS.map((pattern) => pattern.rule),
    ];
    expect(PATTERNS.length).toBeGreaterThanOrEqual(15);
    expect(rules.flatMap((rule) => checkRule(rule))).toEqual([]);
    expect(new Set(rules.map(meaningOf)).size).toBe(rules.length);
    expect(new Set(rules.map((rule) => rule.name)).size).toBe(rules.length);
  });

  it("of CI-1T start from the threshold check's defaults", () => {
    const { ci_threshold, ema_threshold, al_threshold } = DEFAULT_CHECK;
    expect(
      Object.values(PACKS.ci1t.rules).map((rule) => boundOf(rule.when)?.threshold ?? rule.severity),
    ).toEqual([ci_threshold, ema_threshold, al_threshold, 'critical', 'critical']);
  });
});

describe('a rule and a series', () => {
  const untimed = { columns: ['ci_out'], timed: false };

  it('says what the series lacks, but not for the default cooldown', () => {
    expect(lacksIn(compileRule(ruleOf('ci > load(b)', { for: '0s' })), untimed)).toEqual([]);
    expect(lacksIn(compileRule(ruleOf('avg(load, 5m) > 1', { cooldown: '1h' })), untimed)).toEqual([
      'This series has no load, which the rule reads.',
      'This series has no times, which the rule needs for a window of time and "cooldown".',
    ]);
  });

  it('covers all series unless it names some', () => {
    expect(
      [undefined, ['a'], ['b']].map((series) => covers(ruleOf('fault', { series }), 'a')),
    ).toEqual([true, true, false]);
  });

  it('does not compile with a syntax error', () => {
    expect(() => compileRule(ruleOf('ci >'))).toThrow('Rule "A", when');
  });
});

describe('duplicates', () => {
  it.each([
    ['0.45 < ci', 'CI_OUT > 45%'],
    ['value >= 100 * 0.55', 'value >= 55'],
    ['fault AND (ghost AND warn)', 'warn and fault and ghost'],
    ['a * b + 1 > c', 'c < 1 + b * a'],
    ['NOT (ci <= 0.4 OR fault)', 'fault = 0 AND ci > 40%'],
    ['al > 2', 'al >= 3'],
    ['abs(ci - ema) > 0.2', 'abs(ema - ci) > 0.2'],
    ['avg(ci, 60m) > 0.2', 'avg(ci, 1h) > 0.2'],
  ])('%s means %s', (a, b) => {
    expect(meaningOf(ruleOf(a))).toBeDefined();
    expect(meaningOf(ruleOf(a))).toBe(meaningOf(ruleOf(b)));
  });

  it.each([
    ['ci > 45%', 'ci >= 45%'],
    ['a - b > 1', 'b - a > 1'],
    ['a / b > 1', 'b / a > 1'],
    ['ci(a) > 1%', 'ci > 1%'],
    ['avg(ci, 5) > 1%', 'avg(ci, 5m) > 1%'],
    ['warn OR fault AND ghost', 'warn OR (fault AND ghost)'],
    ['warn XOR fault', 'NOT (warn XOR fault)'],
  ])('%s does not mean %s', (a, b) => expect(meaningOf(ruleOf(a))).not.toBe(meaningOf(ruleOf(b))));

  it('fills in defaults, and goes by when a rule fires', () => {
    const plain = meaningOf(ruleOf('fault'));
    expect(
      meaningOf(ruleOf('fault', { name: '', for: 1, keepFiringFor: '0s', severity: 'critical' })),
    ).toBe(plain);
    expect(meaningOf(ruleOf('fault', { for: 2 }))).not.toBe(plain);
    expect(meaningOf(ruleOf('fault', { series: ['a'] }))).not.toBe(plain);
    expect(meaningOf(ruleOf('ci >'))).toBeUndefined();
  });
});

describe('plain English', () => {
  it.each([
    ['0.45 < ci', 'disagreement (CI) is above 45%'],
    [
      'avg(ci, 10) > 0.4 AND NOT fault',
      'the average of disagreement (CI) over the last 10 episodes is above 40% and it was measured (no fault)',
    ],
    [
      'count(ci > 45%, 5) >= 3',
      'disagreement (CI) is above 45% in at least 3 of the last 5 episodes',
    ],
    ['ci(a) - ci(b) > 20%', 'disagreement (CI) in a minus disagreement (CI) in b is above 20%'],
    [
      'max(latency_ms, 1h) > 2000 OR ghost',
      'the highest latency_ms over the last hour is above 2,000 or it is steadily wrong (ghost)',
    ],
    ['value >= 100 * 80%', 'value is at least 80% of 100'],
    [
      'al = 1 OR al = 2 AND warn',
      '(caution level (AL) is 1 or caution level (AL) is 2) and it is flagged unsteady (warn)',
    ],
  ])('for %s', (when, words) => expect(describeRule(ruleOf(when))).toBe(`Warns when ${words}.`));

  it('covers the whole rule', () => {
    const rest = {
      for: 3,
      keepFiringFor: '10m',
      clearWhen: 'ema < 35%',
      criticalWhen: 'ema > 70%',
      cooldown: '60m',
      series: ['a', 'b'],
    };
    expect(describeRule(ruleOf('ema > 45%', rest))).toBe(
      'Warns when trend (EMA) is above 45%, and that has held for 3 episodes in a row. Turns critical when trend (EMA) is above 70%. Keeps firing for 10 minutes once trend (EMA) is below 35%. Reminds every hour while it fires. Covers only a and b.',
    );
  });
});

describe('the simple form', () => {
  it.each(['ci > 7%', 'al >= 3', '`p95 (ms)` < -1.5', 'value >= 200 * 80%'])('holds %s', (text) => {
    expect(fromSimpleForm(toSimpleForm(text)!)).toBe(text);
  });

  it.each(['fault', 'avg(ci, 5) > 1%', 'ci(a) > 1%', 'al = 3', 'ci >'])(
    'cannot hold %s',
    (text) => {
      expect(toSimpleForm(text)).toBeUndefined();
    },
  );
});
