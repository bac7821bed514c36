import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { startModelServer, type ModelServerOptions } from '../support/model-server';
import { asLog } from '../support/recorded-log';
import { waver } from './waver';

export const sum = (at: number) => `What is ${at} + 100?`;
export const sums = (count: number, from = 0) =>
  Array.from({ length: count }, (_, at) => ({
    prompt: sum(from + at),
    expected: String(from + at + 100),
  }));

/** The right answer to a prompt of `sums`. */
export const solve = ({ prompt }) => String(Number(/\d+/.exec(prompt)[0]) + 100);

/** Recorded answers to `sums`, which are right unless their position is listed in `wrong`. */
export function recorded(prompts, { wrong = [] as number[], samples = 5, ...more } = {}) {
  return prompts.map((row, at) => ({
    ...row,
    responses: Array(samples).fill(wrong.includes(at) ? '7' : row.expected),
    ...more,
  }));
}

/** A folder that goes with the test. */
export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), 'waver-suite-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const path = (name: string) => join(folder, name);
  const read = (name: string) => readFileSync(path(name), 'utf8');
  function write(name: string, content: string | Uint8Array | object[]) {
    writeFileSync(path(name), Array.isArray(content) ? asLog(content) : content);
    return path(name);
  }
  const rows = (name: string) => read(name).trim().split('\n').map(JSON.parse);
  return { folder, path, read, write, rows };
}

export async function withJson(args: string[], input?: string) {
  const result = await waver([...args, '--format', 'json'], input);
  return { ...result, ...(result.stdout && JSON.parse(result.stdout)) };
}

/** A suite file on a scripted server. Set `script.reply` to change what the server says. */
export async function servedSuite({ models = [{}] as object[], ...suite } = {}) {
  const script: Pick<ModelServerOptions, 'reply'> = { reply: solve };
  const server = await startModelServer({ reply: (...args) => script.reply(...args) });
  onTestFinished(server.close);
  const files = scratch();
  const file = {
    ...{ format: 'waver-suite', version: 1, name: 'Sums', prompts: sums(6), ...suite },
    models: models.map((own) => ({ name: 'q8', baseUrl: server.baseUrl, model: 'smol', ...own })),
  };
  const suitePath = files.write('suite.json', JSON.stringify(file));
  return {
    ...files,
    ...{ script, server, file, suitePath, host: new URL(server.baseUrl).host },
    run: (...flags: string[]) => withJson(['run', suitePath, ...flags]),
    runAsText: (...flags: string[]) => waver(['run', suitePath, ...flags]),
  };
}
