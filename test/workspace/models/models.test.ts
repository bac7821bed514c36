import { expect, onTestFinished, test, vi } from 'vitest';
import { DEFAULT_SETTINGS } from '../../../src/core/probes/settings';
import { unwatchedTask } from '../../../src/core/task';
import { memoryBackend } from '../../../src/io/storage/memory-backend';
import { singleTab } from '../../../src/io/storage/tabs';
import { openModels } from '../../../src/workspace/models';
import { startModelServer } from '../../support/model-server';
import { runOf } from '../../support/runs';
import { fillableDisk, sharedTabs, startApi } from '../../support/workspace';

const WEIGHTS = 'the weights of the model';
const PROMPT = 'Why is the sky blue?';
const ANSWERS = [
  'Air molecules scatter short wavelengths of sunlight much more than long ones. Blue light has a short wavelength, so it reaches your eyes from all over the sky.',
  'Sunlight bounces off the gases in the atmosphere, and the shorter blue waves get bounced around far more than the longer red ones. As a result, you see blue coming from every direction.',
];
const QUESTION = { prompt: PROMPT, answers: ANSWERS };
const filesOf = (weights = WEIGHTS) => [
  new File([weights], 'model.onnx'),
  new File(['{}'], 'tokenizer.json'),
];

/** The workspace with a model that finds everything entailed, and a count of what that was asked. */
async function setUp({ disk = memoryBackend(), tabs = singleTab() } = {}) {
  const seen = { loads: 0, running: 0, asked: 0, cached: false, onLoad: () => {} };
  const meaning = {
    cache: {
      keep: async () => void (seen.cached = true),
      drop: async () => void (seen.cached = false),
    },
    async load({ model }) {
      if ((await model.text()) !== WEIGHTS) throw new Error('No such model.');
      seen.loads++;
      seen.running++;
      seen.onLoad();
      const calls = async () => (seen.asked++, { entails: 1, contradicts: 0, neutral: 0 });
      return { calls, stop: () => seen.running-- };
    },
  };
  const models = await openModels(disk, tabs, { meaning });
  const started = await startApi({ models });
  const { api } = started;
  const add = (files = filesOf(), task = unwatchedTask()) =>
    api.models.addFromDisk('meaning', files, task);
  onTestFinished(() => api.models.remove('meaning'));
  const score = () => api.answers.score({ ...QUESTION, method: 'meaning' });
  return { ...started, models, seen, disk, add, score };
}

test('the model loads once when needed, is asked nothing twice, and is released when idle', async () => {
  const first = await setUp();
  await first.add();
  const { api, score, seen, models } = await setUp({ disk: first.disk });
  await api.answers.score({ prompt: 'Capital?', answers: ['Paris', 'Lyon'], method: 'meaning' });
  expect(seen.loads).toBe(0);

  const [pairs] = await Promise.all([score(), score()]);
  expect(pairs).toMatchObject({ method: 'meaning', normalized: [0] });
  const { asked } = seen;
  await score();
  expect(seen).toMatchObject({ loads: 1, running: 1, asked });

  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const entail = await models.entailer();
  await vi.advanceTimersByTimeAsync(60_000);
  expect(seen.running).toBe(0);
  await entail('One thing.', 'Another.');
  expect(seen).toMatchObject({ loads: 2, running: 1 });
});

test.each([
  ['files that do not load', 'No such model', ({ add }) => add(filesOf('junk'))],
  ['a missing file', 'lack tokenizer.json', ({ add }) => add(filesOf().slice(0, 1))],
  ['a full disk', 'no room for the model', ({ add, disk }) => ((disk.full = true), add())],
  [
    'a cancel',
    'aborted',
    ({ add, seen }) => {
      const controller = new AbortController();
      seen.onLoad = () => controller.abort();
      return add(filesOf(), { signal: controller.signal, report: () => {} });
    },
  ],
])('after %s, nothing is stored or running', async (_, why, attempt) => {
  const started = await setUp({ disk: fillableDisk() });
  await expect(attempt(started)).rejects.toThrow(why);
  expect(await started.disk.keys('')).toEqual([]);
  expect(started.seen).toMatchObject({ running: 0, cached: false });
  expect(started.catalogue().models).toEqual({});
});

test('a removal in one tab frees the model in another, which then says why it cannot check', async () => {
  const [disk, tab] = [memoryBackend(), sharedTabs()];
  const [here, there] = [await setUp({ disk, tabs: tab() }), await setUp({ disk, tabs: tab() })];
  await here.add();
  await vi.waitFor(() => expect(there.catalogue().models.meaning?.source).toBe('disk'));
  await there.score();
  await here.api.models.remove('meaning');
  await vi.waitFor(() => expect(there.seen.running).toBe(0));
  expect(await there.score()).toMatchObject({
    unassessed: [0],
    problem: expect.stringContaining('not installed'),
  });
});

test('a backup does not hold the model, a restore leaves it, and erasing removes it', async () => {
  const { api, add, catalogue, disk, seen } = await setUp();
  await add();
  const { file } = await api.backup.write(unwatchedTask());
  expect(await file.text()).not.toContain(WEIGHTS);
  await api.backup.restore(file, unwatchedTask());
  expect(catalogue().models.meaning).toBeDefined();
  await api.backup.erase();
  expect(await disk.keys('')).toEqual([]);
  expect(seen).toMatchObject({ running: 0, cached: false });
});

test('a check of meaning is kept with its run, and leaves the episode as it was', async () => {
  const { api, add, workspace } = await setUp();
  const { run, record } = await api.probes.save(runOf({ time: 1, ...QUESTION }));
  const check = (id, question) => api.probes.checkMeaning(id, question, unwatchedTask());
  await expect(check(run.id, QUESTION)).rejects.toThrow('not installed');
  await add();
  const episodes = structuredClone(await workspace.cache.load(record.seriesId));

  expect(await check('pasted', QUESTION)).toMatchObject({ saved: false });
  const reversed = { ...QUESTION, answers: ANSWERS.toReversed() };
  expect(await check(run.id, reversed)).toMatchObject({ saved: false });
  expect((await api.probes.open({ id: run.id })).run.pairs).toEqual(run.pairs);

  expect(await check(run.id, QUESTION)).toMatchObject({ saved: true });
  expect(await api.probes.open({ id: run.id })).toMatchObject({
    run: { settings: { method: 'answer' }, pairs: { method: 'meaning', normalized: [0] } },
    record: { ci: 0, episode: 1, seriesId: record.seriesId },
  });
  expect(await workspace.cache.load(record.seriesId)).toEqual(episodes);
});

test('a run by meaning reports what answer found before the model is asked', async () => {
  const server = await startModelServer({ reply: (_, index) => ANSWERS[index % 2] });
  onTestFinished(server.close);
  const { api, add, seen } = await setUp();
  await add();
  const endpoint = { ...runOf({ time: 0 }).endpoint, baseUrl: server.baseUrl };
  const settings = { ...DEFAULT_SETTINGS, prompt: PROMPT, samples: 2, method: 'meaning' };
  const early = [];
  const report = ({ unchecked }) => unchecked && early.push({ ...unchecked, asked: seen.asked });
  const { run } = await api.probes.run({ endpoint }, settings, { ...unwatchedTask(), report });
  expect(early).toMatchObject([{ id: run.id, asked: 0, pairs: { unassessed: [0] } }]);
  expect(run.pairs).toMatchObject({ method: 'meaning', normalized: [0] });
});
