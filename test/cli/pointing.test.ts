import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { OPTION_OF_CHOICE } from '../../src/cli/input';
import { commandFor, flagsFor } from '../../src/core/formats/command-line';
import { HOME_MADE } from '../support/other-logs';
import { waver } from './waver';

const LOG = JSON.stringify({ version: 2, calls: HOME_MADE });

const wordsOf = (line) =>
  execFileSync('bash', ['-c', `printf '%s\\0' ${line}`], { encoding: 'utf8' })
    .split('\0')
    .slice(0, -1);

test('a refusal names the fields and the flags, and the flags that it suggests work', async () => {
  const refused = await waver(['check', '-'], LOG);
  expect(refused.code).toBe(1);
  expect(refused.stderr).toMatch(/The records have .*"we\.sent", "bot's words" and "engine"/);
  expect(refused.stderr).toContain('--prompt-field and --answer-field, or --value-field');
  const flags = wordsOf(refused.stderr.split('These look likely: ')[1]);
  const { code, stdout } = await waver(['episodes', '-', ...flags], LOG);
  expect(code).toBe(0);
  expect(
    stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toMatchObject([
    { series: 'small-1', ci_out: 0 },
    { series: 'small-1', failed: 0 },
  ]);
  expect((await waver(['check', '-', ...flags], LOG)).code).toBe(2);
});

test('compare reads both files by the pointed fields', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'waver-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const before = join(folder, 'before.json');
  writeFileSync(before, LOG);
  const flags = ['--prompt-field', 'we.sent', '--answer-field', "bot's words"];
  const { stdout } = await waver(['compare', before, '-', ...flags], LOG);
  expect(stdout).toMatch(/Failed samples +1 of 6 +1 of 6/);
});

test('the flag that is shown for each choice is the one that the command takes', () => {
  for (const [choice, { long }] of Object.entries(OPTION_OF_CHOICE))
    expect(flagsFor({ [choice]: 'x' })).toBe(`${long} x`);
  expect(flagsFor({ skipBadRows: true, zone: undefined, method: 'meaning' })).toBe(
    '--skip-bad-rows --method meaning --meaning-model DIR',
  );
});

test.each([
  'a b',
  "it's",
  '$HOME `date` $(date)',
  'a[0]*',
  '~',
  '{a,b}',
  'a\\b!',
  "two\nlines \u001b[0m'\\",
  '\u202eé',
])('a shell takes %j in a copied command as it stands', (text) => {
  const command = commandFor({ answerField: text }, `-${text}`);
  expect(command).not.toMatch(/[\p{Cc}\p{Bidi_Control}]/u);
  expect(wordsOf(command)).toEqual(['waver', 'episodes', `./-${text}`, '--answer-field', text]);
});
