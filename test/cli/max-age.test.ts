import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { minute, runs, timed, told } from './runs';
import { waver } from './waver';

const setClock = (minutes) => vi.setSystemTime(new Date(minute(minutes)));
beforeEach(() => vi.useFakeTimers({ toFake: ['Date'] }));
afterEach(() => vi.useRealTimers());

const check = (input, ...flags) => waver(['check', '-', '--max-age', '1h', ...flags], input);

test.each([
  ['thresholds', () => []],
  ['rules', () => ['--rules', runs().rulesPath]],
])('with %s, an old series is an alert and a fresh one is not', async (_, flagsOf) => {
  const [flags, input] = [flagsOf(), timed([0], 0, 'old') + timed([0], 30, 'fresh')];
  setClock(60);
  expect((await check(input, ...flags)).code).toBe(0);
  setClock(61);
  const { code, stdout } = await check(input, ...flags);
  expect(code).toBe(2);
  expect(stdout).toMatch(/^old: warn.*^fresh: ok.*^Status: warn/ms);
  expect(stdout).toContain('The last episode is from 2026-01-01 00:00:00 UTC, more than 1h ago.');
  expect(JSON.parse((await check(input, ...flags, '--format', 'json')).stdout)).toMatchObject({
    status: 'warn',
    series: [
      {
        age: { lastTime: minute(0), stale: true },
        notices: [{ rule: 'No new episodes', episode: 1, reason: 'crossed' }],
      },
      { age: { stale: false } },
    ],
  });
  expect((await check(input, ...flags, '--retired', 'old', '--retired', 'x')).code).toBe(0);
});

test.each([
  ['the same log', timed([0, 0])],
  ['an empty input', ''],
  ['a header alone', 'time,value\n'],
  ['an empty list', '[]'],
  ['another series', timed([0], 300, 'other')],
])('with a state and %s, a silence is one notice and one recovery', async (_, input) => {
  const withRules = runs(undefined, '--max-age', '1h').run;
  const { path } = runs();
  async function without(text) {
    const { code, stdout } = await check(text, '--state', path, '--format', 'json');
    return { code, notices: JSON.parse(stdout).series.flatMap(({ notices = [] }) => notices) };
  }
  for (const run of [withRules, without]) {
    const seen = [];
    for (const [now, text] of [
      [2, timed([0, 0])],
      [30, input],
      [90, input],
      [200, input],
      [301, timed([0], 300)],
      [302, input],
    ]) {
      setClock(now);
      const { code, notices } = await run(text);
      seen.push([code, ...told(notices)].join(' '));
    }
    expect(seen).toEqual(['0', '0', '2 2 crossed', '2', '0 3 recovered', '0']);
  }
});

test('a run without the flag leaves a silence standing, and retiring ends it', async () => {
  const { run } = runs();
  setClock(90);
  expect(told((await run(timed([0]), '--max-age', '1h')).notices)).toEqual(['1 crossed']);
  expect(await run(timed([0]))).toMatchObject({ code: 0, notices: [] });
  expect(await run('', '--max-age', '1h')).toMatchObject({ code: 2, notices: [] });
  const retiring = await run('', '--max-age', '1h', '--retired', 'default');
  expect([retiring.code, told(retiring.notices)]).toEqual([0, ['1 recovered']]);
});

test('a series without times, or from the future, does not pass without a word', async () => {
  setClock(0);
  const untimed = await check('ci_out\n900\n');
  expect(untimed.stderr).toContain('cannot tell whether it is fresh');
  expect(untimed.stdout).toContain('Age unknown');
  const { stdout } = await check('ci_out\n900\n', '--format', 'json');
  expect(JSON.parse(stdout).series[0].age).toEqual({ lastTime: null, stale: null });
  expect((await check(timed([0], 120))).stderr).toContain('lies in the future');
  const { run } = runs(undefined, '--max-age', '1h');
  expect((await run('value\n1\n')).stderr).toContain('counts from this run');
  setClock(61);
  expect((await run('')).code).toBe(2);
});

test('refuses what cannot work, and says why', async () => {
  const { run, path } = runs();
  const refusal = async (running) => {
    const { code, stderr } = await running;
    expect(code).toBe(1);
    return stderr;
  };
  for (const age of ['60', '0s', 'soon'])
    expect(await refusal(run('', '--max-age', age))).toContain('expected a time such as');
  expect(await refusal(run('', '--retired', 'a'))).toContain('--retired needs --max-age');
  expect(await refusal(check(''))).toContain('The input is empty');
  expect(await refusal(run('', '--max-age', '1h'))).toContain('knows of no series yet');
  await run(timed([0]));
  expect(await refusal(check(timed([0]), '--state', path))).toContain('Give --rules too');
});
