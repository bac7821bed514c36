import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test, vi } from 'vitest';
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
  expect(stderr.endsWith('\r\u001b[K')).toBe(true);
});
