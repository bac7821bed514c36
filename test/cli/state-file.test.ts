import { spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { lockFile } from '../../src/cli/state/lock';
import { startWebhookServer } from '../support/webhook-server';
import { runs, timed, told } from './runs';

const V1 = fs.readFileSync(new URL('../fixtures/formats/state-v1.json', import.meta.url), 'utf8');

test('opens a state file of version 1', async () => {
  const hook = await startWebhookServer();
  onTestFinished(async () => void (await hook.close()));
  const { run, path } = runs([{ name: 'High', when: 'avg(value, 2) > 5' }]);
  fs.writeFileSync(path, V1);
  expect((await run(timed([0, 0, 9, 9, 3, 0]), '--webhook', hook.url)).code).toBe(0);
  expect(told(hook.received)).toEqual(['4 crossed', '6 recovered']);
});

test.each([
  ['', 'is empty'],
  [V1.slice(0, 80), 'is not valid JSON'],
  ['{"format":"waver-rules","version":1}', 'was not written by waver check'],
  ['{"format":"waver-state","version":2}', 'is from a newer Waver (format 2)'],
  [V1.replace(/"offset": ?0/, '"offset": 7'), 'is damaged at series.0'],
])('a state file that cannot be read is left as it is (%#)', async (text, cause) => {
  const { run, path, folder } = runs();
  fs.writeFileSync(path, text);
  const { code, stdout, stderr } = await run(timed([9]));
  expect([code, stdout]).toEqual([1, '']);
  expect(stderr).toContain(`${path} ${cause}, and was left as it is.`);
  expect(fs.readFileSync(path, 'utf8')).toBe(text);
  expect(fs.readdirSync(folder).sort()).toEqual(['rules.json', 'state.json']);
});

test('a folder is no state file, and a missing folder is made', async () => {
  const { run, folder } = runs();
  fs.mkdirSync(join(folder, 'taken'));
  expect((await run(timed([0]), '--state', join(folder, 'taken'))).stderr).toContain('is a folder');
  expect((await run(timed([0]), '--state', join(folder, 'new/state.json'))).code).toBe(0);
});

test('the file is replaced whole, behind its link and with its permissions', async () => {
  const { run, path, folder } = runs();
  await run(timed([0]));
  const old = fs.readFileSync(path, 'utf8');
  fs.chmodSync(path, 0o600);
  fs.linkSync(path, join(folder, 'old'));
  fs.symlinkSync(path, join(folder, 'link'));
  await run(timed([0, 9]), '--state', join(folder, 'link'));
  expect(fs.readFileSync(join(folder, 'old'), 'utf8')).toBe(old);
  expect(fs.readFileSync(path, 'utf8')).not.toBe(old);
  expect(fs.statSync(path).mode & 0o777).toBe(0o600);
  expect(fs.readdirSync(folder).sort()).toEqual(['link', 'old', 'rules.json', 'state.json']);
});

test('what crashed runs leave behind does not hold the lock', async () => {
  const { run, path, folder } = runs();
  const lock = await lockFile(path);
  const claim = fs.readdirSync(folder).find((name) => name.includes('.lock-'));
  await lock.release();
  const { pid } = spawnSync(process.execPath, ['--version']);
  fs.writeFileSync(join(folder, claim.replace(`-${process.pid}-`, `-${pid}-`)), '');
  const elsewhere = `${path}.lock-00000000-1-00000000`;
  fs.writeFileSync(elsewhere, '');
  fs.utimesSync(elsewhere, 1, 1);
  expect((await run(timed([0]))).code).toBe(0);
  expect(fs.readdirSync(folder).sort()).toEqual(['rules.json', 'state.json']);
});

test('a run whose lock was taken over finds out', async () => {
  const { path, folder } = runs();
  const stalled = await lockFile(path);
  for (const name of fs.readdirSync(folder)) fs.utimesSync(join(folder, name), 1, 1);
  const next = await lockFile(path);
  await expect(stalled.confirm()).rejects.toThrow('Another run took over');
  await Promise.all([stalled.release(), next.release()]);
});
