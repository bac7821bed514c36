import { expect, test } from 'vitest';
import { checkExpression } from '../../../../src/core/rules/language/checking/check';
import { completionsAt } from '../../../../src/core/rules/language/complete';
import { conditionInWords } from '../../../../src/core/rules/language/english';
import { parse } from '../../../../src/core/rules/language/parsing/parse';
import { print } from '../../../../src/core/rules/language/print';
import { fittedTo, PATTERNS } from '../../../../src/core/rules/patterns';
import { explain } from '../../../../src/core/rules/engine/explain';
import { nameFor } from '../../../../src/core/rules/naming';
import { checkRule } from '../../../../src/core/rules/rule';
import { shortHistoryIn } from '../../../../src/core/rules/short-history';
import { ruleOf, valuesFrame } from '../../../support/rule-cases';

const HOUR = 3_600_000;

test.each(['usual > ago', 'usual(prod) > ago(gpt-4o)', 'usual("my model") > usual(usual, 1d)'])(
  'metrics may still be called ago and usual: %s',
  (text) => {
    const scope = { metrics: ['ago', 'usual'], series: ['prod', 'gpt-4o', 'my model'] };
    const { tree, problems } = checkExpression(text, scope);
    expect([print(tree), problems]).toEqual([text, []]);
  },
);

test('a week is read, and written as seven days', () => {
  expect(print(parse('usual(ci, 1w) > ago(ci, 7d)').tree)).toBe('usual(ci, 7d) > ago(ci, 7d)');
});

test.each([
  ['latency > usual(latency)', 'latency > usual(latency, 1d)'],
  ['latency > latency offset 1d', 'latency > ago(latency, 1d)'],
  ['fault OR avg(ci, 5m) OFFSET 1w > ci', 'fault OR ago(avg(ci, 5m), 7d) > ci'],
  ['avg_over_time(ci[5m] offset 1d) > ci', 'ago(avg(ci, 5m), 1d) > ci'],
  ['ci > ci(prod) 2 days ago', 'ci > ago(ci(prod), 2d)'],
  ['latency > 2 * `latency` last week', 'latency > 2 * ago(`latency`, 7d)'],
  ['ci > lag(ci, 1)', 'ci > ago(ci, 1)'],
  ['usual(ci - ema) > 0', 'usual(ci - ema, 1d) > 0'],
  ['ago(ci) > 45', 'ago(ci, 1d) > 45'],
  ['usual(ci, 1d) > 45', 'usual(ci, 1d) > 45%'],
])('%s is mended to %s', (text, mended) => {
  const [fix] = checkExpression(text, { metrics: ['latency'], series: ['prod'] }).problems[0].fixes;
  expect(text.slice(0, fix.from) + fix.insert + text.slice(fix.to)).toBe(mended);
});

test.each([
  ['ci > ago(ci, 1)', 'CI is above CI 1 episode earlier'],
  [
    'ago(max(a, 1h), 1d) > 1',
    'the highest a over the last hour as it stood 1 day earlier is above 1',
  ],
  ['load > usual(load, 1d)', 'load is above the usual load for this time of day'],
  ['usual(ci, 1w) > 0.4', 'the usual CI for this time of the week is above 40%'],
  [
    'usual(a + b, 12) > 1',
    'the usual level of (a plus b) for this point in a cycle of 12 episodes is above 1',
  ],
])('%s in words', (text, words) => expect(conditionInWords(parse(text).tree)).toBe(words));

test('a name keeps the cycle and the bound', () => {
  expect(nameFor('latency / usual(latency, 1d) > 1.5')).toBe(
    'latency divided by usual latency by day above 1.5',
  );
});

test.each([
  ['usual(value, 5m)', [1, 1, 1, 1], 'it needs 10 minutes of history, and has 3 minutes so far'],
  [
    'usual(value, 1m)',
    [null, 1, 1],
    'fewer than two of the five periods before have a value at this point',
  ],
  ['ago(value, 1)', [1, null, 1], 'there is no value from that much earlier'],
])('Why tells what %s lacks after %j', (call, values, note) => {
  const why = explain(ruleOf({ when: `${call} > 0` }), valuesFrame(values), values.length - 1);
  expect(why.expressions[0].parts[1]).toMatchObject({ text: call, value: undefined, note });
});

test('a day and a week are the first periods offered', () => {
  const { options } = completionsAt('usual(ci, ', 10);
  expect(options.slice(0, 2).map(({ label }) => label)).toEqual(['1d', '1w']);
});

test.each([
  ['usual(ci, 1d) > 0', 31, 'usual(ci, 1d) needs 2 days of history, and has 30 hours so far.'],
  ['usual(ci, 1d) > 0', 49, undefined],
  ['ago(ci, 1w) > 0', 1, 'ago(ci, 7d) needs 7 days of history, and has none so far.'],
  [
    'ago(ago(ci, 3), 2) > 0',
    5,
    'ago(ago(ci, 3), 2) needs 5 episodes of history, and has 4 so far.',
  ],
  ['ago(ci, 4) > 0', 5, undefined],
])('%s over %i hourly episodes', (when, length, sentence) => {
  const times = { first: 0, last: (length - 1) * HOUR };
  expect(shortHistoryIn(ruleOf({ when }), { length, times })).toBe(sentence);
});

test('a pattern about any metric takes the one that the series has', () => {
  const columns = ['time', 'ci_out', 'unassessed', 'conflict', 'p95 ($&)', 'latency_ms'];
  const fitted = PATTERNS.map(({ rule }) => fittedTo(columns, rule));
  expect(fitted.flatMap((rule) => checkRule(rule, { metrics: columns }))).toEqual([]);
  expect(fitted.map(({ when }) => when)).toContain('`p95 ($&)` / usual(`p95 ($&)`, 1d) > 1.5');
});
