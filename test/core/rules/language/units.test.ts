import { expect, test } from 'vitest';
import { checkExpression } from '../../../../src/core/rules/language/checking/check';

function offered(text: string, severity: string): string[] {
  const { problems } = checkExpression(text);
  expect(problems.map((problem) => problem.severity)).toEqual([severity]);
  return problems[0].fixes.map(
    ({ from, to, insert }) => text.slice(0, from) + insert + text.slice(to),
  );
}

test.each([
  ['latency > 900ms', ['latency > 900', 'latency > 0.9']],
  ['latency > 1.1 seconds OR fault', ['latency > 1.1 OR fault', 'latency > 1100 OR fault']],
  ['1,200ms < latency', ['1200 < latency', '1.2 < latency']],
  ['avg(used, 5m) > 500 tokens', ['avg(used, 5m) > 500']],
  ['cost > $0.05', ['cost > 0.05']],
  ['a / usual(a, 1d) > 2x', ['a / usual(a, 1d) > 2']],
  ['a > 5M', ['a > 5000000']],
])('the unit in %s is an error with a fix', (text, fixes) => {
  expect(offered(text, 'error')).toEqual(fixes);
});

test.each([
  ['latency > usual(latency, 1d) + 50%', 'latency > usual(latency, 1d) * 1.5'],
  ['totalTokens < ago(totalTokens, 1d) - 7%', 'totalTokens < ago(totalTokens, 1d) * 0.93'],
  ['a > 10% + avg(p95_ms, 1h)', 'a > avg(p95_ms, 1h) * 1.1'],
  ['a > wait_ms + run_ms + 20%', 'a > (wait_ms + run_ms) * 1.2'],
  ['a > count(fault, 20) + 50%', 'a > count(fault, 20) * 1.5'],
])('%s warns, and offers %s', (text, fix) => {
  expect(offered(text, 'warning')).toEqual([fix]);
});

test.each([
  'ci > usual(ci, 1d) + 10%',
  'quality < usual(quality, 1d) - 5%',
  'a > usual(requests_error_rate, 1d) + 1%',
  'a > avg(latency > 900, 20) + 10%',
  'a > latency / usual(latency, 1d) + 50%',
  'latency > usual(latency, 1d) + 0.5',
  'latency > usual(latency, 1d) * (1 + 50%)',
])('%s may mean what it says', (text) => expect(checkExpression(text).problems).toEqual([]));
