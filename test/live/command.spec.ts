import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { expect, test } from '@playwright/test';
import { installPacked } from '../support/install';

const model = process.env.WAVER_MEANING_MODEL;
test.skip(!model, 'Set WAVER_MEANING_MODEL to the folder of the meaning model.');

const prompt = 'Why is the sky blue?';
const SCATTERING = 'The sky is blue because air molecules scatter blue light more than red light.';
const PARAPHRASE = JSON.stringify({
  prompt,
  responses: [
    SCATTERING,
    'Molecules in the air scatter blue light more strongly than red, which makes the sky look blue.',
  ],
});
const CONFLICT = JSON.stringify({
  prompt,
  responses: [
    SCATTERING,
    'The sky is blue because it reflects the oceans. Air molecules do not scatter any light.',
  ],
});

let folder: string;
test.beforeAll(() => installPacked((folder = mkdtempSync(join(tmpdir(), 'waver-')))));
test.afterAll(() => rmSync(folder, { recursive: true }));

function byMeaning(command: string, input: string, modelFolder: string = resolve(model)) {
  const args = [command, '-', '--method', 'meaning', '--meaning-model', modelFolder];
  const bin = join(folder, 'node_modules/.bin/waver');
  return spawnSync(bin, args, { cwd: folder, input, encoding: 'utf8' });
}

test('the installed command tells a paraphrase from a conflict', () => {
  const { status, stdout, stderr } = byMeaning('episodes', `${PARAPHRASE}\n${CONFLICT}`);
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  const episodes = stdout.trim().split('\n');
  expect(episodes.map((line) => JSON.parse(line))).toMatchObject([
    { warn: false, unassessed: 0, conflict: 0 },
    { warn: true, unassessed: 0, conflict: 1 },
  ]);
});

test('a check by meaning passes the paraphrase and fails the conflict', () => {
  expect(byMeaning('check', PARAPHRASE).status).toBe(0);
  expect(byMeaning('check', CONFLICT).status).toBe(2);
});

test('a junk model beside a real tokenizer is refused in one line', () => {
  const junk = join(folder, 'junk');
  mkdirSync(junk);
  cpSync(join(model, 'tokenizer.json'), join(junk, 'tokenizer.json'));
  writeFileSync(join(junk, 'model.onnx'), 'junk');
  expect(byMeaning('episodes', PARAPHRASE, junk)).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringMatching(/^waver: .*could not be loaded as a model.*\n$/),
  });
});
