import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { writeRulesFile } from '../../src/core/rules/rules-file';
import { waver } from './waver';

const folder = mkdtempSync(join(tmpdir(), 'waver-encodings-'));
afterAll(() => rmSync(folder, { recursive: true }));

const RULES = writeRulesFile([
  { name: 'High', when: 'ci > 45%', series: ['Zürich'], severity: 'critical' },
]);
const EPISODES = 'series,ci\nZürich,90%\n';
const withStrayByte = (text: string) => Buffer.concat([Buffer.from(text), Buffer.of(0xa0)]);

function check(rules: string | Uint8Array, episodes: string | Uint8Array) {
  const path = join(folder, 'rules.json');
  writeFileSync(path, rules);
  return waver(['check', '-', '--rules', path], episodes);
}

test.each(['utf8', 'utf16le', 'latin1'] as const)(
  'a rule in %s finds its series',
  async (encoding) => {
    expect(await check(Buffer.from(RULES, encoding), EPISODES)).toMatchObject({
      code: 2,
      stderr: '',
    });
  },
);

test('a stray byte beside text that may be UTF-8 gets a warning', async () => {
  const episodes = Buffer.concat([
    Buffer.from('series,ci\nHawaiʻi,90%\n'),
    Buffer.from('é,9%', 'latin1'),
  ]);
  expect((await check(RULES, episodes)).stderr).toContain('Line 3 holds a byte that is not UTF-8');
});

test('a stray byte in the episodes or the rules fails the check, and its line is named', async () => {
  expect(await check(RULES, withStrayByte(EPISODES))).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('Line 3 holds a byte that is not UTF-8'),
  });
  expect(await check(withStrayByte(RULES), EPISODES)).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/rules.json: Line \d+ holds a byte that is not UTF-8/),
  });
});
