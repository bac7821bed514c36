import { expect, onTestFinished, test } from 'vitest';
import { rowAt } from '../../../src/core/episodes/columns';
import { DEFAULT_SETTINGS } from '../../../src/core/probes/settings';
import { unwatchedTask } from '../../../src/core/task';
import { runJob } from '../../../src/workspace/monitors/jobs';
import { startModelServer } from '../../support/model-server';
import { BLUE_SKY, runOf } from '../../support/runs';
import { startApi } from '../../support/workspace';

const PROMPT = 'Why is the sky blue?';
const REWORDED = BLUE_SKY.map((text) => `${text} Sunsets look red for a kindred reason.`);
const OCEAN = [
  'The ocean is mirrored by the heavens. Water in the ocean lends them a tint.',
  'A reflection of the ocean causes it. Places inland get that ocean shade on the wind.',
  'Vast stretches of ocean throw their gleam upwards. The heavens merely copy the ocean below.',
];
const SETTINGS = { ...DEFAULT_SETTINGS, prompt: PROMPT, samples: 3, method: 'meaning' };

/** A pinned run of BLUE_SKY, and a model for which texts agree if both or neither name the ocean. */
async function withBaseline(settings = SETTINGS) {
  const script = { answers: BLUE_SKY, sent: 0, asked: [], onAsk: async () => {} };
  const server = await startModelServer({ reply: () => script.answers[script.sent++ % 3] });
  onTestFinished(server.close);
  const started = await startApi();
  const { api, workspace } = started;
  workspace.entailer = async () => async (premise, hypothesis) => {
    script.asked.push(`${premise} → ${hypothesis}`);
    await script.onAsk();
    const entails = Number(/ocean/.test(premise) === /ocean/.test(hypothesis));
    return { entails, contradicts: 0, neutral: 1 - entails };
  };
  const connection = { endpoint: { ...runOf({}).endpoint, baseUrl: server.baseUrl } };
  const run = (answers, task = unwatchedTask()) => {
    Object.assign(script, { answers, asked: [] });
    return api.probes.run(connection, settings, task);
  };
  const baseline = (await run(BLUE_SKY)).run;
  await api.baselines.pin([baseline.id]);
  return { ...started, script, connection, run, baseline };
}

test.each([
  ['other words are no drift', REWORDED, { value: 0, departed: 0 }, 0],
  ['another explanation is drift, and a ghost', OCEAN, { value: 1, departed: 1 }, 1],
])('by meaning, %s', async (_, answers, drift, ghostStreak) => {
  const { api, run, workspace } = await withBaseline();
  const { record } = await run(answers);
  expect(record).toMatchObject({ ci: 0, drift: drift.value, driftByWording: false, ghostStreak });
  expect((await api.baselines.view(record.id)).drift).toMatchObject({ ...drift, unassessed: 0 });
  expect(rowAt(await workspace.cache.load(record.seriesId), 1).drift).toBe(drift.value);
});

test('the pairs within either run are not asked about again, and the store is free meanwhile', async () => {
  const { run, script, workspace } = await withBaseline();
  const ofBaseline = script.asked;
  script.onAsk = () => workspace.store.transact(() => {});
  await run(OCEAN);
  // Drift and change detection both ask about pairs across the runs, which the real model remembers.
  const sideOf = (text) => OCEAN.some((answer) => answer.includes(text.slice(0, 25)));
  const isWithin = (pair) => new Set(pair.split(' → ').map(sideOf)).size === 1;
  const all = [...ofBaseline, ...script.asked.filter(isWithin)];
  expect(all.length).toBeGreaterThan(ofBaseline.length);
  expect(new Set(all).size).toBe(all.length);
});

test('a monitor and a suite get the same drift', async () => {
  const { api, workspace, script, connection } = await withBaseline();
  script.answers = OCEAN;
  const { prompt, ...settings } = SETTINGS;
  const suite = api.suites.get(
    await api.suites.save({ name: 'S', prompts: [{ prompt }], settings }),
  );
  for (const job of [{ settings: SETTINGS }, { suite }])
    await runJob(
      workspace,
      { ...job, connections: [connection] },
      undefined,
      unwatchedTask().signal,
    );
  const { rows } = await api.probes.history({ offset: 0, size: 9 });
  expect(rows.map(({ drift }) => drift).sort()).toEqual([1, 1, undefined]);
});

test('a run that grows, or whose meaning is checked later, is compared again', async () => {
  const { api, run, script, connection } = await withBaseline({ ...SETTINGS, method: 'answer' });
  const { id } = (await run(OCEAN)).run;
  expect((await api.baselines.view(id)).drift.unassessed).toBe(1);
  const checked = await api.probes.open({ id });
  const answers = checked.run.samples.map(({ text }) => text);
  await api.probes.checkMeaning(id, { prompt: PROMPT, answers }, unwatchedTask());
  expect((await api.baselines.view(id)).drift).toMatchObject({ value: 1, unassessed: 0 });

  script.answers = BLUE_SKY;
  const earlier = (await api.probes.open({ id })).run;
  await api.probes.sampleMore(connection, earlier, unwatchedTask());
  const { drift } = await api.baselines.view(id);
  expect(drift.unassessed).toBe(0);
  expect(drift.value).toBeLessThan(0.5);
  expect((await api.probes.save(earlier)).saveError).toContain('more samples');
});

test('a drift from a baseline that was replaced meanwhile is not stored', async () => {
  const { api, run, script } = await withBaseline();
  const other = (await run(OCEAN)).run;
  const report = ({ label }) => {
    if (label === 'Comparing with the baseline') script.onAsk = () => api.baselines.pin([other.id]);
  };
  const { drift } = (await run(REWORDED, { ...unwatchedTask(), report })).run;
  expect(drift).toMatchObject({ baselineId: other.id, unassessed: 1 });
});

test('a model that fails leaves the drift unassessed, and costs no stored verdict', async () => {
  const { api, run, script, connection, baseline } = await withBaseline();
  script.onAsk = () => Promise.reject(new Error('Removed.'));
  const { record } = await run(Array(3).fill(OCEAN[0]));
  expect(record).toMatchObject({ ci: 0, driftByWording: true });
  expect(record.ghostStreak).toBeFalsy();

  const { saveError } = await api.probes.sampleMore(connection, baseline, unwatchedTask());
  expect(saveError).toContain('the stored run was kept');
  expect((await api.probes.open({ id: baseline.id })).record.unassessed).toBe(0);
});

test('a cancel during the comparison finds the run reported, so that the page can save it', async () => {
  const { api, run, script } = await withBaseline();
  const cancel = new AbortController();
  const reported = [];
  script.onAsk = async () => cancel.abort();
  const report = ({ unchecked }) => unchecked && reported.push(unchecked);
  await expect(run(Array(3).fill(OCEAN[0]), { signal: cancel.signal, report })).rejects.toThrow();
  expect(reported).toMatchObject([{ pairs: { normalized: [0, 0, 0] } }]);
  expect((await api.probes.history({ offset: 0, size: 9 })).total).toBe(1);
});

test.each([
  ['meaning', REWORDED, 'same'],
  ['meaning', OCEAN, 'changed'],
  ['answer', OCEAN, 'not assessed'],
])('a comparison of runs by %s uses that method (%#)', async (method, answers, decision) => {
  const { api, run, baseline } = await withBaseline({ ...SETTINGS, samples: 6, method });
  const after = (await run(answers)).run;
  const pair = { a: `run:${baseline.id}`, b: `run:${after.id}` };
  expect((await api.comparison.verdict(pair, unwatchedTask())).decision).toBe(decision);
});
