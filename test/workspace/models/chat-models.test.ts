import { expect, onTestFinished, test, vi } from 'vitest';
import { PRESETS } from '../../../src/core/probes/presets';
import { DEFAULT_SETTINGS } from '../../../src/core/probes/settings';
import { unwatchedTask } from '../../../src/core/task';
import { embed } from '../../../src/io/models/scoring/embed';
import { serveInBrowser } from '../../../src/io/models/in-browser';
import { listModels } from '../../../src/io/models/list-models';
import { sampleMany } from '../../../src/io/models/sampling/sample-many';
import { wait } from '../../../src/io/models/timing';
import { memoryBackend } from '../../../src/io/storage/memory-backend';
import { singleTab } from '../../../src/io/storage/tabs';
import { openModels } from '../../../src/workspace/models';
import { startApi } from '../../support/workspace';

const REQUEST = { prompt: 'How urgent?', maxTokens: 8, temperature: 0.7 };
const TOOL = { type: 'function', function: { name: 'refund' } };

const gguf = (weights = 'weights', name = 'smol.gguf') => new File([`GGUF${weights}`], name);
const says = (content, finish_reason = 'stop', completion_tokens = 1) => [
  { choices: [{ delta: { content } }] },
  { choices: [{ delta: {}, finish_reason }] },
  { choices: [], usage: { prompt_tokens: 4, completion_tokens } },
];
const connectionTo = (model) => {
  const { name, baseUrl } = PRESETS.browser;
  return { endpoint: { id: 'e', name, baseUrl, preset: 'browser', model, extraBody: {} } };
};

/** A workspace whose chat runtime is scripted. By default, a model answers with its file's weights. */
async function setUp({ reply, onLoad, onTidy, check } = {}) {
  const seen = { loads: 0, running: 0, busy: 0, mostBusy: 0, cached: false, bodies: [] };
  const chat = {
    cache: {
      keep: async () => void (seen.cached = true),
      drop: async () => void (seen.cached = false),
    },
    check,
    async load({ model }, signal) {
      const weights = (await model.text()).slice(4);
      if (weights === 'broken') throw new Error('The file could not be loaded.');
      await onLoad?.(signal);
      signal.throwIfAborted();
      seen.loads++;
      seen.running++;
      async function* complete(body, ended) {
        seen.bodies.push(body);
        seen.mostBusy = Math.max(seen.mostBusy, ++seen.busy);
        try {
          yield* (await reply?.(body, ended)) ?? says(weights);
        } finally {
          seen.busy--;
        }
      }
      return {
        calls: { contextTokens: 64, readsTools: false, tidy: () => onTidy?.(), complete },
        stop: () => seen.running--,
      };
    },
  };
  const models = await openModels(memoryBackend(), singleTab(), { chat });
  serveInBrowser(models.chat);
  const { api } = await startApi({ models });
  onTestFinished(() => api.backup.erase());
  const add = (file = gguf()) => api.models.addFromDisk('chat', [file], unwatchedTask());
  const ask = (name, request = {}, count = 1, options = {}) =>
    sampleMany(connectionTo(name), { ...REQUEST, ...request }, count, options);
  return { api, models, seen, add, ask };
}

test('a probe is answered without the network, one sample at a time, each with its own seed', async () => {
  const fetching = vi.spyOn(globalThis, 'fetch');
  onTestFinished(() => fetching.mockRestore());
  const { api, add, seen } = await setUp({ reply: () => wait(5) });
  const name = await add();
  const settings = { ...DEFAULT_SETTINGS, prompt: 'How urgent?' };
  const { run, record } = await api.probes.run(connectionTo(name), settings, unwatchedTask());
  expect(record).toBeDefined();
  expect(run.samples).toMatchObject(Array(5).fill({ text: 'weights', servedModel: name }));
  expect(new Set(seen.bodies.map(({ seed }) => seed)).size).toBe(5);
  expect(seen).toMatchObject({ loads: 1, mostBusy: 1 });
  expect(fetching).not.toHaveBeenCalled();
});

test('a seed and a response format reach the model as they were given', async () => {
  const { add, ask, seen } = await setUp();
  const responseFormat = { type: 'json_object' };
  await ask(await add(), { seed: 0, responseFormat });
  expect(seen.bodies).toMatchObject([{ seed: 0, response_format: responseFormat }]);
});

test('a model is known by its contents, and only one stays in memory', async () => {
  const { add, ask, seen } = await setUp();
  const [one, two] = [await add(gguf('one')), await add(gguf('two'))];
  expect(one).toMatch(/^smol@[\da-f]{8}$/);
  expect(two).not.toBe(one);
  expect(await add(gguf('one', 'renamed.gguf'))).toBe(one);
  expect(await listModels(connectionTo(one))).toEqual([one, two].sort());
  expect([...(await ask(one)), ...(await ask(two))]).toMatchObject([
    { text: 'one' },
    { text: 'two' },
  ]);
  expect(seen.running).toBe(1);
});

test('two models that are both at work do not unload each other between requests', async () => {
  const { add, ask, seen } = await setUp();
  const names = [await add(gguf('asked')), await add(gguf('judge'))];
  await Promise.all(names.toReversed().map((name) => ask(name)));
  const { loads } = seen;
  for (const name of [...names, ...names]) await ask(name);
  expect(seen).toMatchObject({ loads, running: 2 });
});

test('a model that is removed during a run fails the samples in line, and frees its memory', async () => {
  const { api, models, add, ask, seen } = await setUp({
    async reply() {
      await api.models.remove(Object.keys(models.store.installed)[0]);
      throw new Error('The chat model was stopped.');
    },
  });
  const samples = await ask(await add(), {}, 5);
  expect(samples).toMatchObject(
    Array(5).fill({ status: 'failed', error: 'The model was removed while it was at work.' }),
  );
  expect(seen.running).toBe(0);
});

