import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { DEFAULT_SETTINGS } from '../../../src/core/probes/settings';
import { seededRandom } from '../../../src/core/random';
import { unwatchedTask } from '../../../src/core/task';
import { removeLearnt } from '../../../src/workspace/changes';
import { makeLive } from '../../../src/workspace/rules';
import { putVersion, savedRules } from '../../../src/workspace/rules/saved-rules';
import { changedIn, fiveOf, saveRuns, saveSuiteRuns } from '../../support/changing-series';
import { importInto } from '../../support/episodes';
import { startModelServer } from '../../support/model-server';
import { runOf } from '../../support/runs';
import { scriptedEntailer } from '../../support/scripted-entailer';
import { startApi, storedRecords } from '../../support/workspace';

const [PARIS, LYON] = ['Paris', 'Lyon'].map(fiveOf);
const RULE = { name: 'Moved', when: 'answers_changed > 0' };
const SENTENCE = 'Since run 11, Lyon rose from 0% to 100%.';

/** A live series of ten runs of Paris. */
async function steady() {
  const started = await startApi();
  const { store } = started.workspace;
  const record = await saveRuns(started, 10, PARIS);
  const { seriesId } = record;
  await store.transact((draft) => {
    makeLive(store, draft, [seriesId]);
    putVersion(started.workspace, draft, savedRules(store)[0], RULE);
  });
  return {
    ...started,
    store,
    record,
    seriesId,
    change: () => store.get('series', seriesId).change,
    damage: () => store.transact((draft) => draft.putBlob(`learnt-${seriesId}`, { rounds: 'x' })),
    told: async () =>
      (await storedRecords(store, 'notices'))
        .map(({ notice }) => notice)
        .filter(({ rule }) => rule === RULE.name)
        .sort((a, b) => a.episode - b.episode)
        .map(({ message }) => message),
  };
}

describe('a probe', () => {
  test('has a change from Lyon until Paris returns, and its notices say so', async () => {
    const series = await steady();
    await saveRuns(series, 2, LYON);
    expect(series.change()).toEqual({ since: 11, sentence: SENTENCE });
    await saveRuns(series, 2, PARIS);
    expect(series.change()).toBeUndefined();
    expect((await changedIn(series, series.seriesId)).join('')).toBe('00000000001100');
    expect(await series.told()).toEqual([
      expect.stringContaining(SENTENCE),
      expect.stringContaining('The answers are the usual ones again.'),
    ]);
  });

  test('keeps its change through an outage', async () => {
    const series = await steady();
    await saveRuns(series, 2, LYON);
    await saveRuns(series, 3, ['Paris', '', '', '', '']);
    expect(series.change().sentence).toBe(SENTENCE);
  });

  test('is accepted at once, with its baseline, and the recovery says so', async () => {
    const series = await steady();
    const { api, store, seriesId } = series;
    await api.baselines.pin([series.record.id]);
    const last = await saveRuns(series, 3, LYON);
    expect((await api.changes.standing(seriesId)).baselinesToMove).toBe(1);
    expect(await api.changes.accept(seriesId)).toEqual({ movedBaselines: 1 });
    expect(await api.changes.accept(seriesId)).toEqual({ movedBaselines: 0 });
    expect(series.change()).toBeUndefined();
    expect(store.get('baselines', seriesId).runId).toBe(last.id);
    await saveRuns(series, 10, LYON);
    expect(await series.told()).toEqual([
      expect.stringContaining('Lyon rose'),
      expect.stringContaining('accepted as the new normal'),
    ]);
    await saveRuns(series, 1, PARIS);
    expect(series.change().sentence).toBe('Since run 24, Paris rose from 0% to 100%.');
  });

  test('does not say that the answers returned when a new baseline ends the change', async () => {
    const series = await steady();
    await series.api.baselines.pin([(await saveRuns(series, 2, LYON)).id]);
    await saveRuns(series, 1, LYON);
    expect((await series.told()).at(-1)).toContain('compared with a new baseline');
  });

  test('is compared with a baseline that was carried over', async () => {
    const series = await steady();
    const { seriesId } = await saveRuns(series, 1, LYON, { prompt: 'The capital?' });
    await series.api.baselines.carry([{ seriesId, runId: series.record.id }]);
    await saveRuns(series, 2, LYON, { prompt: 'The capital?' });
    expect(await changedIn(series, seriesId)).toEqual([0, 0, 1]);
  });
});

