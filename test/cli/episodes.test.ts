import { Writable } from 'node:stream';
import { expect, test } from 'vitest';
import { run } from '../../src/cli/run';
import { vectors } from '../support/vectors';
import { waver } from './waver';

const SAMPLE = 'test/fixtures/episodes/two-models.csv';

test.each(vectors('import'))(
  '$name',
  async ({ text, encoding, args = [], expected, refusedNaming }) => {
    const bytes = Buffer.from(encoding ? `\uFEFF${text}` : text, encoding);
    const { code, stdout, stderr } = await waver(['episodes', '-', ...args], bytes);
    if (refusedNaming) {
      expect({ code, stdout }).toEqual({ code: 1, stdout: '' });
      for (const word of refusedNaming) expect(stderr).toContain(word);
      return;
    }
    expect(code, stderr).toBe(0);
    const rows = stdout
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line));
    const absent = { ci_out: null, ci_ema_out: null };
    expect(rows.map((row) => ({ ...absent, ...row }))).toMatchObject(expected);
  },
);

test('prints a file grouped by series, less what is missing', async () => {
  const lines = (await waver(['episodes', SAMPLE])).stdout.split('\n');
  expect(lines[2]).toBe(
    '{"series":"modèle","episode":3,"time":"2026-03-14T10:10:00.000Z","fault":true,"latency_ms":30000}',
  );
  expect(lines[3]).toContain('{"series":"west","episode":1,');
});

test('reads JSON with a zone that starts with a dash', async () => {
  const { stdout } = await waver([
    'episodes',
    'test/fixtures/episodes/evaluate.json',
    '--zone',
    '-05:00',
  ]);
  expect(stdout).toContain('"time":"2026-03-14T10:00:00.000Z"');
});

test('names the flag for probe scores, on standard error', async () => {
  expect((await waver(['episodes', '-'], '100 2000 30000')).stderr).toContain('--as disagreement');
});

test('reads standard input twice when it must', async () => {
  const { stdout } = await waver(['episodes', '-'], 'time,ci_out\n03/04/2026,1\n03/14/2026,2');
  expect(stdout).toContain('2026-03-04');
});

test.each([
  [['episodes'], 'Give one FILE'],
  [['episodes', 'absent.csv'], 'no such file'],
  [['episodes', 'test'], 'it is a folder'],
  [['episodes', '-', '--scale', 'big'], 'q16, fraction, percent'],
  [['episodes', '-', '--zone'], '--zone needs a value'],
  [['episodes', '-', '--colour'], 'no option --colour'],
  [['check', '-', '--ci-threshold', '45'], 'from 0 to 1'],
  [['chek'], 'no command "chek"'],
  [['--port', 'high'], '--port is "high"'],
])('refuses %j', async (args, message) => {
  expect(await waver(args)).toEqual({
    code: 1,
    stdout: '',
    stderr: expect.stringContaining(message),
  });
});

test.each([
  ['EPIPE', 0],
  ['ENOSPC', 1],
])('a write that fails with %s exits with %i', async (code, exit) => {
  const stdout = new Writable({
    write: (_, __, done) => done(Object.assign(new Error(code), { code })),
  });
  const stderr = new Writable({ write: (_, __, done) => done() });
  expect(await run(['episodes', SAMPLE], { stdin: [], stdout, stderr })).toBe(exit);
});

test('both commands score recorded answers by --method', async () => {
  const text = '{"prompt": "Where?", "responses": ["Lyon", "Nice"]}';
  expect((await waver(['episodes', '-'], text)).stdout).toContain('"ci_out":65535');
  expect((await waver(['check', '-'], text)).code).toBe(2);
  expect((await waver(['check', '-', '--method', 'length'], text)).code).toBe(0);
  expect((await waver(['check', '-', '--method', 'judge'], text)).stderr).toContain(
    'expected one of answer, meaning, jaccard, length, fingerprint',
  );
});
