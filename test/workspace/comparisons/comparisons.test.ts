import { expect, onTestFinished, test } from 'vitest';
import { DEFAULT_SETTINGS } from '../../../src/core/probes/settings';
import { unwatchedTask } from '../../../src/core/task';
import { importInto } from '../../support/episodes';
import { startModelServer } from '../../support/model-server';
import { BLUE_SKY, runOf } from '../../support/runs';
import { startApi } from '../../support/workspace';

const five = (answer) => Array(5).fill(answer);
const compare = (api, a, b, rest = {}, task = unwatchedTask()) =>
  api.comparison.compare({ a, b, size: 20, ...rest }, task);

/** Stores a single run, and returns its id as a side. */
async function probe(api, { settings, endpoint, ...asked }) {
  const run = runOf({ time: 1000, ...asked });
  run.settings = { ...run.settings, ...settings };
  run.endpoint = { ...run.endpoint, ...endpoint };
  await api.probes.save(run);
  return `run:${run.id}`;
}

/** Records the labels of a task's progress. */
function watched(onReport = () => {}) {
  const [labels, controller] = [[], new AbortController()];
  const report = ({ label }) => {
    labels.push(label);
    onReport(label, controller);
  };
  return { labels, signal: controller.signal, report };
}

test.each([
  [five('Paris'), five('Lyon'), 'Paris', 'worse'],
  [five('Lyon'), five('Paris'), 'Paris', 'better'],
  [five('Lyon'), five('Nice'), 'Paris', 'changed'],
  [five('Paris'), five('Lyon'), undefined, 'changed'],
  [five('Paris'), five('It is Paris.'), undefined, 'same'],
  [['Lyon', 'Paris', 'Paris'], ['Paris', 'Nice', 'Paris'], 'Paris', 'same'],
  [['Paris', 'Lyon'], ['Lyon', 'Paris'], 'Paris', 'same'],
  [['Paris', 'Paris'], ['Lyon', 'Lyon'], 'Paris', 'not assessed'],
])('%j then %j, expecting %s: %s', async (before, after, expected, decision) => {
  const { api } = await startApi();
  const prompt = 'What is the capital of France?';
  const a = await probe(api, { prompt, expected, answers: before });
  const b = await probe(api, { prompt, expected, answers: after });
  expect((await compare(api, a, b)).decision).toBe(decision);
});

test.each([
  ['other words', BLUE_SKY[1], 'not assessed'],
  ['like words that say the opposite', BLUE_SKY[0].replace('far more', 'far less'), /changed|not/],
])('an explanation in %s is never called the same', async (_, text, decision) => {
  const { api } = await startApi();
  const prompt = 'Why is the sky blue?';
  const a = await probe(api, { prompt, answers: five(BLUE_SKY[0]) });
  const b = await probe(api, { prompt, answers: five(text) });
  expect((await compare(api, a, b)).decision).toMatch(decision);
});

test('compares two probes with different prompts, and tells their settings and names apart', async () => {
  const { api } = await startApi();
  const asked = { expected: 'Paris', answers: five('Paris') };
  const a = await probe(api, { ...asked, prompt: 'Capital of France?' });
  const b = await probe(api, {
    ...{ ...asked, prompt: 'France, capital?', answers: five('Lyon'), time: 61_000 },
    settings: { temperature: 1.2 },
  });
  expect(await compare(api, a, b)).toMatchObject({
    decision: 'worse',
    before: { name: 'm on Local (1970-01-01 00:00:01 UTC)', latencyMs: 90 },
    after: { name: 'm on Local (1970-01-01 00:01:01 UTC)' },
    settings: [
      { name: 'Prompt', before: 'Capital of France?', after: 'France, capital?' },
      { name: 'Temperature', before: '0.7', after: '1.2' },
    ],
  });
  await expect(compare(api, a, 'run:gone')).rejects.toThrow('deleted');
});

