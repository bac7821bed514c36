import { describe, expect, onTestFinished, test } from 'vitest';
import { DEFAULT_SETTINGS } from '../../../src/core/probes/settings';
import { marksOn } from '../../../src/core/triage/marks';
import { runOutbox } from '../../../src/workspace/outbox';
import { fiveOf, saveRuns, saveSuiteRuns } from '../../support/changing-series';
import { importInto } from '../../support/episodes';
import { PACE, startMonitored } from '../../support/monitored';
import { asLog, LYON_ROSE, PARIS_THEN_LYON } from '../../support/recorded-log';
import { BLUE_SKY } from '../../support/runs';
import { watchedSeries } from '../../support/watched-series';
import { startWebhookServer } from '../../support/webhook-server';
import { startApi } from '../../support/workspace';

const spotsOf = ({ hearing }) => hearing.blindSpots.map(({ kind }) => kind);
const statesOf = ({ rows }) => rows.map(({ state }) => state);

/** A monitor that has had `runs` runs of `model.says`, and a channel that is told. */
async function monitored({ runs = 8, pace = PACE, settings } = {}) {
  const model = { says: '{"urgency": "high"}' };
  const started = await startMonitored(() => model.says);
  const { api, endpoint, turns } = started;
  const channelId = await api.channels.save({ name: 'Desk', kind: 'desktop' });
  const subject = { settings: { ...DEFAULT_SETTINGS, prompt: 'Triage as JSON', ...settings } };
  const id = await api.monitors.save({ subject, endpointIds: [endpoint.id] }, pace);
  await turns(runs);
  return { ...started, id, channelId, model, view: () => api.overview.view() };
}

async function changed() {
  const started = await monitored();
  started.model.says = '{"urgency": "low"}';
  await started.turns(4);
  return started;
}

test('a workspace is empty until it has episodes, a suite or a monitor', async () => {
  const { api } = await startMonitored(() => 'Paris');
  expect(api.overview.isEmpty()).toBe(true);
  expect((await monitored({ runs: 0 })).api.overview.isEmpty()).toBe(false);
});

describe('a monitor', () => {
  test('that has learnt, ran lately and is heard is the only thing that is green', async () => {
    const overview = await (await monitored()).view();
    expect(overview.headline).toEqual({
      tone: 'ok',
      text: 'The monitored answers are holding steady',
    });
    expect(overview.hearing).toEqual({
      monitors: 1,
      watched: 0,
      channels: ['Desk'],
      blindSpots: [],
    });
    expect(overview.monitors.rows[0].models[0].trend.points).toHaveLength(8);
    expect(overview.probes.total).toBe(0);
  });

  const amend =
    (id, change) =>
    ({ api }) =>
      api.inbox.amend(id, change);
  const switchOffAll = async ({ api }) => {
    for (const { id } of api.rules.list()) await api.inbox.amend(id, { enabled: false });
  };
  test.each([
    ['has not run', { runs: 0 }, () => {}, 'waiting', 'learning'],
    ['has had two runs', { runs: 2 }, () => {}, 'learning', 'learning'],
    ['is paused', {}, ({ api, id }) => api.monitors.setPaused(id, true), 'paused', 'paused'],
    ['missed an hour', {}, ({ clock }) => (clock.time += 3_600_000), 'overdue', 'overdue'],
    ['spent its cap', { pace: { ...PACE, dailyCap: 30 } }, () => {}, 'stopped', 'stopped'],
    [
      'lost its endpoint',
      {},
      ({ api, endpoint }) => api.endpoints.remove(endpoint.id),
      'stopped',
      'stopped',
    ],
    [
      'has no channel',
      {},
      ({ api, channelId }) => api.channels.remove(channelId),
      'steady',
      'no-channel',
    ],
    ['has no rule', {}, switchOffAll, 'steady', 'no-rule'],
    [
      'has no rule on changes',
      {},
      amend('starter-changed', { enabled: false }),
      'steady',
      'no-change-rule',
    ],
    [
      'has a snoozed rule',
      {},
      amend('starter-down', { snoozedUntil: '2030-01-01T00:00:00Z' }),
      'steady',
      'snoozed',
    ],
  ])('that %s is not green, and says why', async (_, options, act, state, spot) => {
    const started = await monitored(options);
    await act(started);
    const overview = await started.view();
    expect(statesOf(overview.monitors)).toEqual([state]);
    expect(spotsOf(overview)).toEqual([spot]);
    expect(overview.headline.tone).not.toBe('ok');
  });

  test('whose server fails says so at the first fault, before any rule fires', async () => {
    const { model, turns, view } = await monitored();
    model.says = { status: 400, body: { error: { message: 'No such model' } } };
    await turns(1);
    const { headline, monitors } = await view();
    expect(headline).toEqual({ tone: 'critical', text: 'The last check of m on Local failed' });
    expect(monitors.rows[0].error).toContain('No such model');
  });

  test('whose answers agree and are wrong is not steady', async () => {
    const { view } = await monitored({ runs: 1, settings: { expected: { urgency: 'low' } } });
    expect(statesOf((await view()).monitors)).toEqual(['wrong']);
  });

  test('is not heard on a desktop that the browser does not let Waver notify', async () => {
    const overview = await (await monitored()).api.overview.view({}, false);
    expect(overview.hearing.blindSpots).toEqual([{ kind: 'broken-channel', names: ['Desk'] }]);
    expect(overview.headline.tone).toBe('neutral');
  });

  test('has a trend of its latest runs only', async () => {
    const { view } = await monitored({ runs: 45, settings: { samples: 2 } });
    const { points } = (await view()).monitors.rows[0].models[0].trend;
    expect([points[0].x, points.at(-1).x]).toEqual([6, 45]);
  });
});

