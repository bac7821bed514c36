import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { installPacked } from '../support/install';

const folder = mkdtempSync(join(tmpdir(), 'waver-'));
const bin = join(folder, 'node_modules/.bin/waver');
const manifest = JSON.parse(readFileSync('package.json', 'utf8'));
const waver = (args, input?) => spawnSync(bin, args, { cwd: folder, input, encoding: 'utf8' });

beforeAll(() => installPacked(folder), 120_000);

afterAll(() => rmSync(folder, { recursive: true }));

test('prints its version and its help', () => {
  expect(waver(['--version']).stdout).toBe(`${manifest.version}\n`);
  expect(waver(['--help']).stdout).toContain('waver check FILE');
});

test.each([
  ['ci_out\n900', 0],
  ['ci_out\nhigh', 1],
  ['ci_out\n60000', 2],
])('checks %j and exits with %i', (input, status) => {
  expect(waver(['check', '-'], input).status).toBe(status);
});

test.skipIf(process.platform === 'win32')('keeps its state whole when a write is cut short', () => {
  const rules = [{ name: 'High', when: 'value > 5' }];
  const file = { format: 'waver-rules', version: 1, rules };
  writeFileSync(join(folder, 'rules.json'), JSON.stringify(file));
  const args = ['check', '-', '--rules', 'rules.json', '--state', 'state.json'];
  expect(waver(args, 'value\n9').status).toBe(2);
  const saved = readFileSync(join(folder, 'state.json'), 'utf8');
  // A limit on the size of files cuts a write short, as a disk does when it fills up.
  const limited = spawnSync('sh', ['-c', 'ulimit -f 1; exec "$@"', 'sh', bin, ...args], {
    cwd: folder,
    input: `value\n${'1\n'.repeat(50)}`,
  });
  expect(limited.status).not.toBe(0);
  expect(readFileSync(join(folder, 'state.json'), 'utf8')).toBe(saved);
});

test('ships the runtime of the meaning model, which refuses junk in one line', () => {
  writeFileSync(join(folder, 'model.onnx'), 'junk');
  writeFileSync(join(folder, 'tokenizer.json'), 'junk');
  const args = ['episodes', '-', '--method', 'meaning', '--meaning-model', '.'];
  expect(waver(args, '{"prompt": "a", "responses": ["b", "c"]}')).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringMatching(/^waver: .*tokenizer.json is not a tokenizer.*\n$/),
  });
});

test('stops quietly when its reader leaves', async () => {
  const child = spawn(bin, ['episodes', '-']);
  child.stdin.end(`ci_out\n${'900\n'.repeat(100_000)}`);
  child.stdout.once('data', () => child.stdout.destroy());
  const [errors, [code]] = await Promise.all([child.stderr.toArray(), once(child, 'exit')]);
  expect({ code, errors }).toEqual({ code: 0, errors: [] });
});

test('serves the app and the models’ runtimes, and refuses a port that is in use', async () => {
  const server = spawn(bin, ['--port', '0', '--no-open'], { cwd: folder });
  try {
    const url = new URL(/http:\S+/.exec(String(await once(server.stdout, 'data')))[0]);
    const page = await (await fetch(url)).text();
    const script = await fetch(new URL(/src="([^"]+assets[^"]+\.js)"/.exec(page)[1], url));
    expect(script.headers.get('content-type')).toContain('javascript');
    const runtimes = await (await fetch(new URL('model-runtimes.js', url))).text();
    const paths = runtimes.match(/assets\/[^"']+\.(js|wasm)/g);
    expect(paths.filter((path) => path.endsWith('.wasm'))).toHaveLength(3);
    for (const path of paths) {
      const { headers } = await fetch(new URL(path, url), { method: 'HEAD' });
      expect(headers.get('content-type')).toContain(path.endsWith('.js') ? 'javascript' : 'wasm');
    }
    expect((await fetch(new URL('/..%2fcli/waver.js', url))).status).toBe(404);
    expect(waver(['--port', url.port, '--no-open'])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('is in use'),
    });
  } finally {
    server.kill();
  }
});
