import { afterAll, describe, expect, test, vi } from 'vitest';
import { explain } from '../../../src/core/rules/engine/explain';
import { overSeasons } from '../../../src/core/rules/language/seasons';
import { panelsOf } from '../../../src/core/rules/panels';
import { compileRule } from '../../../src/core/rules/rule';
import { loadFrame, replaySeries } from '../../../src/workspace/rules';
import { importInto } from '../../support/episodes';
import { DIP, EPISODES, latencyMonth, POOR, SPIKE } from '../../support/latency-month';
import { watchedSeries } from '../../support/watched-series';
import { startApi } from '../../support/workspace';

// Test files share their modules, so this one loads its own and leaves none of them behind.
vi.hoisted(() => vi.resetModules());
afterAll(() => vi.resetModules());
vi.mock('../../../src/core/rules/language/seasons', { spy: true });

const VIEWPORT = { axis: 'episode', range: { from: 1, to: EPISODES }, bins: 800 };
const DEPARTURE = 'latency - usual(latency, 1d)';
const EITHER = { name: 'Either', when: `${DEPARTURE} > 200 OR quality < 0.86` };
const drawings = panelsOf(EITHER.when, ['quality', 'latency'], '').map(({ drawing }) => drawing);

async function month() {
  const started = await startApi();
  return { ...started, id: (await importInto(started.api, latencyMonth())).seriesIds[0] };
}

describe('a pointer', () => {
  test.each([
    ['latency', SPIKE + 15, SPIKE],
    ['latency', DIP + 10, DIP],
    [DEPARTURE, SPIKE - 15, SPIKE],
    [DEPARTURE, DIP + 15, DIP],
    ['lane Draft', POOR - 15, POOR],
  ])('on %s at %i means episode %i', async (line, x, episode) => {
    const { api, id } = await month();
    const spot = { x, radius: 22, line };
    const row = await api.replay.near(id, { rule: EITHER, drawings, axis: 'episode', spot });
    expect(row.episode).toBe(episode);
    expect(row.drawn.get(DEPARTURE)).toBeCloseTo(
      row.values.latency - row.drawn.get('usual(latency, 1d)'),
    );
  });

  test('means the panel that it is over in the charts of a series and of an overlay', async () => {
    const { api, id } = await month();
    const spot = { axis: 'episode', x: DIP + 15, radius: 22, line: 'latency' };
    const row = await api.episodes.near({ ...spot, seriesId: id, column: 'quality' });
    const columns = ['quality', 'latency'];
    const { x, readings } = await api.episodes.across({ ...spot, seriesIds: [id], columns });
    expect([row.episode, x, ...readings.map(({ episode }) => episode)]).toEqual(Array(4).fill(DIP));
  });
});

test('a drag works out the usual level once, and replays as a fresh start does', async () => {
  const { api, workspace, id } = await month();
  overSeasons.mockClear();
  await api.replay.plot(id, drawings, VIEWPORT);
  const ruleAt = (margin) => ({ name: '', when: `avg(${DEPARTURE}, 3) > ${margin}` });
  await api.replay.outcome(id, ruleAt(200), VIEWPORT);
  const { summary } = await api.replay.outcome(id, ruleAt(25), VIEWPORT);
  await api.replay.explain(id, ruleAt(25), SPIKE);
  expect(overSeasons).toHaveBeenCalledTimes(1);
  const fresh = await replaySeries(workspace, { ...ruleAt(25), name: 'Not kept' }, id);
  expect(summary.firings).toBeGreaterThan(10);
  expect(summary.firings).toBe(fresh.replay.firings.length);
});

test('kept values explain an episode as a fresh evaluation does', async () => {
  const { api, workspace, id } = await month();
  const rule = { name: '', when: `avg(${DEPARTURE}, 30m) > 9 OR zscore(quality, 2h) < -2` };
  const frame = await loadFrame(workspace, compileRule(rule), id);
  for (const episode of [1, 20, 577, 580, SPIKE, POOR, EPISODES]) {
    const { state, expressions } = await api.replay.explain(id, rule, episode);
    const fresh = explain(compileRule(rule), frame, episode - 1);
    const near = ({ value, ...part }) => ({
      ...part,
      value: typeof value === 'number' ? expect.closeTo(value, 6) : value,
    });
    expect([state, expressions[0].parts]).toEqual([
      fresh.state,
      fresh.expressions[0].parts.map(near),
    ]);
  }
});

