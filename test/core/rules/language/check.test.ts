import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { boundOf, withBound } from '../../../../src/core/rules/language/bound';
import { FUNCTIONS } from '../../../../src/core/rules/language/catalogue';
import { checkExpression } from '../../../../src/core/rules/language/checking/check';
import { completionsAt } from '../../../../src/core/rules/language/complete';
import { columnOf } from '../../../../src/core/rules/language/names';

const scope = {
  metrics: ['latency_ms', 'value', 'count', 'p95 (ms)'],
  series: ['gpt-4o', 'my model'],
};

function problemIn(text: string) {
  const { problems } = checkExpression(text, scope);
  expect(problems).toHaveLength(1);
  const { from, to, fixes, ...rest } = problems[0]!;
  const fixed = fixes.map((fix) => text.slice(0, fix.from) + fix.insert + text.slice(fix.to));
  return { ...rest, at: text.slice(from, to), fixed };
}

describe('the checker', () => {
  it.each([
    ['', '', 'Write a condition', []],
    ['ci >', '', 'ends here', []],
    ['ci > 1 ema', 'ema', 'Expected an operator', []],
    ['(ci > 4%', '(', 'not closed', ['(ci > 4%)']],
    ['fault)', ')', 'closes nothing', ['fault']],
    ['fault&&ghost', '&&', 'Write AND', ['fault AND ghost']],
    ['ci > 4% || fault', '||', 'Write OR', ['ci > 4% OR fault']],
    ['count(fault && ghost, 5) > 1', '&&', 'Write AND', ['count(fault AND ghost, 5) > 1']],
    ['warn AND !fault', '!', 'Write NOT', ['warn AND NOT fault']],
    ['value > 29,000', '29,000', 'Write 29000', ['value > 29000']],
    ['(value > 1,250,000.5)', '1,250,000.5', 'no commas', ['(value > 1250000.5)']],
    ['count(value > 29,500, 5) > 1', '29,500', 'no commas', ['count(value > 29500, 5) > 1']],
    ['value > 30k', '30k', 'Write 30000', ['value > 30000']],
    ['value < 1.1M OR fault', '1.1M', 'no "M"', ['value < 1100000 OR fault']],
    ['avg(value, 5M) > 1', '5M', 'Write 5m', ['avg(value, 5m) > 1']],
    ['ci > 45% for 10m', ' for 10m', 'Put 10m in', ['ci > 45%']],
    ['fault FOR 2 hours', ' FOR 2 hours', 'Put 2h in', ['fault']],
    ['fault for 3 episodes', ' for 3 episodes', 'Put 3 in', ['fault']],
    ['fault for 3 months', 'for', 'Expected an operator', []],
    ['avg_over_time(ci[10m]) > 1%', 'avg_over_time(ci[10m])', 'comma', ['avg(ci, 10m) > 1%']],
    ['delta(value[1h]) > 1', 'delta(value[1h])', 'comma', ['delta(value, 1h) > 1']],
    ['max_over_time(ci, 5) > 1%', 'max_over_time', 'Did you mean max?', ['max(ci, 5) > 1%']],
    ['rate(value[5m]) > 1', 'rate(value[5m])', 'as in avg(value, 5m)', []],
    ['al => 3', '=>', 'Write >=', ['al >= 3']],
    ['0.7 > ci > 0.4', '>', 'two things', ['0.7 > ci AND ci > 0.4']],
    ['latncy_ms > 1', 'latncy_ms', 'Did you mean latency_ms?', ['latency_ms > 1']],
    ['eam > 1%', 'eam', 'Did you mean ema?', ['ema > 1%']],
    ['ci(gpt4o) > 1%', 'ci(gpt4o)', 'Did you mean "gpt-4o"?', ['ci(gpt-4o) > 1%']],
    ['ci("gpt) > 1%', '"gpt) > 1%', 'no closing', []],
    ['mean(ci, 5) > 1%', 'mean', 'Did you mean avg?', ['avg(ci, 5) > 1%']],
    ['avg(ci) > 1%', 'avg(ci)', 'needs a window', ['avg(ci, 10) > 1%']],
    ['avg(ci, 0s) > 1%', '0s', 'above zero', []],
    ['fault OR ci', 'ci', 'is a number', ['fault OR ci > 45%']],
    ['count(value, 5) > 1', 'value', 'is a number', ['count(value > 0, 5) > 1']],
  ])('refuses %j', (text, at, words, fixed) => {
    expect(problemIn(text)).toEqual({
      severity: 'error',
      message: expect.stringContaining(words),
      at,
      fixed,
    });
    expect(checkExpression(text, scope).tree).toBeUndefined();
  });

  it.each([
    ['ci > 45', 'never be true: ci is always from 0% to 100%. Did you mean 45%?', ['ci > 45%']],
    ['45 > avg(ema, 5)', 'always true', ['45% > avg(ema, 5)']],
    ['al > 4', 'never', []],
    ['zscore(ci, 12) > 1000000000', 'never', []],
    ['ci >= 45% AND ci < 0.45', 'never', []],
    ['usual(ci, 1d) > 45', 'never', ['usual(ci, 1d) > 45%']],
    ['al = 2.5', 'whole number', []],
    ['count(fault, 5) > 5', 'never', []],
    ['abs(value) >= 0', 'always', []],
    ['ci > ci', 'never', []],
    ['100 * 0.55 = 55', 'always', []],
    ['value > 5 AND fault AND 5 >= value', 'rule each other out', []],
    ['al > 2 AND al < 3', 'never', []],
    ['fault OR NOT fault', 'cover every case', []],
    ['value / 0 > 1', 'divides by zero', []],
    ['warn or fault and ghost', 'SQL', ['(warn OR fault) AND ghost', 'warn OR (fault AND ghost)']],
  ])('warns of %s', (text, words, fixed) => {
    expect(problemIn(text)).toMatchObject({
      severity: 'warning',
      message: expect.stringContaining(words),
      fixed,
    });
    expect(checkExpression(text, scope).tree).toBeDefined();
  });

  it.each([
    'count(value > 1,100) > 3',
    'warn AND fault OR ghost',
    '(warn OR fault) AND ghost',
    'warn + fault + ghost >= 2',
    'CI >= 100%',
    'count(count > 1, 5) >= 5',
    'count(fault, 5m) > 500',
    'value >= 5 AND value <= 5',
    'delta(ci, 5) < -20%',
    'ci(gpt-4o) > 50% AND ci < 40%',
    '`p95 (ms)` > 45',
    'ci / ema > 45',
    'avg(fault, 10) = 0.5',
    ...FUNCTIONS.map((entry) => entry.example),
  ])('accepts %s', (text) => expect(checkExpression(text, scope).problems).toEqual([]));

  it('lists what is used', () => {
    expect(checkExpression('abs(avg(ci(a), 5) - ci(b)) > 1%')).toMatchObject({
      functions: ['abs', 'avg'],
      series: ['a', 'b'],
    });
  });

  it('finds columns in any letter case', () => {
    const columns = ['time', 'ci_out', 'Load', 'load'];
    expect(['CI', 'load', 'LOAD', 'time', 'ema'].map((name) => columnOf(name, columns))).toEqual([
      'ci_out',
      'load',
      'Load',
      undefined,
      undefined,
    ]);
  });
});

