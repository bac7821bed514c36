import { expect, test } from 'vitest';
import { HIGH, runs, timed } from './runs';
import { waver } from './waver';

const CYCLE = { name: 'Cycle', when: 'value / usual(value, 10m) > 2' };
const REASON = 'usual(value, 10m) needs 20 minutes of history, and has 4 minutes so far.';
const FEW = [1, 1, 1, 1, 1];

const check = (rules, values, ...flags) =>
  waver(['check', '-', '--rules', runs(rules).rulesPath, ...flags], timed(values));

test.each([
  ['not checked', [CYCLE]],
  ['ok', [CYCLE, HIGH]],
])('the report names a rule that waits for history, and reads "%s"', async (state, rules) => {
  expect(await check(rules, FEW)).toMatchObject({
    code: 0,
    stdout: `default: ${state}, 0 firings (0 open) and 0 notices in 5 episodes\n"Cycle" waits for history: ${REASON}\n\nStatus: ok\n`,
  });
});

test.each([
  [[CYCLE], { unchecked: true, waiting: [{ rule: 'Cycle', reason: REASON }] }],
  [[CYCLE, HIGH], { waiting: [{ rule: 'Cycle', reason: REASON }] }],
  [[{ name: 'Long', when: 'avg(value, 9) > 5' }], { unchecked: true }],
  [[HIGH], {}],
])('the JSON tells what was not judged, with a state and without: %j', async (rules, more) => {
  const expected = [{ name: 'default', firings: [], notices: [], ...more }];
  const alone = await check(rules, FEW, '--format', 'json');
  expect(JSON.parse(alone.stdout)).toEqual({ schemaVersion: 1, status: 'ok', series: expected });
  expect((await runs(rules).run(timed(FEW))).series).toEqual(expected);
});

test.each([
  [
    'an OR with a side that waits',
    `${CYCLE.when} OR value > 5`,
    [9, 1, 1, 1, 1],
    `It is judged only in part: ${REASON}`,
  ],
  [
    'an OR with a side that has no ratio',
    `${CYCLE.when} OR value > 5`,
    Array(30).fill(0),
    'It is judged only in part: usual(value, 10m) is 0',
  ],
  [
    'an AND that had to wait',
    `${CYCLE.when} AND value > 0`,
    [0, ...Array(30).fill(1)],
    'It was blind for 16 episodes. At episode 4, usual(value, 10m) is unknown: it needs 20 minutes',
  ],
  [
    'a usual level that was always 0',
    'avg(value / usual(value, 10m), 3) > 2',
    [...Array(30).fill(0), 9],
    'on any episode. At the last, usual(value, 10m) is 0, so the ratio is unknown.',
  ],
  [
    'a divisor that fell to 0',
    '1 / value > 2',
    [1, 0, 0, 0],
    'the last 3 episodes. At episode 4, value is 0',
  ],
  ['missing values', HIGH.when, [1, null, null, null, 1], 'for 1 episode, because of gaps.'],
])('the warning names the cause: %s', async (_, when, values, expected) => {
  expect((await check([{ name: 'Rule', when }], values)).stderr).toContain(expected);
});
