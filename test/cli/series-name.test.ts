import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { HIGH, runs, timed, told } from './runs';
import { waver } from './waver';

const ON_PROD = { ...HIGH, series: ['prod'] };
const UNNAMED = 'value\n1\n9\n';

function check(rules, input, ...flags) {
  const { folder, rulesPath } = runs(rules);
  const file = join(folder, 'prod.csv');
  writeFileSync(file, input);
  return waver(['check', file, '--rules', rulesPath, ...flags]);
}

test.each([ON_PROD, { name: 'High', when: 'value(prod) > 5' }])(
  '%j is refused with the flag to give, and fires with it',
  async (rule) => {
    const refused = await check([rule], UNNAMED);
    expect([refused.code, refused.stdout]).toEqual([1, '']);
    expect(refused.stderr.trim().split('\n').at(-1)).toContain('--series NAME');
    const named = await check([rule], UNNAMED, '--series', 'prod');
    expect([named.code, named.stderr]).toEqual([2, '']);
    expect(named.stdout).toMatch(/^prod: warn, 1 firing/);
  },
);

test('a rule that is left out is named, while the others run on "default"', async () => {
  const { code, stdout, stderr } = await check(
    [{ name: 'Low', when: 'value < 0' }, ON_PROD],
    UNNAMED,
  );
  expect([code, stdout]).toEqual([0, expect.stringMatching(/^default: ok/)]);
  expect(stderr).toMatch(/"High".*No series is called "prod".*--series NAME/);
});

test('the flag is not offered where the input names its series', async () => {
  const { code, stderr } = await check([ON_PROD], 'series,value\nstaging,9\n');
  expect(code).toBe(1);
  expect(stderr).not.toContain('--series');
});

test.each([
  ['ci_out\n5000\n', 'prod', ['prod']],
  ['ci_out\n5000\n', 'cafe\u0301', ['caf\u00e9']],
  ['series,ci_out\nprod,5000\n', 'prod', ['prod']],
  ['{"ci_out":5000}\n{"series":"b","ci_out":5000}\n', 'prod', ['prod', 'b']],
  ['{"prompt":"Capital?","responses":["Lima","Lima"]}\n', 'prod', ['prod']],
])('episodes and the threshold check read %j with --series %s', async (input, name, names) => {
  const episodes = await waver(['episodes', '-', '--series', name], input);
  const lines = episodes.stdout.trim().split('\n');
  expect(lines.map((line) => JSON.parse(line).series)).toEqual(names);
  expect((await waver(['check', '-', '--series', name], input)).stdout).toContain(
    `${names[0]}: ok`,
  );
});

test.each([
  ['series,value\nstaging,9\n', 'prod', /names its own: "staging"/],
  ['series,value\nprod,9\nstaging,9\n', 'prod', /names its own: "prod".*"staging"/],
  ['{"value":1}\n{"series":"prod","value":2}\n', 'prod', /another series of that name/],
  [UNNAMED, ' ', /--series needs a name/],
])('%j is refused with --series %j', async (input, name, message) => {
  expect(await check([HIGH], input, '--series', name)).toEqual({
    code: 1,
    stdout: '',
    stderr: expect.stringMatching(message),
  });
});

test('a state file goes on under the name', async () => {
  const { run } = runs([{ ...ON_PROD, for: 2 }], '--series', 'prod');
  expect((await run(timed([1, 9]))).code).toBe(0);
  const { code, series, notices, stderr } = await run(timed([9], 2));
  expect([code, series[0].name, told(notices), stderr]).toEqual([2, 'prod', ['3 crossed'], '']);
});

test('a state file from runs without the flag offers it, and says once that it keeps "default"', async () => {
  const { run } = runs([ON_PROD]);
  expect((await run(timed([1]))).stderr).toContain('--series NAME');
  const named = await run(timed([1, 9]), '--series', 'prod');
  expect([named.code, told(named.notices)]).toEqual([2, ['2 crossed']]);
  expect(named.stderr).toMatch(/"prod" starts afresh.*keeps "default"/);
  expect((await run(timed([9], 2), '--series', 'prod')).stderr).toBe('');
});
