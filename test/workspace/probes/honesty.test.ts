import { expect, test } from 'vitest';
import { rowAt } from '../../../src/core/episodes/columns';
import { DEFAULT_SETTINGS } from '../../../src/core/probes/settings';
import { storeSuiteRun } from '../../../src/workspace/suites';
import { BLUE_SKY, runOf } from '../../support/runs';
import { startApi, storedRecords } from '../../support/workspace';
import { startCi1tApi, watchProbe } from '../../support/noisy-defaults';

const PAGE = { offset: 0, size: 20 };
const WHY = 'Why is the sky blue?';
const sky = (answers = BLUE_SKY) => runOf({ time: 1, prompt: WHY, answers });
const capital = (answers) => runOf({ time: 1, answers, expected: 'Paris' });
const mostlyEmpty = () => capital(['Paris', 'Paris', ...Array(48).fill('')]);

async function episodeOf({ cache }, { seriesId, episode }) {
  return rowAt(await cache.load(seriesId), episode - 1);
}

async function messagesOf({ store }) {
  return (await storedRecords(store, 'notices')).map(({ notice }) => notice.message);
}

async function storeSuite({ api, workspace }, runs) {
  const prompts = runs.map(({ settings: { prompt } }) => ({ prompt }));
  const id = await api.suites.save({ name: 'S', prompts, settings: DEFAULT_SETTINGS });
  return storeSuiteRun(workspace, workspace.store.get('suites', id), [runs]);
}

test('an episode has the three shares, and a rule can read them', async () => {
  const { api, workspace } = await startApi();
  const rule = { name: 'Conflict', when: 'conflict > 0%' };
  await workspace.store.transact((draft) =>
    draft.put('rules', { id: 'r', version: 1, position: 0, rule }),
  );
  const { record } = await api.probes.save(
    await watchProbe({ workspace }, capital(['Paris', 'Paris', 'Lyon', ''])),
  );
  expect(await episodeOf(workspace, record)).toMatchObject({
    unassessed: 0,
    conflict: 2 / 3,
    failed: 0.25,
  });
  expect(await messagesOf(workspace)).toContainEqual(expect.stringContaining('conflict is 66.7%'));
});

test('more than half the samples unusable is a fault, with no share of right answers', async () => {
  const started = await startCi1tApi();
  const { api, workspace } = started;
  const { record } = await api.probes.save(await watchProbe(started, mostlyEmpty()));
  expect([record.ci, record.correct]).toEqual([undefined, undefined]);
  const episode = await episodeOf(workspace, record);
  expect(episode).toMatchObject({ fault: true, fault_code: 1, failed: 0.96 });
  expect(episode).not.toHaveProperty('correct');
  expect(await messagesOf(workspace)).toEqual([expect.stringMatching(/^Fault fires/)]);
  expect((await api.probes.save(capital(['Paris', 'Paris', '', '']))).record.ci).toBe(0);

  await expect(api.baselines.pin([record.id])).rejects.toThrow('half of its samples');

  const steady = runOf({ time: 1, prompt: 'Of France?', expected: 'Paris' });
  const { id, models } = await storeSuite(started, [mostlyEmpty(), steady]);
  expect((await api.suites.grid(id, PAGE)).columns).toMatchObject([
    { ci: undefined, correct: undefined, faults: 1 },
  ]);
  expect(await episodeOf(workspace, models[0].place)).toMatchObject({ fault: true });
});

test('a suite whose prompts are mostly faults has no band in its grid either', async () => {
  const started = await startApi();
  const halfEmpty = (prompt) => runOf({ time: 1, prompt, answers: ['Paris', ''] });
  const runs = [halfEmpty('A?'), halfEmpty('B?'), runOf({ time: 1 })];
  const { id, models } = await storeSuite(started, runs);
  expect(await episodeOf(started.workspace, models[0].place)).toMatchObject({ fault: true });
  expect((await started.api.suites.grid(id, PAGE)).columns).toMatchObject([{ ci: undefined }]);
});

test('a notice about a CI that rests on wording says so', async () => {
  const { api, workspace } = await startCi1tApi();
  await api.probes.save(await watchProbe({ workspace }, sky()));
  const messages = await messagesOf(workspace);
  expect(messages).toContainEqual(expect.stringMatching(/^High CI fires/));
  for (const message of messages) expect(message).toContain('This rests on wording');
});

