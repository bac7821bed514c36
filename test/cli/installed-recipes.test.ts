/** Runs the manual's recipes as they are printed, and interrupts the packed command. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { chmodSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { parse } from 'yaml';
import { installPacked } from '../support/install';
import { startModelServer } from '../support/model-server';
import { startWebhookServer } from '../support/webhook-server';
import { recorded, scratch, servedSuite, solve, sum, sums } from './suites';

const KEY = 'sk-test-4f9a1c77e2b04d6f8a35';
const SECTIONS = ['docs/guides/run-in-ci.md', 'docs/reference/command.md'].flatMap((page) =>
  readFileSync(page, 'utf8').split(/^#{2,3} /m),
);
const home = mkdtempSync(join(tmpdir(), 'waver-'));
const bin = join(home, 'node_modules/.bin/waver');

beforeAll(() => installPacked(home), 120_000);

afterAll(() => rmSync(home, { recursive: true }));

function start(program: string, args: string[], options = {}) {
  const child = spawn(program, args, { stdio: ['ignore', 'pipe', 'pipe'], ...options });
  onTestFinished(() => void child.kill('SIGKILL'));
  const ended = Promise.all([once(child, 'exit'), text(child.stdout), text(child.stderr)]);
  return { child, ended: ended.then(([[code], stdout, stderr]) => ({ code, stdout, stderr })) };
}

function blocksUnder(heading: string): string[] {
  const section = SECTIONS.find((each) => each.startsWith(`${heading}\n`));
  return [...section.matchAll(/^```\w+\n([^]*?)^```/gm)].map(([, block]) => block);
}

/** A project with the page's suite on a scripted server, and the baseline that the page records. */
async function project() {
  const [suite, recording] = blocksUnder('Record a baseline');
  const answers = new Map(JSON.parse(suite).prompts.map((row) => [row.prompt, row.expected]));
  const accepted = { key: KEY };
  const server = await startModelServer({
    reply: ({ prompt, headers }) =>
      headers.authorization === `Bearer ${accepted.key}` ? answers.get(prompt) : { status: 401 },
  });
  const receiver = await startWebhookServer();
  onTestFinished(() => Promise.all([server.close(), receiver.stop()]));
  const files = scratch();
  const cwd = files.path('waver');
  mkdirSync(cwd);
  const write = (name, content) => files.write(`waver/${name}`, content);
  const read = (name) => files.read(`waver/${name}`);
  const packed = join(
    home,
    readdirSync(home).find((name) => name.endsWith('.tgz')),
  );
  const env = {
    ...{ PATH: process.env.PATH, HOME: files.folder, RUNNER_TEMP: files.path('temp') },
    ...{ npm_config_offline: 'true', npm_config_update_notifier: 'false' },
    GITHUB_STEP_SUMMARY: join(cwd, 'summary.md'),
  };
  const secrets = { MY_KEY: KEY, WEBHOOK: receiver.url, WAVER_WEBHOOK: receiver.url };
  const shell = (script: string, more: object = secrets) =>
    start('sh', ['-ec', script.replace('git+https://example.com/you/waver.git', packed)], {
      cwd,
      env: { ...env, ...more },
    }).ended;

  /** Returns the code of the first step that fails. After that only `always()` steps run. */
  async function workflow(yaml: string) {
    let code = 0;
    for (const step of Object.values(parse(yaml).jobs)[0].steps) {
      if (!step.run || (code !== 0 && !step.if?.includes('always()'))) continue;
      const own = Object.entries(step.env ?? {}).map(([name, value]) => [
        name,
        secrets[/secrets\.(\w+)/.exec(value)[1]],
      ]);
      const result = await shell(step.run, Object.fromEntries(own));
      code ||= result.code;
    }
    return code;
  }

  write('package.json', '{}');
  write('suite.json', suite.replace('https://llm.example.com/v1', server.baseUrl));
  expect(await shell(recording)).toMatchObject({ code: 0 });
  expect(read('baseline.jsonl').trim().split('\n')).toHaveLength(3);
  const regress = () => answers.set('What is the capital of Australia?', 'Sydney');
  return { write, read, shell, workflow, regress, accepted, receiver };
}

