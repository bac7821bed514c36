import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { DEFAULT_SETTINGS } from '../../../src/core/probes/settings';
import { DEFAULT_TIMING } from '../../../src/io/models/timing';
import { askSuite } from '../../../src/workspace/suites';
import { startModelServer } from '../../support/model-server';

const failure = (status, message) => ({ status, body: { error: { message } } });
const promptsOf = (count) => Array.from({ length: count }, (_, index) => ({ prompt: `P${index}` }));
const never = () => new Promise(() => {});
const TOOLS = [{ type: 'function', function: { name: 'look_up' } }];

async function start(reply, { prompts = promptsOf(6), models = ['m'], settings, onCell } = {}) {
  const waiting = vi.spyOn(DEFAULT_TIMING, 'wait').mockResolvedValue();
  const server = await startModelServer({ reply });
  onTestFinished(() => (waiting.mockRestore(), server.close()));
  const endpoint = {
    id: 'e',
    name: 'Local',
    preset: 'custom',
    baseUrl: server.baseUrl,
    model: 'm',
    extraBody: {},
  };
  const cancel = new AbortController();
  const cells = [];
  const ask = () =>
    askSuite(
      { prompts, settings: { ...DEFAULT_SETTINGS, samples: 2, ...settings } },
      models.map((model) => ({ endpoint, column: { id: model, endpointId: 'e', model } })),
      { now: Date.now },
      { signal: cancel.signal, report: () => {} },
      (cell) => (cells.push(cell), onCell?.(cell)),
    );
  const usable = () =>
    cells
      .toSorted((a, b) => a.column - b.column || a.prompt - b.prompt)
      .map(({ run }) => run.samples.filter(({ status }) => status === 'usable').length);
  return { server, ask, cells, cancel, usable };
}

test('keeps three requests open across prompts, and asks on while a cell is stored', async () => {
  const held = [];
  let release;
  const storing = new Promise((resolve) => (release = resolve));
  const { ask, cells, server } = await start(
    (_, index) => (index === 0 ? 'A' : new Promise((resolve) => held.push(resolve))),
    { onCell: () => storing },
  );
  const asking = ask();
  for (let left = 11; left > 0; left--) {
    await vi.waitFor(() => expect(held).toHaveLength(Math.min(3, left)), { interval: 2 });
    // The oldest is answered last, so the later cells are finished first.
    held.pop()('A');
  }
  expect(server.requests).toHaveLength(12);
  release();
  await asking;
  expect(cells.map(({ prompt }) => prompt).sort()).toEqual([0, 1, 2, 3, 4, 5]);
});

test.each(['answer', 'meaning'])(
  'a cancel loses no finished cell, even behind one that hangs: %s',
  async (method) => {
    const { ask, cells, cancel, server } = await start(
      ({ prompt }, index) =>
        prompt === 'P4' ||
        (prompt === 'P1' && index === server.requests.findIndex((each) => each.prompt === 'P1'))
          ? never()
          : 'A',
      { settings: { method } },
    );
    const asking = ask();
    await vi.waitFor(() => expect(server.requests).toHaveLength(10));
    cancel.abort();
    await expect(asking).rejects.toThrow(/abort/i);
    expect(cells.map(({ prompt, run }) => [prompt, run.pairs.normalized])).toEqual([
      [0, [0]],
      [2, [0]],
      [3, [0]],
    ]);
  },
);

test('reuses its connections', async () => {
  let opened = 0;
  const count = () => opened++;
  subscribe('net.server.socket', count);
  onTestFinished(() => void unsubscribe('net.server.socket', count));
  const { ask, usable } = await start(() => 'A', { prompts: promptsOf(50) });
  await ask();
  expect(usable()).toEqual(Array(50).fill(2));
  expect(opened).toBeLessThan(30);
});

test('stops asking when a cell cannot be taken', async () => {
  const { ask, server } = await start(() => ({ chunks: ['A'], delayMs: 5 }), {
    prompts: promptsOf(100),
    onCell: () => Promise.reject(new Error('The disk is full.')),
  });
  await expect(ask()).rejects.toThrow('The disk is full.');
  expect(server.requests.length).toBeLessThan(10);
});

test('asks every wording in turn, in place of the last user message, and scores them together', async () => {
  const messages = [
    { role: 'user', content: 'Hi' },
    { role: 'assistant', content: 'Hello' },
    { role: 'user', content: 'Refund?' },
  ];
  const { ask, cells, server } = await start(
    ({ prompt }) => (prompt === 'Refund?' ? 'Yes' : 'No'),
    {
      prompts: [{ prompt: 'Refund?', messages, rewordings: ['Money back?'] }],
    },
  );
  await ask();
  expect(cells[0].run.samples.map(({ text }) => text)).toEqual(['Yes', 'No', 'Yes', 'No']);
  expect(cells[0].run.pairs.normalized).toHaveLength(6);
  expect(server.requests.find(({ prompt }) => prompt === 'Money back?').body.messages).toEqual(
    messages.with(2, { role: 'user', content: 'Money back?' }),
  );
});