/** Stores a suite run whose columns give these answers to prompts that all expect Paris. */
async function suiteOf({ api, workspace }, columns, prompts = columns[0].answers.length) {
  const promptStarts = Array.from({ length: prompts }, (_, index) => `Capital ${index}?`);
  const suite = { name: 'Capitals', prompts: [{ prompt: 'a' }], settings: DEFAULT_SETTINGS };
  const suiteId = await api.suites.save(suite);
  const models = [];
  for (const [column, { answers, settingsOf, ...rest }] of columns.entries()) {
    const runIds = [];
    for (const [index, answer] of answers.entries()) {
      const asked = { prompt: promptStarts[index], expected: 'Paris', answers: five(answer) };
      const side = await probe(api, { ...asked, settings: settingsOf?.(index) });
      runIds.push(side.split(':')[1]);
    }
    models.push({ endpointId: 'e', label: `model ${column}`, runIds, ...rest });
  }
  const record = { id: 's', suiteId, time: 1, complete: true, promptStarts, byWording: [], models };
  await workspace.store.transact((draft) => draft.put('suiteRuns', record));
  return { models, sides: ['suite:s:0', 'suite:s:1'] };
}

const RIGHT = Array(6).fill('Paris');

test('compares two columns, pages their prompts, and says which moved', async () => {
  const started = await startApi();
  const { api } = started;
  const system = (text) => (index) => ({ system: index === 0 ? '' : text });
  const { models, sides } = await suiteOf(started, [
    { answers: RIGHT, settingsOf: system('Be brief.') },
    { answers: RIGHT.with(2, 'Lyon'), settingsOf: system('Be bold.') },
  ]);
  const page = await compare(api, ...sides, { size: 2, offsets: { steady: 4 } });
  expect(page).toMatchObject({
    decision: 'worse',
    before: { name: 'model 0', accuracy: { value: 1 } },
    settings: [{ name: 'System prompt', before: 'Be brief.', after: 'Be bold.' }],
    groups: {
      moved: {
        rows: [{ prompt: 'Capital 2?', after: { answers: [{ label: 'Lyon', count: 5 }] } }],
      },
      steady: { total: 5, offset: 4, rows: [{ prompt: 'Capital 5?' }] },
    },
  });
  const [a, b] = sides;
  const [before, after] = models.map(({ runIds }) => ({ run: runIds[2] }));
  expect(await api.comparison.moved({ a, b }, unwatchedTask())).toMatchObject([
    { decision: 'worse', before, after },
  ]);
  expect(await compare(api, a, `run:${after.run}`)).toMatchObject({
    before: { unpaired: 5 },
    after: { unpaired: 0, accuracy: { value: 0 } },
  });
  const report = await api.comparison.report({ a, b, format: 'markdown' }, unwatchedTask());
  expect(report.text).toMatch(/^## Worse: Capitals/);
});

test.each([
  [['Paris'], 'not assessed'],
  [[], 'not assessed'],
  [['Lyon'], 'worse'],
  [RIGHT.slice(2), 'not assessed'],
])('a column that stopped after %j is %s, and says why', async (answers, decision) => {
  const started = await startApi();
  const error = 'The key was rejected.';
  const { sides } = await suiteOf(started, [{ answers: RIGHT }, { answers, error }]);
  const page = await compare(started.api, ...sides);
  expect(page.decision).toBe(decision);
  expect(page.notes[0]).toMatch(/^model 1 has results for \d of its 6 prompts.*key was rejected/);
});

test('keeps a comparison over other commits, and not over a change to its answers', async () => {
  const { api, workspace } = await startApi();
  const ticket = (team) => five(JSON.stringify({ urgency: 'low', team }));
  const a = await probe(api, { answers: ticket('billing') });
  const b = await probe(api, { answers: ticket('sales') });
  const labelsOf = async (decision) => {
    const task = watched();
    expect((await compare(api, a, b, {}, task)).decision).toBe(decision);
    return task.labels;
  };
  expect(await labelsOf('changed')).toContain('Comparing');
  expect(await labelsOf('changed')).toEqual([]);
  await probe(api, { prompt: 'Another?' });
  expect(await labelsOf('changed')).not.toContain('Comparing');

  const id = b.split(':')[1];
  const [run] = await workspace.store.readBlobs([id]);
  const ignoring = { ...run, settings: { ...run.settings, fields: { team: 'ignore' } } };
  await workspace.store.transact((draft) => draft.putBlob(id, ignoring));
  expect(await labelsOf('same')).toContain('Comparing');
});

test('callers share one comparison, which stops only when the last has cancelled', async () => {
  const started = await startApi();
  const { sides } = await suiteOf(started, [{ answers: RIGHT }, { answers: RIGHT }]);
  const ask = (task) => compare(started.api, ...sides, {}, task);
  const quitter = () => watched((label, controller) => label === 'Comparing' && controller.abort());
  await expect(ask(quitter())).rejects.toThrow(/abort/);

  const stayer = watched();
  const [left, stayed] = await Promise.allSettled([ask(quitter()), ask(stayer)]);
  expect(left.status).toBe('rejected');
  expect(stayed.value.decision).toBe('same');
  expect(stayer.labels.filter((label) => label === 'Comparing')).toHaveLength(RIGHT.length);
});

test('says so where answers that were scored by meaning are compared without its model', async () => {
  const { api } = await startApi();
  const run = runOf({ time: 1, prompt: 'Why is the sky blue?', answers: BLUE_SKY });
  await api.probes.save({ ...run, pairs: { ...run.pairs, method: 'meaning' } });
  const b = await probe(api, { prompt: 'Why is the sky blue?', answers: BLUE_SKY });
  const { decision, notes } = await compare(api, `run:${run.id}`, b);
  expect(decision).toBe('not assessed');
  expect(notes.at(-1)).toContain('without the meaning model');
});

test('compares the runs of an import, and offers them once it is chosen', async () => {
  const { api } = await startApi();
  const rows = ['Paris', 'Paris', 'Lyon'].flatMap((answer, day) =>
    [0, 1, 2].map((index) => ({
      ...{ model: 'm', time: `2026-05-0${day + 1}T00:0${index}:00Z` },
      ...{ prompt: `Capital ${index}?`, expected: 'Paris' },
      responses: five(index === 1 ? answer : 'Paris'),
    })),
  );
  await importInto(api, rows.map((row) => JSON.stringify(row)).join('\n'));
  const [whole, ...others] = await api.comparison.options([]);
  expect(others).toEqual([]);
  const runs = (await api.comparison.options([whole.id])).filter(({ within }) => within);
  expect(runs.map(({ subject }) => subject)).toEqual(['Run 3', 'Run 2', 'Run 1']);
  expect((await compare(api, runs[2].id, runs[1].id)).decision).toBe('same');
  expect(await compare(api, runs[1].id, runs[0].id)).toMatchObject({
    decision: 'worse',
    after: { name: 'm, run 3' },
    groups: { moved: { rows: [{ after: { address: { episode: 8 } } }] } },
  });
  expect((await compare(api, whole.id, runs[0].id)).before.samples).toBe(45);
});

test.each(['html', 'markdown'])('no key or header is in the %s report', async (format) => {
  const server = await startModelServer({ reply: () => 'Paris' });
  onTestFinished(server.close);
  const { api } = await startApi();
  const ask = async (model) => {
    const extraBody = { api_key: `hush-body-${model}` };
    const endpoint = { ...runOf({}).endpoint, baseUrl: server.baseUrl, model, extraBody };
    const connection = {
      endpoint,
      secrets: {
        origin: new URL(server.baseUrl).origin,
        key: `hush-key-${model}`,
        headers: { 'X-Team': `hush-${model}` },
      },
    };
    const settings = { ...DEFAULT_SETTINGS, prompt: 'Capital?' };
    return `run:${(await api.probes.run(connection, settings, unwatchedTask())).run.id}`;
  };
  const pair = { a: await ask('old'), b: await ask('new') };
  expect(JSON.stringify(server.requests.at(-1).headers)).toMatch(/(hush-.*){2}/);
  const { text } = await api.comparison.report({ ...pair, format }, unwatchedTask());
  expect(text).toContain('Extra body fields');
  expect(text).not.toMatch(/hush|X-Team/i);
});
