import { expect, test } from 'vitest';
import { laneKey } from '../../../src/core/timeline/lane';
import { emptySeries } from '../../../src/io/storage/chunks';
import { addMeasurement } from '../../../src/workspace/probes/runs';
import { liveLanes } from '../../../src/workspace/timeline/lanes';
import { watchedSeries } from '../../support/watched-series';
import { startApi, storedRecords } from '../../support/workspace';
import { startCi1tApi } from '../../support/noisy-defaults';

const PAGES = { lanes: { offset: 0, size: 12 }, firings: { offset: 0, size: 10 } };
const RULE = { name: 'Slow burn', when: 'ci > 20%', for: 2, criticalWhen: 'ci > 40%' };
// Episodes 2 to 13, after one from before the watch.
const STORY = [0.3, 0.3, 0.44, 0.1, null, null, null, 0.1, 0.3, 0.25, 0.1, 0.1];

async function story(rule = RULE) {
  const started = await startApi();
  const { api } = started;
  await api.rules.save({ id: 'slow', rule });
  const series = await watchedSeries(api);
  await series.append(STORY);
  const view = (selection, range = { from: 1, to: 13 }) =>
    api.timeline.view(selection, { axis: 'episode', range, bins: 500 }, PAGES);
  return { ...started, ...series, view };
}
const pairs = ({ marks }) =>
  Object.fromEntries(
    Object.entries(marks).map(([kind, all]) => [
      kind,
      all.map(({ from, to }) => `${from}-${to}`).join(),
    ]),
  );

test('live and replayed lanes agree, but for the time before the watch', async () => {
  const { view, datasetId } = await story();
  const expected = {
    pending: '2-3,10-11',
    firing: '3-5,11-12',
    critical: '4-5',
    blind: '8-9',
    snoozed: '',
  };
  expect(pairs((await view({})).lanes.rows[0])).toEqual({ ...expected, unwatched: '1-2' });
  expect(pairs((await view({ datasetId })).lanes.rows[0])).toEqual({ ...expected, unwatched: '' });
});

test.each([
  [{ triggerLimit: 1 }, 'unwatched', '5-13'],
  [{ validUntil: '2026-01-01T09:00:00Z' }, 'unwatched', '10-13'],
  [{ snoozedUntil: '2026-01-01T05:00:00Z' }, 'snoozed', '-6'],
])('%j shows as %s', async (more, kind, ending) => {
  const { view, datasetId } = await story({ ...RULE, ...more });
  for (const source of [{}, { datasetId }])
    expect(pairs((await view({ ...source, ruleId: 'slow' })).lanes.rows[0])[kind]).toMatch(
      new RegExp(`${ending}$`),
    );
});

test('nothing is unwatched before a series began', async () => {
  const { api, workspace } = await startCi1tApi();
  await workspace.store.transact((draft) => {
    draft.put('datasets', { id: 'd', name: 'Model', origin: 'probe', createdAt: 0 });
    const series = emptySeries({ id: 's', datasetId: 'd', name: 's', position: 0, computed: [] });
    return addMeasurement(workspace, draft, series, {
      time: 5,
      measurement: { ci: 60000 },
      metrics: {},
    });
  });
  const viewport = { axis: 'episode', range: { from: 0.5, to: 1.5 }, bins: 500 };
  const { rows } = (await api.timeline.view({}, viewport, PAGES)).lanes;
  expect(pairs(rows[0]).firing).toBe('1-1');
  expect(rows.map((lane) => pairs(lane).unwatched)).toEqual(Array(5).fill(''));
});

test('a lone episode that no rule judged is unwatched, and comes after the quiet lanes', async () => {
  const { api } = await startApi();
  for (const name of 'abcd') {
    const { append } = await watchedSeries(api, name);
    if (name === 'c') await append([0.1]);
  }
  const viewport = { axis: 'episode', range: { from: 1, to: 2 }, bins: 500 };
  const { rows } = (await api.timeline.view({}, viewport, PAGES)).lanes;
  expect(rows.findLastIndex(({ series }) => series === 'c')).toBe(4);
  expect(pairs(rows[5]).unwatched).toBe('1-1');
});

test('held lanes keep their places when another fires, even one from the next page', async () => {
  const { api } = await story();
  const other = await watchedSeries(api, 'Other');
  const viewport = { axis: 'episode', range: { from: 1, to: 40 }, bins: 500 };
  const pages = { ...PAGES, lanes: { offset: 0, size: 3 } };
  const keys = async (held) =>
    (await api.timeline.view({}, viewport, pages, held)).lanes.rows.map(laneKey);
  await other.append([0.1]);
  const before = await keys();
  await other.append(Array(20).fill(0.9));
  expect(await keys()).not.toEqual(before);
  expect(await keys(before)).toEqual(before);
});