describe('what a series has learnt', () => {
  test('is learnt once from a bounded number of stored runs', async () => {
    const series = await steady();
    await saveRuns(series, 120, PARIS);
    await series.store.transact((draft) => removeLearnt(draft, series.seriesId));
    const read = vi.spyOn(series.store, 'readBlobs');
    await saveRuns(series, 1, LYON);
    expect(series.change().since).toBe(131);
    expect(read.mock.calls.flat(2).length).toBeLessThan(110);
    read.mockClear();
    await saveRuns(series, 1, LYON);
    expect(read.mock.calls.flat(2).length).toBeLessThan(5);
  });

  test('goes into a backup, and is deleted with its series', async () => {
    const series = await steady();
    const { file } = await series.api.backup.write(unwatchedTask());
    const other = await startApi();
    await other.api.backup.restore(new File([file], 'backup.waver'), unwatchedTask());
    const blob = [`learnt-${series.seriesId}`];
    expect(await other.workspace.store.readBlobs(blob)).toEqual(await series.store.readBlobs(blob));
    await series.api.catalogue.removeSeries([series.seriesId]);
    expect(await series.backend.keys('blob/')).toEqual([]);
    expect(series.store.all('learnt')).toEqual([]);
  });

  test('is learnt again if it cannot be read, which the series tells', async () => {
    const series = await steady();
    await saveRuns(series, 2, LYON);
    await series.damage();
    expect(await series.api.changes.standing(series.seriesId)).toMatchObject({
      isUnreadable: true,
    });
    await saveRuns(series, 1, LYON);
    expect(series.change().sentence).toBe(SENTENCE);
    expect(await series.api.changes.standing(series.seriesId)).toMatchObject({ lostAt: 13 });
  });

  test('holds a change whose evidence is lost until it is accepted', async () => {
    const series = await steady();
    await saveRuns(series, 101, LYON);
    await series.damage();
    await saveRuns(series, 3, LYON);
    expect((await changedIn(series, series.seriesId)).slice(-3)).toEqual([1, 1, 1]);
    await series.api.changes.accept(series.seriesId);
    await saveRuns(series, 1, LYON);
    expect(series.change()).toBeUndefined();
  });
});

describe('a suite', () => {
  const MIXED = ['Paris', 'Paris', 'Lyon', 'Lyon', 'Lyon'];
  const answers = (changed) => Array.from({ length: 8 }, (_, at) => (at < 3 ? changed : PARIS));

  test('finds what no prompt does alone, and accepts it for the prompts too', async () => {
    const started = await startApi();
    const { api, workspace } = started;
    const changed = () => workspace.store.all('series').filter(({ change }) => change);
    await saveSuiteRuns(started, 10, answers(PARIS));
    const seriesId = await saveSuiteRuns(started, 1, answers(MIXED));
    expect(changed().map(({ id }) => id)).toEqual([seriesId]);
    const { prompts } = await api.changes.standing(seriesId);
    expect(prompts.flatMap(({ movement }) => movement ?? [])).toEqual(
      Array(3).fill('Lyon rose from 0% to 60%'),
    );
    const chart = await api.changes.shares({
      seriesId,
      prompt: prompts[0].key,
      first: 10,
      last: 11,
    });
    expect(chart.columns.map(({ counts }) => counts)).toEqual([
      [5, 0],
      [2, 3],
    ]);

    await api.changes.accept(seriesId);
    await saveSuiteRuns(started, 10, answers(MIXED));
    expect(changed()).toEqual([]);
    await saveSuiteRuns(started, 3, answers(fiveOf('Nice')));
    expect(changed()).toHaveLength(4);
    await api.changes.accept(seriesId);
    expect(changed()).toEqual([]);
  });

  test('from before change detection learns from its stored runs', async () => {
    const started = await startApi();
    const { store } = started.workspace;
    const seriesId = await saveSuiteRuns(started, 5, answers(PARIS));
    await store.transact((draft) => removeLearnt(draft, seriesId));
    await saveSuiteRuns(started, 1, answers(LYON));
    expect(store.get('series', seriesId).change.sentence).toMatch(
      /^Since run 6, 3 of 8 prompts changed/,
    );
  });
});

