import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test, vi } from 'vitest';
import { servedSuite, withJson } from './suites';
import { waver } from './waver';

vi.mock('../../src/cli/meaning/runtime', () => ({
  startModel: async () => async () => ({ entails: 0.98, contradicts: 0.01, neutral: 0.01 }),
}));

const folder = mkdtempSync(join(tmpdir(), 'waver-'));
mkdirSync(join(folder, 'onnx'));
for (const name of ['tokenizer.json', 'onnx/model.onnx']) writeFileSync(join(folder, name), '');
afterAll(() => rmSync(folder, { recursive: true }));

const byMeaning = (path = folder) => ['--method', 'meaning', '--meaning-model', path];
const PROSE = JSON.stringify({
  prompt: 'Why do leaves change colour?',
  responses: [
    'The green pigment breaks down in autumn, so that the other pigments in the leaves show.',
    'As the days shorten, trees stop making chlorophyll and the leaves reveal what lay beneath it.',
  ],
});

describe.each(['episodes', 'check'])('%s', (command) => {
  test('says that prose was not assessed, and what to do', async () => {
    const { stderr } = await waver([command, '-'], PROSE);
    expect(stderr).toMatch(/Not assessed.* 1 of 1 episode, .*--method meaning --meaning-model DIR/);
  });

  test('compares it by meaning', async () => {
    const { code, stdout, stderr } = await waver([command, '-', ...byMeaning()], PROSE);
    expect(code).toBe(0);
    expect(stdout).toMatch(/"ci_out":0,.*"unassessed":0,|Status: ok/);
    expect(stderr).not.toMatch(/Not assessed|Checking meaning/);
  });

  test.each([
    [['--method', 'meaning'], '--method meaning needs --meaning-model DIR'],
    [['--meaning-model', folder], '--meaning-model needs --method meaning'],
    [byMeaning(join(folder, 'none')), 'There is no such folder'],
    [byMeaning(join(folder, 'tokenizer.json')), 'It is a file'],
    [byMeaning(join(folder, 'onnx')), 'lack tokenizer.json'],
  ])('refuses bad flags %#', async (flags, message) => {
    const { code, stdout, stderr } = await waver([command, '-', ...flags], PROSE);
    expect({ code, stdout }).toEqual({ code: 1, stdout: '' });
    expect(stderr).toContain(message);
  });
});

test('run and compare settle prose only by meaning', async () => {
  const { prompt, responses } = JSON.parse(PROSE);
  const { run, script, path } = await servedSuite({ prompts: [{ prompt }] });
  const files = [path('before.jsonl'), path('after.jsonl')];
  script.reply = () => responses[0];
  await run('--out', files[0]);
  script.reply = () => responses[1];
  expect((await run('--baseline', files[0], '--out', files[1])).verdict).toBe('not assessed');
  expect((await run('--baseline', files[0], ...byMeaning())).verdict).toBe('same');
  expect((await withJson(['compare', ...files])).verdict).toBe('not assessed');
  expect((await withJson(['compare', ...files, ...byMeaning()])).verdict).toBe('same');
});

test('says why the model left an episode unassessed', async () => {
  const responses = [
    'Im Herbst baut der Baum das Chlorophyll ab, und die anderen Farbstoffe werden sichtbar.',
    'Wenn die Tage kürzer werden, verschwindet das Grün aus den Blättern der meisten Bäume.',
  ];
  const text = JSON.stringify({ prompt: 'Warum färben sich die Blätter?', responses });
  const { code, stdout, stderr } = await waver(['episodes', '-', ...byMeaning()], text);
  expect({ code, ...JSON.parse(stdout) }).toMatchObject({ code: 0, unassessed: 1 });
  expect(stderr).toMatch(/Not assessed.*reads only English/);
});

test('a terminal gets progress on a line that is cleared at the end', async () => {
  const { stderr } = await waver(['episodes', '-', ...byMeaning()], PROSE, { isTTY: true });
  expect(stderr).toContain('Checking meaning, row 1 of 1… 0%');
  expect(stderr.split('\r\u001b[K').at(-1)).toMatch(/^Read standard input as /);
});
