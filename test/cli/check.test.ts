import { expect, test } from 'vitest';
import { vectors } from '../support/vectors';
import { waver } from './waver';

function flagsFor(options) {
  return Object.entries(options).flatMap(([name, value]) => {
    const flag = name.replace('_', '-');
    return value === true ? [] : value === false ? [`--no-${flag}`] : [`--${flag}`, String(value)];
  });
}

test.each(vectors('threshold-check'))(
  "gives CI-1T's report, case %#",
  async ({ episodes, options, expected }) => {
    const { code, stdout, stderr } = await waver(
      ['check', '-', '--format', 'json', ...flagsFor(options)],
      JSON.stringify(episodes),
    );
    expect(code, stderr).toBe(expected.status === 'ok' ? 0 : 2);
    expect(JSON.parse(stdout)).toEqual({
      schemaVersion: 1,
      status: expected.status,
      series: [{ name: 'default', check: expected }],
    });
  },
);

test('prints a table, with the worst status of all series', async () => {
  const { code, stdout, stderr } = await waver(['check', 'test/fixtures/episodes/two-models.csv']);
  expect(code).toBe(2);
  expect(stdout).toMatch(/2 +warn +ci_exceeded +61\.0% +45\.0%/);
  expect(stdout).toMatch(/Status: critical\n$/);
  expect(stderr).toContain('"modèle" lacks ci_out in 1 episode');
});

test('keeps control characters in names away from the terminal', async () => {
  const { stdout, stderr } = await waver(
    ['check', '-'],
    JSON.stringify({ series: 'a\u001b[2Jb', ci_out: 900 }),
  );
  expect(stdout).toContain('a\\u001b[2Jb: ok');
  expect(stdout + stderr).not.toContain('\u001b');
});