test('imported answers are charted a prompt at a time, and their change can be accepted', async () => {
  const { api, workspace } = await startApi();
  const rows = Array.from({ length: 12 }, (_, round) => [
    { prompt: 'Capital of Spain?', responses: fiveOf('Madrid') },
    { prompt: 'Capital of France?', responses: round < 10 ? PARIS : LYON },
  ]).flat();
  await importInto(api, rows.map((row) => JSON.stringify(row)).join('\n'));
  const [{ id: seriesId }] = workspace.store.all('series');
  const [first] = (await api.changes.standing(seriesId)).prompts;
  expect(first).toMatchObject({
    title: 'Capital of France?',
    movement: 'Lyon rose from 0% to 100%',
  });
  const chart = await api.changes.shares({ seriesId, prompt: first.key, first: 19, last: 22 });
  expect(chart.columns).toEqual([
    { from: 20, to: 20, counts: [5, 0] },
    { from: 22, to: 22, counts: [0, 5] },
  ]);
  await api.changes.accept(seriesId);
  expect(await api.changes.standing(seriesId)).toMatchObject({ changedCount: 0, accepted: {} });
});

describe('prose', () => {
  const ALLOWED = ['Opened items can be returned for a refund.', 'We refund opened items gladly.'];
  const BARRED = [
    'Opened items are barred from a refund.',
    'We keep opened items barred from any refund.',
  ];
  const OPENINGS = ['Thanks for asking about our policy.', 'Here is how it works.'];
  const ENDINGS = [
    'Bring the receipt to any store.',
    'Our support team answers further questions.',
  ];

  async function asking(method) {
    const random = seededRandom(2);
    const script = { answers: ALLOWED };
    const reply = () =>
      [OPENINGS, script.answers, ENDINGS].map((parts) => parts[Math.floor(random() * 2)]).join(' ');
    const server = await startModelServer({ reply });
    onTestFinished(server.close);
    const { api, workspace } = await startApi();
    const contradicts = ['can be', 'gladly'].map((words) => [words, 'barred']);
    workspace.entailer = async () => scriptedEntailer({ contradicts });
    const endpoint = { ...runOf({}).endpoint, baseUrl: server.baseUrl };
    const settings = { ...DEFAULT_SETTINGS, prompt: 'Explain the return policy.', method };
    return async (count, answers) => {
      script.answers = answers;
      for (let run = 0; run < count; run++)
        await api.probes.run({ endpoint }, settings, unwatchedTask());
      const [{ id, change }] = workspace.store.all('series');
      const chart = await api.changes.shares({ seriesId: id, prompt: id, first: 1, last: 12 });
      return { change, chart, ...(await api.changes.standing(id)) };
    };
  }

  test('that starts to contradict itself is caught by meaning', async () => {
    const run = await asking('meaning');
    expect(await run(10, ALLOWED)).toMatchObject({ change: undefined, unassessedCount: 0 });
    const { change, chart } = await run(2, BARRED);
    expect(change.sentence).toMatch(/^Since run 11, .*barred.* rose from 0% to 100%/);
    expect(chart.answers[1].label).toContain('barred');
    expect(chart.columns.slice(9).map(({ counts }) => counts.slice(0, 2))).toEqual([
      [5, 0],
      [0, 5],
      [0, 5],
    ]);
  }, 30_000);

  test('is said not to be assessed without the model', async () => {
    const run = await asking('answer');
    await run(10, ALLOWED);
    expect(await run(2, BARRED)).toMatchObject({ change: undefined, unassessedCount: 1 });
  }, 30_000);
});