test('a lane’s firings are indexed again only when they change', async () => {
  const { api, workspace, id, append } = await story();
  const lane = async () =>
    (await liveLanes(workspace)).find((one) => one.ruleId === 'slow' && one.seriesId === id);
  const before = await lane();
  await append([0.1]);
  await (await watchedSeries(api, 'Other')).append([0.9, 0.9]);
  const after = await lane();
  expect(after.last.episode).toBe(14);
  expect(after.tracks.firing).toBe(before.tracks.firing);
  expect(after.deliveries).toBe(before.deliveries);

  const notice = (await storedRecords(workspace.store, 'notices')).find(
    ({ firingId }) => firingId === before.ids[0],
  );
  const deliveries = [{ channel: 'Team', state: 'sent', attempts: 1 }];
  await workspace.store.transact((draft) => draft.put('notices', { ...notice, deliveries }));
  expect((await lane()).deliveries).not.toEqual(before.deliveries);
  await append([0.3, 0.3]);
  expect((await lane()).ids).toHaveLength(3);
});

test('filters and the range narrow the lanes and the list', async () => {
  const { view } = await story();
  const starts = async (...wanted) => (await view(...wanted)).firings.rows.map(({ from }) => from);
  expect(await starts({})).toEqual([11, 3]);
  expect(await starts({}, { from: 1, to: 8 })).toEqual([3]);
  expect(await starts({ severity: 'warn' })).toEqual([11]);
  expect(await starts({ delivery: 'not-configured' })).toEqual([11, 3]);
  expect(await starts({ ruleId: 'starter-1' })).toEqual([]);
  expect((await view({ delivery: 'sent' })).lanes.total).toBe(0);
  const { lanes } = await view({ severity: 'warn' });
  expect(lanes.rows.map(pairs)).toMatchObject([{ firing: '11-12', critical: '' }]);
});

test('a monitor’s gap is unwatched, and lengthens the axis', async () => {
  const { api, workspace, view, id } = await story();
  const at = (hour) => Date.UTC(2026, 0, 1, hour);
  await workspace.store.transact((draft) => {
    draft.put('gaps', { id: 'a', seriesIds: [id], from: at(3) + 5, to: at(4), cause: 'closed' });
    draft.put('gaps', { id: 'b', seriesIds: [id], from: at(13), to: at(20), cause: 'cap' });
  });
  expect((await api.timeline.outline()).until).toBe(at(20));
  const [lane] = (await view({}, { from: 1, to: 12 })).lanes.rows;
  expect(pairs(lane).unwatched).toBe('1-2,4-5');
  expect(lane.gaps).toMatchObject([{ reason: 'No tab was open' }]);
});

test('a pointer picks the firing under it, and nothing elsewhere', async () => {
  const { api, id } = await story();
  const pick = (x) =>
    api.timeline.pick({ ruleId: 'slow', seriesId: id }, 'episode', { x, radius: 0.2 });
  expect(await pick(4.5)).toMatchObject({ from: 3, to: 5, severity: 'critical' });
  expect(await pick(8)).toBeUndefined();
});

test('an edit redraws replayed firings, and live ones keep the rule that raised them', async () => {
  const { api, id, datasetId, view } = await story();
  const address = { ruleId: 'slow', seriesId: id, episode: 4 };
  const replayed = await api.timeline.evidence({ ...address, datasetId });
  expect(replayed).toMatchObject({ firing: { from: 3, to: 5, peak: { episode: 4 } }, notices: [] });
  await api.rules.save({ id: 'slow', base: 1, rule: { ...RULE, when: 'ci > 95%' } });
  expect(await api.timeline.evidence({ ...address, datasetId })).toBeNull();
  expect((await view({ datasetId })).firings.total).toBe(0);

  const live = await api.timeline.evidence(address);
  expect(live).toMatchObject({
    firing: { rule: RULE, version: 1, peak: replayed.firing.peak },
    currentVersion: 2,
  });
  expect(live.notices.map(({ notice }) => notice.reason)).toEqual([
    'crossed',
    'escalated',
    'recovered',
  ]);
  await api.rules.remove('slow');
  expect((await view({})).firings.total).toBe(2);
  expect(await api.timeline.evidence({ ...address, episode: 8 })).toBeNull();
});
