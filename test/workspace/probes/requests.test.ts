import { expect, onTestFinished, test } from 'vitest';
import { DEFAULT_SETTINGS } from '../../../src/core/probes/settings';
import { unwatchedTask } from '../../../src/core/task';
import { Scheduler } from '../../../src/workspace/monitors/scheduler';
import { readRun } from '../../../src/workspace/probes/history';
import { startModelServer } from '../../support/model-server';
import { startApi, storedRecords } from '../../support/workspace';

const SETTINGS = { ...DEFAULT_SETTINGS, samples: 2 };
const ASKED = {
  prompt: 'Refund it.',
  messages: [
    { role: 'user', content: 'Where is order 7?' },
    { role: 'assistant', content: 'It is lost.' },
    { role: 'user', content: 'Refund it.' },
  ],
  tools: [{ type: 'function', function: { name: 'refund', parameters: { type: 'object' } } }],
  toolChoice: 'required',
  responseFormat: { type: 'json_object' },
};
const CALLS = [{ name: 'refund', arguments: '{"id":7}' }];
const SUITE = { name: 'Support', prompts: [ASKED], settings: SETTINGS };

async function setUp(reply) {
  const server = await startModelServer({ reply });
  onTestFinished(server.close);
  const started = await startApi();
  const fields = {
    name: 'Local',
    preset: 'custom',
    baseUrl: server.baseUrl,
    model: 'm',
    extraBody: {},
  };
  const id = await started.api.endpoints.save({ endpoint: fields, remember: false });
  return { ...started, server, endpoint: { ...fields, id } };
}

const WAYS = {
  'a probe': ({ api, endpoint }) =>
    api.probes.run({ endpoint }, { ...SETTINGS, ...ASKED }, unwatchedTask()),
  "a suite's prompt": async ({ api, endpoint }) =>
    api.suites.run(await api.suites.save(SUITE), [{ endpoint }], unwatchedTask()),
  async 'a monitor'({ api, endpoint, workspace }) {
    const target = { subject: { settings: { ...SETTINGS, ...ASKED } }, endpointIds: [endpoint.id] };
    await api.monitors.save(target, { everyMs: 3_600_000, dailyCap: 100 });
    const scheduler = new Scheduler(workspace);
    for (let count = 0; count < 3; count++) await scheduler.tick();
  },
};

test.each(Object.keys(WAYS))('%s sends the whole request and keeps the calls', async (way) => {
  const started = await setUp(() => ({ toolCalls: CALLS }));
  await WAYS[way](started);
  const { messages, tools, toolChoice, responseFormat } = ASKED;
  const body = { messages, tools, tool_choice: toolChoice, response_format: responseFormat };
  expect(started.server.requests).toMatchObject([{ body }, { body }]);
  const { store } = started.workspace;
  const [record] = await storedRecords(store, 'runs');
  expect(record.ci).toBe(0);
  const { samples } = await readRun(store, record.id);
  expect(samples.map(({ toolCalls }) => toolCalls)).toEqual([CALLS, CALLS]);
});

test("a suite's progress says why it waits, for as long as it does", async () => {
  const limited = { status: 429, body: { error: 'Try again in 200ms.' } };
  const { api, endpoint } = await setUp((_, index) => (index ? { toolCalls: CALLS } : limited));
  const labels = [];
  const task = { ...unwatchedTask(), report: ({ label }) => labels.push(label) };
  await api.suites.run(await api.suites.save(SUITE), [{ endpoint }], task);
  expect(labels).toContainEqual(expect.stringMatching(/prompt 1 of 1\. .*retry 1 of 3/));
  expect(labels.at(-1)).toBe('Asking m, prompt 1 of 1');
});