describe('a change', () => {
  test('and its firing are one finding, with the answers before and since', async () => {
    const { headline, findings, monitors } = await (await changed()).view();
    expect(headline).toEqual({ tone: 'warn', text: 'The answers of m on Local have changed' });
    expect(findings.rows).toMatchObject([
      {
        firing: { rule: { name: 'Answers changed' } },
        moves: [
          {
            before: { total: 40, answers: [{ label: 'urgency: high', count: 40 }] },
            after: { total: 20, answers: [{ label: 'urgency: low', count: 20 }] },
          },
        ],
      },
    ]);
    expect(monitors.rows[0]).toMatchObject({
      state: 'changed',
      models: [{ trend: { changedSince: 9 } }],
    });
  });

  test.each([
    ['acknowledged', (api, { members }) => api.inbox.mark(marksOn('acknowledged', members))],
    ['snoozed', (api, { ruleId, seriesId }) => api.inbox.snooze(ruleId, seriesId, 4)],
  ])('that was %s leaves the inbox, but is still wrong', async (setAside, act) => {
    const { api, view } = await changed();
    await act(api, (await api.inbox.view()).items[0]);
    expect(await api.inbox.count()).toBe(0);
    expect(await view()).toMatchObject({
      headline: { tone: 'warn' },
      findings: { rows: [{ setAside }] },
    });
  });

  test('that was accepted is no finding, even before the next run ends its firing', async () => {
    const { api, view } = await changed();
    const { seriesId } = (await view()).findings.rows[0];
    await api.changes.accept(seriesId);
    await api.inbox.closeChange(seriesId);
    const overview = await view();
    expect(overview.findings.total).toBe(0);
    expect(statesOf(overview.monitors)).toEqual(['learning']);
  });

  test('in several prompts of a suite is one finding', async () => {
    const started = await startApi();
    await saveSuiteRuns(started, 8, ['Paris', 'Rome', 'Oslo'].map(fiveOf));
    const seriesId = await saveSuiteRuns(started, 4, ['Lyon', 'Milan', 'Oslo'].map(fiveOf));
    const { findings, probes, suites } = await started.api.overview.view();
    expect(findings.rows).toMatchObject([{ seriesId, firing: undefined }]);
    expect(findings.rows[0].moves.map(({ after }) => after.answers[0].label).sort()).toEqual([
      'Lyon',
      'Milan',
    ]);
    expect(suites.rows[0].prompts).toEqual(['changed', 'changed', 'steady']);
    expect(probes.total).toBe(0);
  });

  test('in recorded answers is a finding', async () => {
    const { api } = await startApi();
    await importInto(api, asLog(PARIS_THEN_LYON));
    const { findings, imported } = await api.overview.view();
    expect(findings.rows).toMatchObject([
      { change: LYON_ROSE, moves: [{ before: { answers: [{ label: 'Paris' }] } }] },
    ]);
    expect(imported.rows).toMatchObject([{ recorded: 1, ends: [] }]);
  });
});