test('a paraphrase of the baseline is neither a ghost nor cleared of being one', async () => {
  const { api, workspace } = await startApi();
  const baseline = await api.probes.save(sky(Array(3).fill(BLUE_SKY[0])));
  await api.baselines.pin([baseline.record.id]);
  const { record } = await api.probes.save(sky(Array(3).fill(BLUE_SKY[1])));
  expect(record).toMatchObject({ ci: 0, driftByWording: true });
  expect(await episodeOf(workspace, record)).not.toHaveProperty('ghost_suspect');
});

test.each([
  [['Nice', 'Metz', 'Lille'], 0],
  [['Lyon', 'Lyon'], 1],
])('a suspect that grows by %j has a streak of %i', async (more, streak) => {
  const { api } = await startApi();
  const { run, record } = await api.probes.save(capital(['Lyon', 'Lyon']));
  expect(record.ghostStreak).toBe(1);
  const grown = await api.probes.save({ ...capital(['Lyon', 'Lyon', ...more]), id: run.id });
  expect(grown.record.ghostStreak).toBe(streak);
});

test('groups do not pass off other wordings as other answers', async () => {
  const { api } = await startApi();
  const analyse = (answers) =>
    api.answers.analyse({ prompt: WHY, answers, pairs: sky(answers).pairs });
  expect(await analyse(BLUE_SKY)).toMatchObject({ groups: [], interval: undefined });
  expect(await analyse([...Array(4).fill(BLUE_SKY[0]), BLUE_SKY[1]])).toMatchObject({
    groups: [{ inDoubt: false }, { inDoubt: true }],
    interval: undefined,
  });
});

test('the history finds a run by the arguments of a tool call', async () => {
  const { api } = await startApi();
  const toolCalls = [
    { name: 'refund', arguments: `{"note": "${'x'.repeat(200)}", "order": "A-1042"}` },
  ];
  await api.probes.save(runOf({ time: 1, toolCalls }));
  expect((await api.probes.search('a-1042')).found).toHaveLength(1);
});

test('what an earlier release stored is as grey, and as much a fault, as a new run', async () => {
  const started = await startApi();
  const { api, backend } = started;
  const run = sky();
  const { id, models } = await storeSuite(started, [run]);
  const empty = (await api.probes.save(mostlyEmpty())).record;
  const monitor = {
    id: 'm',
    createdAt: 0,
    subject: { settings: run.settings },
    endpointIds: ['e'],
    seriesIds: [],
    schedule: {
      everyMs: 1,
      dailyCap: 1,
      dueAt: 0,
      spent: { day: 0, requests: 0 },
      accountedTo: 0,
      hold: 'paused',
    },
    last: { time: 1, id: run.id, ci: 50_000 },
  };
  const asReleased = (key, value) => {
    if (value.pairs?.unassessed?.length)
      return {
        ...value,
        pairs: { method: 'answer', normalized: value.pairs.normalized, byWording: 3 },
      };
    if (value.columns instanceof Map)
      return {
        ...value,
        columns: new Map([...value.columns].filter(([name]) => name !== 'unassessed')),
      };
    if (key.endsWith(`runs/${empty.id}`)) return { ...value, ci: 0, correct: 1 };
    if (value.latest)
      return { ...value, latest: { ci: value.latest.ci ?? 0, fault: false, ghost: false } };
    return { ...value, unassessed: undefined };
  };
  const stored = [...(await backend.entries('record/')), ...(await backend.entries('blob/'))];
  await backend.write(
    new Map([
      ...stored.map(([key, value]) => [key, asReleased(key, value)]),
      ['record/monitors/m', monitor],
      ['meta', { format: 2 }],
    ]),
  );

  const migrated = await startApi({ backend });
  const { store } = migrated.workspace;
  const grid = await migrated.api.suites.grid(id, PAGE);
  const [cell] = grid.rows[0].cells;
  expect([cell, grid.columns[0], store.get('monitors', 'm').last]).toMatchObject(
    Array(3).fill({ unassessed: 1 }),
  );
  for (const { seriesId } of [cell, models[0].place]) {
    expect(store.get('series', seriesId).latest.unassessed).toBe(1);
    expect(
      await migrated.api.episodes.figures({ seriesId, axis: 'episode' }, 'ci_out'),
    ).toMatchObject({ bands: [0, 0, 0, 0], unassessed: 1 });
  }
  const { ci, correct } = await store.history.get('runs', empty.id);
  expect([ci, correct, store.get('series', empty.seriesId).latest.fault]).toEqual([
    undefined,
    undefined,
    true,
  ]);
});