test('a removed model fails by name, until the same file is back under any name', async () => {
  const { api, models, add, ask, seen } = await setUp();
  const name = await add();
  const [key] = Object.keys(models.store.installed);
  await add(gguf('other'));
  await api.models.remove(key);
  expect(seen.cached).toBe(true);
  expect((await ask(name))[0].error).toContain(`${name} is not in this browser`);
  await add(gguf('weights', 'renamed.gguf'));
  expect(await ask(name)).toMatchObject([{ status: 'usable' }]);
  await api.backup.erase();
  expect(models.store.installed).toEqual({});
  expect(seen).toMatchObject({ cached: false, running: 0 });
});

test.each([
  [new File([], 'a.gguf'), 'a.gguf is empty'],
  [new File(['<html>'], 'a.gguf'), 'a.gguf is not a GGUF model'],
  [Object.defineProperty(gguf(), 'size', { value: 4.7e9 }), 'is 4.7 GB'],
  [gguf('part', 'big-00001-of-00003.gguf'), 'one part of a split model'],
  [gguf('broken'), 'could not be loaded'],
])('a file that is no model leaves nothing stored: %#', async (file, why) => {
  const { models, add, seen } = await setUp();
  await expect(add(file)).rejects.toThrow(why);
  expect(models.store.installed).toEqual({});
  expect(seen).toMatchObject({ cached: false, running: 0 });
});

test('a browser that cannot run the runtime is told so before the download', async () => {
  const fetching = vi.spyOn(globalThis, 'fetch').mockRejectedValue(new Error('No network.'));
  onTestFinished(() => fetching.mockRestore());
  const { api, seen } = await setUp({ check: () => Promise.reject(new Error('Cannot run.')) });
  await expect(api.models.download('chat', unwatchedTask())).rejects.toThrow('Cannot run.');
  expect(fetching).not.toHaveBeenCalled();
  expect(seen.cached).toBe(false);
});

test.each([
  ['tools', { tools: [TOOL] }, undefined, 'no place for tools'],
  [
    'an image',
    { messages: [{ role: 'user', content: [{ type: 'image_url' }] }] },
    undefined,
    'text only',
  ],
  ['a long prompt', {}, 'request (90 tokens) exceeds the available context size', 'is 64 tokens'],
  ['a bad schema', {}, 'JSON schema conversion failed', 'JSON schema conversion failed'],
])('%s is refused in plain words, and the model stays loaded', async (_, request, refused, why) => {
  const { add, ask, seen } = await setUp({ reply: () => [{ refused }] });
  const [sample] = await ask(await add(), request);
  expect(sample).toMatchObject({ status: 'failed', error: expect.stringContaining(why) });
  expect(seen).toMatchObject({ loads: 1, running: 1 });
});

test('embeddings are refused in plain words', async () => {
  const { add } = await setUp();
  await expect(embed(connectionTo(await add()), ['a'], {})).rejects.toThrow('gives no embeddings');
});

test.each([
  [8, []],
  [3, [expect.stringContaining("end of the model's context")]],
])('an answer that ends after %i of 8 tokens is marked as cut off', async (tokens, changes) => {
  const { add, ask } = await setUp({ reply: () => says('Quite', 'length', tokens) });
  expect(await ask(await add())).toMatchObject([{ cutOff: true, used: { changes } }]);
});

test('no loading, tidying or waiting in line counts toward a time limit or the latency', async () => {
  let pause = 0;
  const { models, add, ask } = await setUp({
    onLoad: () => wait(pause),
    onTidy: () => wait(pause),
    reply: () => wait(20_000),
  });
  const name = await add();
  models.chat.makeRoomFor('chat/another');
  pause = 100_000;
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] });
  onTestFinished(() => vi.useRealTimers());
  let samples;
  void ask(name, {}, 3, { timing: { silenceMs: 30_000, totalMs: 30_000 } }).then(
    (all) => (samples = all),
  );
  while (!samples) await vi.advanceTimersByTimeAsync(1000);
  expect(samples).toMatchObject(Array(3).fill({ status: 'usable', latencyMs: 20_000 }));
});

test('a cancel stops an answer but keeps the model, and stops a loading', async () => {
  let cancelling = new AbortController();
  const cancelNow = (signal) => (cancelling.abort(), wait(60_000, signal));
  let onLoad = () => {};
  const { models, add, ask, seen } = await setUp({
    reply: (_, ended) => cancelNow(ended),
    onLoad: (signal) => onLoad(signal),
  });
  const name = await add();
  const cancelled = () =>
    expect(ask(name, {}, 3, { signal: cancelling.signal })).rejects.toMatchObject({
      name: 'AbortError',
    });
  await cancelled();
  await vi.waitFor(() =>
    expect(seen).toMatchObject({ busy: 0, running: 1, bodies: { length: 1 } }),
  );

  models.chat.makeRoomFor('chat/another');
  cancelling = new AbortController();
  let loading;
  onLoad = (signal) => cancelNow((loading = signal));
  await cancelled();
  expect(loading.aborted).toBe(true);
  expect(seen).toMatchObject({ loads: 1, running: 0 });
});

test('after a crash, the next run loads the model afresh', async () => {
  const reply = vi.fn().mockRejectedValueOnce(new Error('The model crashed.'));
  const { add, ask, seen } = await setUp({ reply });
  const name = await add();
  expect(await ask(name)).toMatchObject([{ status: 'failed', error: 'The model crashed.' }]);
  expect(await ask(name)).toMatchObject([{ status: 'usable' }]);
  expect(seen).toMatchObject({ loads: 2, running: 1 });
});