describe('Why', () => {
  test.each([
    [{}, {}, SPIKE, /^Firing: .* It fires on latency - usual\(latency, 1d\) > 200\.$/],
    [{}, { name: 'Renamed' }, POOR, /^Firing: .* It fires on quality < 0\.86\.$/],
    [{ keepFiringFor: 3 }, {}, POOR + 12, /^Firing since .* It began on quality < 0\.86\.$/],
    [{ enabled: false }, {}, SPIKE, /^Disabled: .* if it were enabled it would be firing/],
    [{ series: ['other'] }, {}, SPIKE, /^Not covered: .* would be firing/],
    [{ validUntil: '2026-03-20' }, {}, SPIKE, /^Firing.* has expired at 2026-03-20, and fires no/],
    [{ validUntil: '2026-03-20' }, {}, POOR, /^Expired: the rule was valid until 2026-03-20\.$/],
    [{ triggerLimit: 1 }, {}, SPIKE, /^Firing.* reached its trigger limit of 1 firing, and/],
    [{ triggerLimit: 1 }, {}, POOR, /^Stopped: /],
    [{ snoozedUntil: '2099-01-01' }, {}, 2000, /^Quiet.* Notices are snoozed\.$/],
    [
      {},
      { when: 'latency > 0' },
      2000,
      /^Not saved: .* would be firing.* saved rule is quiet here/,
    ],
    [{ enabled: false }, { enabled: true }, SPIKE, /^Not saved: .* The saved rule is disabled\.$/],
    [{}, { enabled: false }, SPIKE, /^Not saved: this draft is disabled.* rule is firing here\.$/],
    [undefined, {}, SPIKE, /^Not saved: this draft would be firing/],
  ])('saved with %j and edited by %j, at episode %i', async (saved, edits, episode, reason) => {
    const { api, id } = await month();
    if (saved) await api.rules.save({ id: 'rule', rule: { ...EITHER, ...saved } });
    const draft = { ...EITHER, ...saved, ...edits };
    expect((await api.replay.explain(id, draft, episode, 'rule')).reason).toMatch(reason);
  });

  test('tells what a rule really did on a live series, as the list and the lane do', async () => {
    const { api } = await startApi();
    const { id, append } = await watchedSeries(api);
    let rule;
    const save = (when) => api.rules.save({ id: 'rule', rule: (rule = { name: 'Mine', when }) });
    const why = async (episode) => (await api.replay.explain(id, rule, episode, 'rule')).reason;
    await append([0.9]);
    await save('ci > 40%');
    expect(await why(2)).toMatch(/^Live: .*waiting for a new episode.* would be firing/);
    await append([0.9, 0.9]);
    expect(await why(2)).toMatch(/^Live: .*watching only since episode 3/);
    expect(await why(4)).toMatch(/^Firing/);
    await save('ci > 95%');
    expect((await api.rules.statuses()).rule.state).toBe('firing');
    expect(await why(4)).toMatch(/^Live: the rule was firing here\..* would be quiet/);
    const viewport = { ...VIEWPORT, range: { from: 1, to: 4 } };
    expect((await api.replay.standing(id, 'rule', viewport)).live).toEqual([
      { kind: 'unwatched', from: 1, to: 3 },
      { kind: 'firing', from: 3, to: 4 },
    ]);
    const spot = { x: 2, radius: 1, line: 'lane Live' };
    const ci = panelsOf('ci > 0', ['ci_out'], '').map(({ drawing }) => drawing);
    const pointing = { rule, liveId: 'rule', drawings: ci, axis: 'episode', spot };
    expect((await api.replay.near(id, pointing)).episode).toBe(3);
  });
});
