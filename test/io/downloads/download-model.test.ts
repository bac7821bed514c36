import { createHash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, onTestFinished, test, vi } from 'vitest';
import { unwatchedTask } from '../../../src/core/task';
import { downloadModel } from '../../../src/io/downloads/download-model';

const FILES = { 'words.json': randomBytes(1000), 'onnx/weights.onnx': randomBytes(3_000_000) };

const pinned = (path) => ({
  path,
  bytes: FILES[path].length,
  sha256: createHash('sha256').update(FILES[path]).digest('hex'),
});

/** A stand-in for the hub, which sends the first file as it is and leaves the second to `send`. */
async function modelAtHub(send = (response, bytes) => response.end(bytes)) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request);
    const path = request.url.replace('/owner/name/resolve/abc/', '');
    if (path === 'words.json') response.end(FILES[path]);
    else send(response, FILES['onnx/weights.onnx'], path);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const model = {
    hub: `http://127.0.0.1:${server.address().port}`,
    repository: 'owner/name',
    revision: 'abc',
    files: { words: pinned('words.json'), weights: pinned('onnx/weights.onnx') },
  };
  return { model, requests };
}

test('the pinned files arrive through a redirect, with progress up to their size', async () => {
  const { model, requests } = await modelAtHub((response, bytes, path) =>
    path === '/mirror'
      ? response.end(bytes)
      : response.writeHead(302, { location: '/mirror' }).end(),
  );
  const labels = [];
  const task = { ...unwatchedTask(), report: ({ label }) => labels.push(label) };
  const { words, weights } = await downloadModel(model, task);
  expect(FILES['words.json'].equals(await words.bytes())).toBe(true);
  expect(FILES['onnx/weights.onnx'].equals(await weights.bytes())).toBe(true);
  expect(labels).toEqual([0, 1, 2, 3].map((done) => `Downloading ${done} of 3 MB`));
  expect(requests[1].url).toBe('/owner/name/resolve/abc/onnx/weights.onnx');
});

test.each([
  ['other bytes', (out, bytes) => out.end(bytes.toReversed()), 'wrong SHA-256 hash'],
  ['too few bytes', (out, bytes) => out.end(bytes.subarray(1)), 'wrong size'],
  [
    'more bytes than pinned',
    (out, bytes) => out.write(Buffer.concat([bytes, bytes])),
    'wrong size',
  ],
  ['an error', (out) => out.writeHead(503).end(), 'answered 503 for onnx/weights.onnx'],
  ['no answer', (out) => out.destroy(), 'could not be reached'],
  ['half a file', (out, bytes) => out.write(bytes.subarray(9), () => out.destroy()), 'cut short'],
])('a hub that sends %s is named as the cause', async (_, send, why) => {
  const { model } = await modelAtHub(send);
  await expect(downloadModel(model, unwatchedTask())).rejects.toThrow(why);
});

test('a cancel closes the connection', async () => {
  const controller = new AbortController();
  let closed;
  const { model } = await modelAtHub((response) => {
    closed = once(response, 'close');
    response.write('x', () => controller.abort());
  });
  const task = { signal: controller.signal, report: () => {} };
  await expect(downloadModel(model, task)).rejects.toMatchObject({ name: 'AbortError' });
  await closed;
});

test('a hub that falls silent is given up on', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => vi.useRealTimers());
  const { model } = await modelAtHub(() => vi.advanceTimersByTime(60_000));
  await expect(downloadModel(model, unwatchedTask())).rejects.toThrow('sent nothing for a minute');
});

test('nothing is fetched where its hash could not be checked', async () => {
  const { model, requests } = await modelAtHub();
  vi.stubGlobal('crypto', {});
  onTestFinished(() => vi.unstubAllGlobals());
  await expect(downloadModel(model, unwatchedTask())).rejects.toThrow('over https');
  expect(requests).toEqual([]);
});
