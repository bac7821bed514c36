import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { HIGH, minute, runs, timed, told } from './runs';
import { waver } from './waver';

test('numbering, a pending breach and an open firing go on across runs', async () => {
  const { run } = runs([{ ...HIGH, for: 2 }]);
  expect(await run(timed([0, 9]))).toMatchObject({ code: 0, notices: [], stderr: '' });
  const second = await run(timed([9], 2));
  expect([second.code, told(second.notices)]).toEqual([2, ['3 crossed']]);
  const third = await run(timed([0, 9, 9, 0]));
  expect([third.code, told(third.notices)]).toEqual([0, ['4 recovered']]);
  expect(third.series[0].firings).toEqual([
    { rule: 'High', severity: 'warn', pendingFrom: 2, firingFrom: 3, resolvedAt: 4 },
  ]);
});

test('a run with nothing new keeps its firings, status and exit code', async () => {
  const { run, path } = runs([{ ...HIGH, severity: 'critical' }]);
  const first = await run(timed([0, 9]));
  const saved = readFileSync(path, 'utf8');
  const again = await run(timed([0, 9]));
  expect(again).toMatchObject({ code: 2, status: 'critical', notices: [], stderr: '' });
  expect(again.series[0].firings).toEqual(first.series[0].firings);
  expect(readFileSync(path, 'utf8')).toBe(saved);
  expect((await run(timed([0, 9]), '--format', 'table')).stdout).toContain(
    '0 new episodes after 2',
  );
});

test.each([
  ['no old firing or reminder', { cooldown: 1 }, [9, 0, 9, 9, 9], ['3 crossed']],
  ['nothing once all is well', {}, [9, 0], []],
  ['nothing during a snooze', { snoozedUntil: minute(9) }, [9, 9], []],
  ['a firing that outlasted its snooze', { snoozedUntil: minute(1) }, [9, 9], ['1 crossed']],
])('a first run tells %s', async (_, more, values, expected) => {
  expect(told((await runs([{ ...HIGH, ...more }]).run(timed(values))).notices)).toEqual(expected);
});

test('a series that appears later tells what happened since the previous run', async () => {
  const { run } = runs();
  await run(timed([0, 0, 0, 0], 0, 'a'));
  const { notices } = await run(timed([9, 0, 9, 9, 0, 9, 0], 0, 'b'));
  expect(told(notices)).toEqual(['3 crossed', '5 recovered', '6 crossed', '7 recovered']);
});

test('an episode without a time is always new, even after a time in the future', async () => {
  const { run } = runs([{ ...HIGH, for: 3 }]);
  await run('time,value\n2100-01-01,9\n');
  await run('value\n9\n');
  expect(told((await run('time,value\n2100-01-01,0\n,9\n')).notices)).toEqual(['3 crossed']);
});

test('two series without times are paired in order', async () => {
  const { run } = runs([{ name: 'Apart', when: 'value(a) > value(b)', series: ['a'] }]);
  await run('series,value\na,0\nb,0\n');
  const { notices } = await run('series,value\na,5\na,5\na,5\nb,9\nb,1\nb,9\n');
  expect(told(notices)).toEqual(['3 crossed', '4 recovered']);
});

test('an EMA that Waver computes goes on from the previous run', async () => {
  const { run } = runs([{ name: 'Drift', when: 'ema > 45%' }], '--as', 'disagreement');
  const codes = [];
  for (const score of ['0.1', '0.9', '0.9']) codes.push((await run(`${score} `.repeat(3))).code);
  expect(codes).toEqual([0, 0, 2]);
});

