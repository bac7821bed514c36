import { expect, test } from 'vitest';
import { watchedSeries } from '../../support/watched-series';
import { startApi } from '../../support/workspace';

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