describe('completion', () => {
  it.each([
    ['fault AND la', 'latency_ms', 'fault AND latency_ms'],
    ['NOT (av', 'avg', 'NOT (avg('],
    ['max(p9', 'p95 (ms)', 'max(`p95 (ms)`'],
    ['`p95 (', '`p95 (ms)', '`p95 (ms)`'],
    ['ci(gpt-', 'gpt-4o', 'ci(gpt-4o'],
    ['ci("my m', '"my model', 'ci("my model"'],
    ['avg(ci, ', '5m', 'avg(ci, 5m'],
    ['ci > 45% a', 'AND', 'ci > 45% AND '],
  ])('continues %s', (text, label, result) => {
    const { from, options } = completionsAt(text, text.length, scope);
    const option = options.find((each) => each.label === label)!;
    expect(text.slice(0, from) + (option.apply ?? label)).toBe(result);
  });

  it('keeps quiet inside a number', () => expect(completionsAt('ci > 4', 6).options).toEqual([]));
});

describe('bounds', () => {
  it('finds one on either side, and none elsewhere', () => {
    expect(boundOf('100 * 55% <= value')).toMatchObject({
      direction: 'above',
      inclusive: true,
      threshold: 55,
    });
    expect(['al = 3', 'ci > ema', 'ci > 1% OR fault', 'ci >'].map(boundOf)).toEqual(
      Array(4).fill(undefined),
    );
  });

  it.each([
    ['ci  >  45%', 0.07, undefined, 'ci  >  7%'],
    ['value >= 200 * 80%', 50, 'below', 'value <= 200 * 25%'],
    ['(5) < avg(x, 3)', -2, 'below', '(-2) > avg(x, 3)'],
    ['fault', 1, undefined, 'fault'],
  ] as const)('moves that of %s', (text, threshold, direction, moved) => {
    expect(withBound(text, { threshold, direction })).toBe(moved);
  });
});

it('documents exactly the functions of the catalogue', () => {
  const rows = readFileSync('docs/reference/rule-language.md', 'utf8')
    .split(/^## /m)
    .find((section) => section.startsWith('Functions'))
    .split('\n')
    .filter((line) => /^\| `\w+\(/.test(line))
    .map((line) =>
      line
        .split('|')
        .slice(1, -1)
        .map((cell) => cell.trim()),
    );
  expect(rows).toEqual(
    FUNCTIONS.map(({ signature, summary, example }) => [
      `\`${signature}\``,
      summary,
      `\`${example}\``,
    ]),
  );
});