test('a series that is absent keeps its state, and can still be read', async () => {
  const { run } = runs([HIGH, { name: 'Below', when: 'value < value(a) - 8', series: ['b'] }]);
  await run(timed([9], 0, 'a') + timed([5], 0, 'b'));
  const without = await run(timed([5, 0, 5], 1, 'b'));
  expect([without.code, told(without.notices)]).toEqual([2, ['3 crossed', '4 recovered']]);
  expect(without.stderr).toContain('"a" is not in the input, so it still counts as firing.');
  const back = await run(timed([0], 1, 'a'));
  expect([back.code, told(back.notices)]).toEqual([0, ['2 recovered']]);
});

test('rules can be edited, added and removed', async () => {
  const { run, setRules } = runs();
  await run(timed([9, 9]));
  setRules([
    { ...HIGH, when: 'value > 8' },
    { name: 'Sum', when: 'sum(value, 3) > 20' },
  ]);
  expect((await run(timed([9], 2))).notices).toEqual([
    { rule: 'Sum', episode: 3, reason: 'crossed' },
  ]);
  setRules([{ ...HIGH, when: 'value > 10' }]);
  const last = await run(timed([9], 3));
  expect([last.code, told(last.notices)]).toEqual([0, ['4 recovered']]);
  expect(last.stderr).toContain('Rule "Sum" no longer runs on "default"');
});

test.each(['60', '60m'])('a new window of %s is never judged on a part', async (window) => {
  const { run, setRules } = runs();
  await run(timed(Array(200).fill(1)));
  setRules([{ name: 'Sum', when: `sum(value, ${window}) != 60 OR value > 5` }]);
  expect((await run(timed([1, 1, 1], 200))).notices).toEqual([]);
  expect(told((await run(timed([9], 203))).notices)).toEqual(['204 crossed']);
});

test('the state does not grow with the series', async () => {
  const { run, path } = runs([{ name: 'Mean', when: 'avg(value, 80) > 5' }]);
  await run(timed(Array(5000).fill(1)));
  expect(JSON.parse(readFileSync(path, 'utf8')).series[0].times.length).toBeLessThan(82);
});

const CYCLE = { name: 'Cycle', when: 'value > usual(value, 1h) + 3' };

test('a few rows a run tell what one replay of a cycle does', { timeout: 60_000 }, async () => {
  const rows = Array.from({ length: 480 }, (_, at) =>
    // There is an outage, and there are rises, of which two stay under the cycle's peak.
    at >= 200 && at < 230 ? '' : timed([Math.abs((at % 60) - 30) + (at % 130 === 5 ? 9 : 0)], at),
  ).filter(Boolean);
  const { run, path, rulesPath } = runs([CYCLE]);
  const notices = [];
  for (let at = 0; at < rows.length; at += 9)
    notices.push(...(await run(rows.slice(at, at + 9).join(''))).notices);
  const whole = await waver(
    ['check', '-', '--rules', rulesPath, '--format', 'json'],
    rows.join(''),
  );
  expect(notices).toEqual(JSON.parse(whole.stdout).series[0].notices);
  expect(told(notices).filter((each) => each.endsWith('crossed'))).toEqual(
    [136, 236, 366].map((episode) => `${episode} crossed`),
  );
  expect(JSON.parse(readFileSync(path, 'utf8')).series[0].times.length).toBeLessThan(5 * 60 + 35);
});

test('a rule added to a state that kept too little says so, and starts once it can', async () => {
  const { run, setRules } = runs();
  await run(timed(Array(200).fill(1)));
  setRules([CYCLE]);
  expect((await run(timed([9], 200))).stderr).toContain(
    'It cannot be judged yet: usual(value, 1h) needs 2 hours of history, and has 50 minutes so far.',
  );
  const later = await run(timed([...Array(70).fill(1), 9], 201));
  expect([told(later.notices), later.stderr]).toEqual([['272 crossed'], '']);
});

