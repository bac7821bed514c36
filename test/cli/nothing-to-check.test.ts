import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { runs } from './runs';
import { waver } from './waver';

const NOW = new Date().toISOString();
const refusal = (message) => ({ code: 1, stdout: '', stderr: expect.stringMatching(message) });

describe('thresholds', () => {
  test.each([
    ['latency\n5\n', [], /nothing to check: no episode has a CI.*as a single column.*"latency"/],
    ['{"version":2}', ['--format', 'json'], /nothing to check.*"version"/],
    ['ci_out,latency\n,5\n', [], /nothing to check/],
    ['warn,latency\ntrue,5\n', [], /nothing to check/],
    ['fault,latency\ntrue,5\n', ['--no-fault-alert'], /authority level or a ghost\./],
    ['question,answer\n2+2?,4\n3+3?,6\n', [], /nothing to check.*two answers or more/],
    ['latency\n5\n', ['--max-age', '1h'], /nothing to check/],
  ])('find nothing in %j %j', async (input, flags, message) => {
    expect(await waver(['check', '-', ...flags], input)).toEqual(refusal(message));
  });

  test.each([
    ['fault,latency\nfalse,5\n', [], 0],
    ['fault,latency\ntrue,5\n', [], 2],
    ['series,ci_out,latency\na,,5\nb,900,5\n', [], 0],
    [`time,latency\n${NOW},5\n`, ['--max-age', '1h'], 0],
    ['time,latency\n2020-01-01,5\n', ['--max-age', '1h'], 2],
  ])('have something to check in %j %j', async (input, flags, code) => {
    expect((await waver(['check', '-', ...flags], input)).code).toBe(code);
  });

  test('do not call a series ok that has nothing to check, beside one that has', async () => {
    const input = 'series,ci_out,latency\na,,5\nb,900,5\n';
    expect((await waver(['check', '-'], input)).stdout).toMatch(/^a: not checked,[^]*^b: ok,/m);
    const { series } = JSON.parse((await waver(['check', '-', '--format', 'json'], input)).stdout);
    expect(series.map(({ unchecked }) => unchecked)).toEqual([true, undefined]);
  });
});

describe('rules', () => {
  const ELSEWHERE = { name: 'High', when: 'value > 5', series: ['other'] };

  test.each([
    [[ELSEWHERE], /no enabled rule covers any series. The input has "default"/],
    [[{ name: 'Off', when: 'value > 5', enabled: false }], /no enabled rule covers/],
    [[{ name: 'Drift', when: 'ci > 45%' }], /rules read "ci", and their series have only "value"/],
  ])('%j find nothing', async (rules, message) => {
    const args = ['check', '-', '--rules', runs(rules).rulesPath];
    expect(await waver(args, 'value\n9\n')).toEqual(refusal(message));
  });

  test('with a state, a rule may wait for its series', async () => {
    expect((await runs([ELSEWHERE]).run('value\n9\n')).code).toBe(0);
  });

  test('a first run with nothing that the rules read leaves no state, but a later one is a gap', async () => {
    const { run, path } = runs([{ name: 'Drift', when: 'ci > 45%' }]);
    expect(await run('value\n9\n')).toMatchObject(refusal(/nothing to check/));
    expect(existsSync(path)).toBe(false);
    await run('ci_out\n900\n');
    expect((await run('value\n9\n')).code).toBe(0);
  });
});

describe('the format', () => {
  const PROMETHEUS = JSON.stringify({
    data: { resultType: 'vector', result: [{ metric: { __name__: 'ci' }, value: [1.8e9, '0.1'] }] },
  });
  const ANSWERS = 'prompt,answer\nHi,a\nHi,a\n';

  test.each([
    [PROMETHEUS, [], 'JSON: Prometheus'],
    [JSON.stringify({ content: [{ text: PROMETHEUS }] }), [], 'JSON: Prometheus, in a tool result'],
    [ANSWERS, [], 'CSV: one answer a row'],
    [
      '{"q":"Hi","a":"b"}\n{"q":"Hi","a":"b"}',
      ['--prompt-field', 'q', '--answer-field', 'a'],
      'JSON Lines: answers, by the chosen fields',
    ],
  ])('of another tool is named on standard error: %s', async (input, flags, name) => {
    for (const command of ['episodes', 'check']) {
      const { code, stdout, stderr } = await waver([command, '-', ...flags], input);
      expect([code, stderr.split('\n')[0]]).toEqual([0, `Read standard input as ${name}.`]);
      expect(stdout).not.toContain(name);
    }
  });

  test('is named for both sides of a comparison', async () => {
    const path = join(runs().folder, 'before.csv');
    writeFileSync(path, ANSWERS);
    const { stderr } = await waver(['compare', path, '-'], ANSWERS);
    expect(stderr).toContain(`Read ${path} as CSV: one answer a row.`);
    expect(stderr).toContain('Read standard input as CSV: one answer a row.');
  });

  test('comes with the guesses that a flag would change', async () => {
    const days = 'time,prompt,answer\n2026-03-01,Hi,a\n2026-03-02,Hi,a\n';
    expect((await waver(['episodes', '-'], days)).stderr).toMatch(/2 days.*--split day\|run/);
  });

  test.each([
    ['time,ci_out\n2026-03-01,900\n', 'CSV'],
    ['{"nodes":[{"episodes":[{"ci_out":900}]}]}', 'JSON: a fleet'],
    ['{"prompt":"Hi","responses":["a","a"]}', 'JSON: recorded answers'],
  ])("of Waver's own is named only to a person at a terminal: %s", async (input, name) => {
    expect((await waver(['check', '-'], input)).stderr).not.toContain(name);
    const { stderr } = await waver(['check', '-'], input, { isTTY: true });
    expect(stderr).toContain(`Read standard input as ${name}.`);
  });
});