describe('a column is stopped, and the next goes on, at', () => {
  test.each([
    ['a rejected key', failure(401, 'Incorrect API key'), 1, 'needs a key'],
    ['an unknown model', failure(404, 'model not found'), 2, 'does not have this model'],
    ['a key without access', failure(403, 'Forbidden'), 2, 'denied access'],
    ['a used-up quota', failure(429, 'Too many requests per day'), 1, 'daily quota'],
    ['an empty account', failure(402, 'Pay'), 1, 'out of credit'],
    [
      'tools that every prompt has',
      failure(500, 'tools param requires --jinja flag'),
      2,
      'without support',
    ],
    [
      'a proxy whose server is down, after its retries',
      failure(502, 'Bad gateway'),
      5,
      'has a fault',
    ],
  ])('%s', async (_, reply, requests, message) => {
    const { ask, cells, server, usable } = await start(
      ({ body }) => (body.model === 'bad' ? reply : 'A'),
      {
        models: ['bad', 'good'],
        settings: { tools: TOOLS },
      },
    );
    const [bad, good] = await ask();
    expect(bad.error).toContain(message);
    expect(Boolean(bad.needsKey)).toBe([401, 403].includes(reply.status));
    expect(good).toEqual({ label: 'good on Local' });
    expect(server.requests.filter(({ body }) => body.model === 'bad')).toHaveLength(requests);
    expect(cells.filter(({ skipped }) => skipped).map(({ prompt }) => prompt)).toEqual([
      1, 2, 3, 4, 5,
    ]);
    expect(usable().slice(6)).toEqual([2, 2, 2, 2, 2, 2]);
  });
});

test('a server that is down, or breaks down for good, stops its column', async () => {
  const down = await start(() => 'A');
  await down.server.close();
  expect((await down.ask())[0].error).toContain('the server is down');

  const broken = await start((_, index) => (index < 4 ? 'A' : failure(500, 'Oops')), {
    prompts: promptsOf(50),
  });
  expect((await broken.ask())[0].error).toContain('has a fault');
  expect(broken.cells.filter(({ skipped }) => skipped).length).toBeGreaterThan(40);
});

test.each([
  ['a context overflow', failure(400, 'the request exceeds the available context size')],
  ['a body that is too large', failure(413, '')],
  ['a refused image', failure(404, 'No endpoints found that support image input')],
  ['a rejected conversation', failure(400, 'Missing tool_call_id for tool call')],
  ['a plain refusal', failure(400, 'No')],
  ['a fault of the server', failure(500, 'Oops')],
])('%s of the first prompt costs only that cell', async (_, reply) => {
  const { ask, usable } = await start(({ prompt }) => (prompt === 'P0' ? reply : 'A'), {
    prompts: promptsOf(3),
    settings: { samples: 8 },
  });
  expect((await ask())[0].error).toBeUndefined();
  expect(usable()).toEqual([0, 8, 8]);
});

test.each([
  ['a 500 for three neighbours', [3, 4, 5], failure(500, 'Failed to parse input')],
  ['a 500 for the first three', [0, 1, 2], failure(500, 'Failed to parse input')],
  ['a 502 for the first', [0], failure(502, 'Bad gateway')],
  ['a 403 for the first', [0], failure(403, 'Forbidden')],
  ['a 403 for a later one', [6], failure(403, 'Forbidden')],
  ['a 404 for the last', [7], failure(404, 'Not found')],
  ['a complaint about the shared tools for one', [2], failure(400, 'No tool fits')],
])('%s of the prompts does not stop a healthy column', async (_, bad, reply) => {
  const { ask, usable } = await start(
    ({ prompt }) => (bad.includes(Number(prompt.slice(1))) ? reply : 'A'),
    { prompts: promptsOf(8), settings: { samples: 5, tools: TOOLS } },
  );
  expect(await ask()).toEqual([{ label: 'm on Local' }]);
  expect(usable()).toEqual(promptsOf(8).map((_, at) => (bad.includes(at) ? 0 : 5)));
});

test('refused tools cost only the prompts that have them, and a long rewording only itself', async () => {
  const { ask, usable, server } = await start(
    ({ body, prompt }) =>
      body.tools
        ? failure(400, 'tools are not supported')
        : prompt === 'Long'
          ? failure(413, '')
          : 'A',
    {
      prompts: [
        { prompt: 'A', tools: TOOLS },
        { prompt: 'B', rewordings: ['Long'] },
        { prompt: 'C', tools: TOOLS },
      ],
    },
  );
  expect((await ask())[0].error).toBeUndefined();
  expect(usable()).toEqual([0, 2, 0]);
  expect(server.requests.filter(({ body }) => body.tools)).toHaveLength(1);
});