test('a rule added to a state takes its history from the old rows of the input', async () => {
  const { run, setRules, path } = runs();
  const log = timed(Array(400).fill(1));
  await run(log);
  setRules([CYCLE]);
  const added = await run(log + timed([9], 400));
  expect([told(added.notices), added.stderr]).toEqual([['401 crossed'], '']);
  expect(JSON.parse(readFileSync(path, 'utf8')).series[0].times.length).toBeLessThan(5 * 60 + 35);
  const next = await run(timed([1], 401));
  expect([told(next.notices), next.stderr]).toEqual([['402 recovered'], '']);
});

test.each([
  ['rows from before the first run', 0, 400, ['101 crossed']],
  ['a log that stops short of the kept episodes', 0, 380, []],
])('history is restored without renumbering, given %s', async (_, from, to, expected) => {
  const { run, setRules } = runs();
  await run(timed(Array(100).fill(1), 300));
  setRules([{ name: 'Jump', when: 'value > ago(value, 90m)' }]);
  const { notices } = await run(timed(Array(to - from).fill(1), from) + timed([9], 400));
  expect(told(notices)).toEqual(expected);
});

test('an edited rule that waited for history does not blame gaps', async () => {
  const { run, setRules } = runs();
  await run(timed(Array(200).fill(1)));
  setRules([{ ...CYCLE, name: HIGH.name }]);
  const waiting = await run(timed([1, 1, 1, 1], 200));
  expect(waiting.stderr).toMatch(/^[^\n]*It cannot be judged yet[^\n]*\n$/);
  expect((await run(timed(Array(80).fill(1), 204))).stderr).toContain(
    'It was blind for 65 episodes. At episode 205, usual(value, 1h) is unknown: it needs 2 hours of history',
  );
});

test('any split across runs gives the notices of one run', { timeout: 120_000 }, async () => {
  const rules = [
    { ...HIGH, for: 2, keepFiringFor: '3m', criticalWhen: 'value > 8', cooldown: '4m' },
    { name: 'Count', when: 'avg(value, 70) > 4.5', cooldown: 7 },
    { name: 'Time', when: 'delta(value, 65m) > 1', clearWhen: 'value < 3', for: '2m' },
    { name: 'Nested', when: 'zscore(max(value, 3), 55) > 0.5', triggerLimit: 9 },
    { name: 'Apart', when: 'sum(value(a) - value(b), 60) > 0' },
    { name: 'Usual', when: 'avg(value - usual(value, 12m), 3m) > 1' },
    { name: 'Ago', when: 'ago(value(b), 55m) > usual(max(value, 2), 11)' },
  ];
  const value = fc.option(fc.integer({ min: 0, max: 9 }), { freq: 12 });
  const pairs = fc.array(fc.tuple(value, value), { minLength: 90, maxLength: 200, size: 'max' });
  const inOrder = ({ series }) =>
    series.flatMap(({ name, notices }) => notices.map((each) => JSON.stringify([name, each])));
  const property = fc.asyncProperty(
    pairs,
    fc.array(fc.integer({ min: 2, max: 200 }), { minLength: 1, maxLength: 6 }),
    fc.boolean(),
    async (values, cuts, isGrowingLog) => {
      const rows = [[0, 0], ...values].map(
        ([a, b], at) => timed([a], at, 'a') + timed([b], at, 'b'),
      );
      const { run, rulesPath } = runs(rules);
      const ends = [...new Set([1, ...cuts, rows.length])]
        .filter((end) => end <= rows.length)
        .sort((a, b) => a - b);
      const split = [];
      for (const [at, end] of ends.entries()) {
        const piece = rows.slice(isGrowingLog ? 0 : (ends[at - 1] ?? 0), end);
        // A piece of nothing but gaps is refused, so the first row, which is skipped, comes along.
        split.push(...inOrder(await run([...new Set([rows[0], ...piece])].join(''))));
      }
      const whole = await waver(
        ['check', '-', '--rules', rulesPath, '--format', 'json'],
        rows.join(''),
      );
      expect(split.sort()).toEqual(inOrder(JSON.parse(whole.stdout)).sort());
    },
  );
  await fc.assert(property, { numRuns: 25 });
});