test('of 60 prompts run by hand the worst come first, and only those shown have answers', async () => {
  const started = await startApi();
  await saveRuns(started, 1, ['Paris', 'Lyon', 'Paris'], { prompt: 'Unsteady?' });
  await saveRuns(started, 1, fiveOf('Lyon'), { prompt: 'Wrong?', expected: 'Paris' });
  await saveRuns(started, 1, BLUE_SKY, { prompt: 'Why is the sky blue?' });
  await saveRuns(started, 1, ['', ''], { prompt: 'Empty?' });
  for (let at = 0; at < 56; at++)
    await saveRuns(started, 1, fiveOf('Paris'), { prompt: `Capital ${at}?` });
  const { probes, headline, hearing } = await started.api.overview.view();
  expect(statesOf(probes)).toEqual(['failing', 'wrong', 'unsteady', 'unassessed', 'steady']);
  expect(probes.rows[2].last.answers).toMatchObject([
    { label: 'Paris', count: 2 },
    { label: 'Lyon', count: 1 },
  ]);
  expect(headline.text).toMatch(/^3 of 60 prompts /);
  expect(hearing.monitors + hearing.watched).toBe(0);
  expect((await started.api.overview.view({ probes: 30 })).probes.rows).toHaveLength(30);
});

test('1,000 imported series are one row, for which no episode is read', async () => {
  const { api, backend } = await startApi();
  const rows = Array.from({ length: 1000 }, (_, at) => `node ${at},${at % 100 ? 100 : 60_000}`);
  await importInto(api, `series,ci_out\n${rows.join('\n')}`);
  const read = [];
  const spied = { ...backend, read: (keys) => (read.push(...keys), backend.read(keys)) };
  const { imported, headline } = await (await startApi({ backend: spied })).api.overview.view();
  expect(headline.text).toMatch(/^10 of 1,000 imported series/);
  expect(imported.rows).toMatchObject([{ series: 1000, worst: { length: 3 } }]);
  expect(read.filter((key) => key.includes('blob/'))).toEqual([]);
});

describe('a watched import', () => {
  test('has one finding for the rules that fire together, and then a count of what was missed', async () => {
    const { api } = await startApi();
    const { append } = await watchedSeries(api);
    await append([0.9, 0.9, 0.9, 0.9]);
    expect((await api.overview.view()).findings.rows).toMatchObject([
      { subject: 'Model', isCritical: true },
    ]);
    await append([0.1, 0.1]);
    expect(await api.overview.view()).toMatchObject({
      findings: { total: 0 },
      missed: 1,
      headline: { tone: 'warn' },
    });
  });

  test('tells of a rule that is blind', async () => {
    const { api } = await startApi();
    const { append } = await watchedSeries(api);
    await append([0.1, null, null, null]);
    expect(spotsOf(await api.overview.view())).toContain('blind');
  });

  test('tells of a delivery that failed', async () => {
    const { api, workspace } = await startApi();
    const server = await startWebhookServer();
    await server.close();
    await api.channels.save({ name: 'Pager', kind: 'webhook', url: server.url });
    const { append } = await watchedSeries(api);
    await append([0.9, 0.9]);
    const outbox = new AbortController();
    onTestFinished(() => outbox.abort());
    void runOutbox(workspace, { signal: outbox.signal });
    await expect
      .poll(async () => (await api.overview.view()).hearing.blindSpots, { timeout: 20_000 })
      .toEqual([{ kind: 'undelivered', names: ['Pager'] }]);
  });
});

test('the sample has the headline only while the user has nothing of their own', async () => {
  const started = await startApi();
  await started.api.sample.load();
  expect(await started.api.overview.view()).toMatchObject({
    sample: 'alone',
    hearing: { monitors: 0, watched: 0 },
  });
  await saveRuns(started, 1, fiveOf('Paris'));
  expect(await started.api.overview.view()).toMatchObject({
    sample: 'beside',
    headline: { tone: 'neutral', text: '1 prompt got stable answers when last asked' },
  });
});

test('a wrong answer shows the field that makes it wrong, though only another varies', async () => {
  let asked = 0;
  const { api, endpoint, turns } = await startMonitored(() =>
    JSON.stringify({ team: 'shipping', urgency: asked++ % 2 ? 'low' : 'high' }),
  );
  const settings = { ...DEFAULT_SETTINGS, prompt: 'Triage', expected: { team: 'billing' } };
  await api.monitors.save({ subject: { settings }, endpointIds: [endpoint.id] }, PACE);
  await turns(8);
  expect(JSON.stringify(await api.overview.view())).toContain('team: shipping, urgency: high');
});
