import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { waver } from './waver';

export const HIGH = { name: 'High', when: 'value > 5' };

export const minute = (count) => new Date(Date.UTC(2026, 0, 1, 0, count)).toISOString();

/** A value a minute, from minute `from` on. */
export function timed(values, from = 0, series = 'default') {
  const row = (value, at) => `${JSON.stringify({ series, time: minute(from + at), value })}\n`;
  return values.map(row).join('');
}

export const told = (notices) => notices.map(({ episode, reason }) => `${episode} ${reason}`);

/** Runs of the command that share a state file, in a folder that goes with the test. */
export function runs(rules: object[] = [HIGH], ...always: string[]) {
  const folder = mkdtempSync(join(tmpdir(), 'waver-state-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const [path, rulesPath] = [join(folder, 'state.json'), join(folder, 'rules.json')];
  const setRules = (rules) =>
    writeFileSync(rulesPath, JSON.stringify({ format: 'waver-rules', version: 1, rules }));
  setRules(rules);
  const args = ['check', '-', '--rules', rulesPath, '--state', path, '--format', 'json', ...always];
  async function run(input, ...flags) {
    const result = await waver([...args, ...flags], input);
    const report = result.stdout.startsWith('{') ? JSON.parse(result.stdout) : { series: [] };
    return { ...result, ...report, notices: report.series.flatMap(({ notices }) => notices) };
  }
  return { folder, path, rulesPath, setRules, run };
}
