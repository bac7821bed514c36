import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from '@playwright/test';
import { AT_ONCE } from '../../src/io/models/request-pool';
import { percentile, report } from '../support/measure';
import { startModelServer } from '../support/model-server';

const PROMPTS = 100;
const SAMPLES = 5;
const REPLY_MS = 50;
const ROUNDS = 3;

/** Sends the suite's requests, and does nothing with the replies but read them. */
const BARE_LOOP = `
const { models: [{ baseUrl, model }], prompts } = JSON.parse(require('node:fs').readFileSync(process.argv[1]));
const left = prompts.flatMap(({ prompt }) => Array(${SAMPLES}).fill(prompt));
async function work() {
  for (let content; (content = left.shift()); ) {
    const body = JSON.stringify({ model, messages: [{ role: 'user', content }], stream: true });
    await (await fetch(baseUrl + '/chat/completions', { method: 'POST', body })).text();
  }
}
for (let count = 0; count < ${AT_ONCE}; count++) work();
`;

test('waver run keeps a server as busy as a bare fetch loop', async () => {
  let seen;
  const server = await startModelServer({
    async reply(_, index) {
      seen.first ??= performance.now();
      seen.most = Math.max(seen.most, ++seen.open);
      await sleep(REPLY_MS);
      seen.open--;
      seen.count++;
      seen.last = performance.now();
      return `{"team": "${index % 9 ? 'billing' : 'sales'}", "urgency": "low", "refund": false}`;
    },
  });
  const folder = mkdtempSync(join(tmpdir(), 'waver-bench-'));
  const [suite, results] = [join(folder, 'suite.json'), join(folder, 'results.jsonl')];
  const prompts = Array.from({ length: PROMPTS }, (_, at) => ({
    prompt: `Ticket ${at}: I was charged twice.`,
    expected: { team: 'billing' },
  }));
  const models = [{ baseUrl: server.baseUrl, model: 'scripted' }];
  writeFileSync(suite, JSON.stringify({ models, settings: { samples: SAMPLES }, prompts }));

  /** `busy` runs from the first request to the last reply, and `whole` is the life of the process. */
  async function time(...args: string[]) {
    seen = { open: 0, most: 0, count: 0 };
    const start = performance.now();
    const [code] = await once(spawn(process.execPath, args, { stdio: 'ignore' }), 'exit');
    expect([code, seen.count, seen.most]).toEqual([0, PROMPTS * SAMPLES, AT_ONCE]);
    return { busy: seen.last - seen.first, whole: performance.now() - start };
  }

  try {
    const rounds = [];
    for (let round = 0; round < ROUNDS; round++) {
      const bare = await time('-e', BARE_LOOP, suite);
      rounds.push({ bare, run: await time('dist/cli/waver.js', 'run', suite, '--out', results) });
    }
    const median = (of) => percentile(rounds.map(of), 0.5);
    const ratio = (kind) => median(({ run, bare }) => run[kind] / bare[kind]);
    const label = `A bare loop, ${PROMPTS * SAMPLES} replies of ${REPLY_MS} ms, ${AT_ONCE} at a time`;
    report(
      label,
      median(({ bare }) => bare.busy),
      'ms',
    );
    report('  waver run against that', ratio('busy'), 'x', { atMost: 1.2 });
    report('  with start-up and the verdict', ratio('whole'), 'x');
  } finally {
    await server.close();
    rmSync(folder, { recursive: true });
  }
});