describe.skipIf(process.platform === 'win32')('the recipes', { timeout: 180_000 }, () => {
  test('GitHub Actions passes, and then fails with a summary', async () => {
    const { workflow, regress, read } = await project();
    const [yaml] = blocksUnder('GitHub Actions');
    expect(await workflow(yaml)).toBe(0);
    regress();
    expect(await workflow(yaml)).toBe(2);
    expect(read('summary.md')).toMatch(/Worse[^]*Australia/);
    expect(read('report.html')).toContain('Australia');
  });

  test('GitLab CI fails with a JUnit report', async () => {
    const { shell, regress, read } = await project();
    const { script, artifacts } = parse(blocksUnder('GitLab CI')[0]).waver;
    regress();
    expect((await shell(script.join('\n'))).code).toBe(2);
    expect(read(artifacts.reports.junit)).toMatch(/Australia[^]*<failure/);
  });

  test('cron is quiet until the answers change or the key is rejected', async () => {
    const { shell, write, regress, accepted, receiver } = await project();
    const [rules, setup, script, crontab] = blocksUnder('cron');
    write('rules.json', rules);
    write('nightly.sh', script);
    expect((await shell(setup)).code).toBe(0);
    const night = (flags = '') => shell(/\* (sh .*)/.exec(crontab)[1] + flags, {});
    await night();
    for (let count = 0; count < 3; count++)
      expect(await night()).toEqual({ code: 0, stdout: '', stderr: '' });
    regress();
    expect(await night()).toMatchObject({ code: 2, stdout: expect.stringContaining('Australia') });
    await night();
    await night(' --accept-changes');
    accepted.key = 'another';
    expect((await night()).stdout).toContain('rejected the key');
    expect(receiver.received.map(({ rule, reason }) => `${rule}: ${reason}`)).toEqual([
      'Answers changed: crossed',
      'Answers changed: recovered',
      'Not answering: crossed',
    ]);
  });

  test('a log of your own is compared, and checked from cron and GitHub Actions', async () => {
    const { shell, workflow, write, read, receiver } = await project();
    const [comparing, checking, yaml] = blocksUnder('Your own log');
    write('rules.json', blocksUnder('cron')[0]);
    const rows = read('baseline.jsonl').trim().split('\n').map(JSON.parse);
    const time = new Date(Date.now() - 2 * 3_600_000).toISOString();
    write(
      'answers.jsonl',
      rows.map(({ prompt, responses }) => ({ time, prompt, responses })),
    );
    expect(await shell(comparing)).toMatchObject({ code: 0 });
    expect(await shell(checking)).toMatchObject({ code: 2 });
    expect(receiver.received).toMatchObject([{ rule: 'No new episodes' }]);
    chmodSync(write('measure.sh', '#!/bin/sh\ncat answers.jsonl\n'), 0o755);
    expect(await workflow(yaml)).toBe(0);
    expect(JSON.parse(read('waver-state.json')).series[0].times).toHaveLength(3);
  });
});

describe.skipIf(process.platform === 'win32')(
  'a run that is cut short',
  { timeout: 60_000 },
  () => {
    /** Sends `signal` once three prompts are answered and the fourth hangs. */
    async function interrupt(suite, signal: string, written: string, ...flags: string[]) {
      const hangs = ({ prompt }) => ![0, 1, 2].map(sum).includes(prompt);
      suite.script.reply = (request) => (hangs(request) ? { end: 'hang' } : solve(request));
      const { child, ended } = start(bin, ['run', suite.suitePath, '--format=json', ...flags]);
      await vi.waitFor(() => expect(suite.rows(written)).toHaveLength(3), 30_000);
      child.kill(signal);
      return ended;
    }

    test.each([
      ['SIGINT', 130],
      ['SIGTERM', 143],
    ])('by %s keeps what it has, and is no pass', async (signal, exitCode) => {
      const suite = await servedSuite();
      const flags = ['--out', suite.path('out.jsonl'), '--report', suite.path('a.xml')];
      const { code, stdout } = await interrupt(suite, signal, 'out.jsonl', ...flags);
      expect([code, JSON.parse(stdout).verdict]).toEqual([exitCode, 'not assessed']);
      expect(suite.rows('out.jsonl').map(({ prompt }) => prompt)).toEqual([0, 1, 2].map(sum));
      expect(suite.read('a.xml')).toMatch(/<error[^]*interrupted after 3 of 6/);
    });

    test.each(['SIGINT', 'SIGKILL'])('by %s leaves the baseline whole', async (signal) => {
      const suite = await servedSuite();
      const baseline = suite.write('base.jsonl', recorded(sums(6)));
      const before = suite.read('base.jsonl');
      await interrupt(
        suite,
        signal,
        'base.pending.jsonl',
        '--out',
        baseline,
        '--baseline',
        baseline,
      );
      expect(suite.read('base.jsonl')).toBe(before);
      expect(suite.rows('base.pending.jsonl')).toHaveLength(3);
    });

    test('by a full disk stops asking, and leaves only whole rows', async () => {
      const { suitePath, path, rows, server } = await servedSuite({ prompts: sums(200) });
      // A limit on the size of files cuts a write short, as a disk does when it fills up.
      const args = [bin, 'run', suitePath, '--out', path('out.jsonl'), '--report', path('a.md')];
      const { code, stderr } = await start('sh', ['-c', 'ulimit -f 8; exec "$@"', 'sh', ...args])
        .ended;
      expect([code, stderr]).toEqual([1, expect.stringContaining('Cannot write')]);
      expect(rows('out.jsonl')[0].prompt).toBe(sum(0));
      expect(server.requests.length).toBeLessThan(1000);
      expect(existsSync(path('a.md'))).toBe(false);
    });
  },
);
