/** Workspaces in which the overview could say that all is well when it is not, or the reverse. */
import { describe, expect, test, vi } from 'vitest';
import { CANARY_PACE, CANARY_PROMPTS } from '../../../src/core/canary';
import { DEFAULT_SETTINGS } from '../../../src/core/probes/settings';
import { seededRandom } from '../../../src/core/random';
import { unwatchedTask } from '../../../src/core/task';
import { marksOn } from '../../../src/core/triage/marks';
import { fiveOf, saveRuns, saveSuiteRuns } from '../../support/changing-series';
import { logprobsReply } from '../../support/model-server';
import { PACE, startMonitored } from '../../support/monitored';
import { modelOf, shifted, topTokens } from '../../support/simulated-servers';
import { alternating, watchedSeries } from '../../support/watched-series';
import { startApi } from '../../support/workspace';

vi.setConfig({ testTimeout: 60_000 });
const DOWN = { status: 400, body: { error: { message: 'No such model' } } };
const CAPITALS = { 'France?': 'Paris', 'Italy?': 'Rome', 'Norway?': 'Oslo' };
const spotsOf = ({ hearing }) => hearing.blindSpots.map(({ kind }) => kind);
const stateOf = ({ monitors }) => monitors.rows[0].state;

async function start(usual) {
  const model = { says: usual };
  const tab = await startMonitored((request) => model.says(request));
  await tab.api.channels.save({ name: 'Desk', kind: 'desktop' });
  /** Compares what the overview asks to have compared, as its page does, and reads it again. */
  const view = async () => {
    for (const { comparisons } of (await tab.api.overview.view()).suites.rows)
      for (const pair of comparisons) await tab.api.comparison.verdict(pair, unwatchedTask());
    return tab.api.overview.view();
  };
  return { ...tab, model, view };
}

async function probeMonitor(pace = PACE) {
  const tab = await start(() => 'Paris');
  const subject = { settings: { ...DEFAULT_SETTINGS, prompt: 'France?' } };
  await tab.api.monitors.save({ subject, endpointIds: [tab.endpoint.id] }, pace);
  await tab.turns(6);
  return tab;
}

async function suiteMonitor({ expects = false, models = 1 } = {}) {
  const tab = await start(({ prompt }) => CAPITALS[prompt]);
  const prompts = Object.entries(CAPITALS).map(([prompt, expected]) =>
    expects ? { prompt, expected } : { prompt },
  );
  const suite = { name: 'Capitals', prompts, settings: DEFAULT_SETTINGS };
  const suiteId = await tab.api.suites.save(suite);
  const other = { ...tab.endpoint, model: 'n', id: await tab.saveEndpoint({ model: 'n' }) };
  const endpointIds = [tab.endpoint.id, other.id].slice(0, models);
  await tab.api.monitors.save({ subject: { suiteId, name: suite.name }, endpointIds }, PACE);
  await tab.turns(6);
  const runOnOther = () => tab.api.suites.run(suiteId, [{ endpoint: other }], unwatchedTask());
  return { ...tab, runOnOther };
}

const editRule = ({ api }, id, changes) => {
  const base = api.rules.list().find((one) => one.id === id);
  return api.rules.save({ id, base: base.version, rule: { ...base.rule, ...changes } });
};

describe('a suite', () => {
  test('that is monitored and steady is green, once its last run has been compared', async () => {
    const { api, view } = await suiteMonitor();
    expect((await api.overview.view()).headline.tone).toBe('neutral');
    expect((await view()).headline.tone).toBe('ok');
  });

  test('whose monitor got one prompt wrong says how many', async () => {
    const { model, turns, view } = await suiteMonitor({ expects: true });
    const strays = { 'Italy?': ['Milan'] };
    model.says = ({ prompt }) => strays[prompt]?.pop() ?? CAPITALS[prompt];
    await turns(1);
    expect((await view()).headline.text).toBe(
      'The last check of m on Local got wrong answers (1 of 3 prompts)',
    );
  });

  test('that is monitored on one model does not hide wrong answers from another', async () => {
    const { model, runOnOther, api } = await suiteMonitor({ expects: true });
    model.says = () => 'Lyon';
    await runOnOther();
    expect((await api.overview.view()).headline.text).toMatch(/but 3 other results need a look$/);
  });

  test('that changed is one finding, also after a run on another model', async () => {
    const { model, turns, runOnOther, view } = await suiteMonitor();
    model.says = () => 'Lyon';
    await turns(4);
    await runOnOther();
    expect((await view()).findings.total).toBe(1);
  });

  test('on two models is not heard if the rule on changes covers only one', async () => {
    const tab = await suiteMonitor({ models: 2 });
    const [first] = tab.api.monitors.list()[0].models;
    await tab.api.catalogue.rename('series', first.seriesId, 'First');
    await editRule(tab, 'starter-changed', { series: ['First'] });
    expect(spotsOf(await tab.view())).toEqual(['no-change-rule']);
  });

  test('run by hand has its verdict as the first line, though each run agrees with itself', async () => {
    const tab = await start(() => '');
    await saveSuiteRuns(tab, 1, ['Paris', 'Rome', 'Oslo'].map(fiveOf));
    await saveSuiteRuns(tab, 1, ['Lyon', 'Milan', 'Bergen'].map(fiveOf));
    expect((await tab.view()).headline).toEqual({
      tone: 'warn',
      text: 'The answers to “Capitals” have changed since the run before',
    });
  });
});

describe('a canary', () => {
  async function canary() {
    const random = seededRandom(1);
    const usual = modelOf(random);
    const replyOf =
      (backend) =>
      ({ prompt }) =>
        logprobsReply(topTokens(backend[CANARY_PROMPTS.indexOf(prompt)], 0, random));
    const tab = await start(replyOf(usual));
    await tab.api.monitors.startCanary({ endpoint: tab.endpoint }, unwatchedTask());
    const rounds = (count) => tab.turns(count, CANARY_PACE.everyMs);
    await rounds(10);
    return { ...tab, rounds, swap: () => (tab.model.says = replyOf(shifted(usual, 0.1, random))) };
  }

  test('is green, then unusual at a swap, and then one finding', async () => {
    const { view, swap, rounds } = await canary();
    expect((await view()).headline.tone).toBe('ok');
    swap();
    await rounds(1);
    expect((await view()).headline).toEqual({
      tone: 'neutral',
      text: 'Not known: 1 monitor had an unusual run',
    });
    await rounds(2);
    expect(await view()).toMatchObject({
      headline: { tone: 'warn', text: 'The model behind m on Local, or its serving, has changed' },
      findings: { total: 1 },
    });
  });

  test('that gets no log probabilities promises no notice of a change', async () => {
    const { view, model, rounds } = await canary();
    model.says = () => 'Paris';
    await rounds(1);
    const overview = await view();
    expect([stateOf(overview), spotsOf(overview)]).toEqual(['failing', ['unassessed']]);
  });
});

describe('a monitor', () => {
  test('is not heard if only the rule on changes sends to no channel', async () => {
    const tab = await probeMonitor();
    await editRule(tab, 'starter-changed', { channels: [] });
    expect(spotsOf(await tab.view())).toEqual(['no-channel']);
  });

  test('most of whose samples failed is not steady, though the rest agree', async () => {
    const { model, turns, view } = await probeMonitor();
    let asked = 0;
    model.says = () => (asked++ < 2 ? 'Paris' : '');
    await turns(1);
    expect(stateOf(await view())).toBe('failing');
  });

  test('whose key no tab holds has stopped', async () => {
    const { saveEndpoint, endpoint, turns, view } = await probeMonitor();
    await saveEndpoint(
      { id: endpoint.id },
      { key: 'sk-test', headers: {}, origin: new URL(endpoint.baseUrl).origin },
    );
    // A tab without the key first waits a second for one that has it.
    await turns(2, 2000);
    expect(await view()).toMatchObject({
      headline: { tone: 'critical', text: 'The monitor of m on Local has stopped' },
      stopped: [[{ cause: 'key' }]],
    });
  });

  test('that spent its cap is counted in the first line beside a finding', async () => {
    const tab = await probeMonitor({ ...PACE, dailyCap: 20 });
    await (await watchedSeries(tab.api)).append([0.9, 0.9]);
    expect((await tab.view()).headline.text).toMatch(/, and 1 more thing needs attention$/);
  });

  test('whose rule has reached its trigger limit is not green after the recovery', async () => {
    const tab = await probeMonitor();
    await editRule(tab, 'starter-down', { triggerLimit: 1 });
    tab.model.says = () => DOWN;
    await tab.turns(3);
    tab.model.says = () => 'Paris';
    await tab.turns(3);
    const overview = await tab.view();
    expect(overview.hearing.blindSpots).toEqual([{ kind: 'spent', names: ['Not answering'] }]);
    expect(overview.headline.tone).not.toBe('ok');
  });
});

describe('a rule on a watched import', () => {
  async function watched(values) {
    const { api } = await startApi();
    const { append } = await watchedSeries(api);
    await append(values);
    return { api, append };
  }

  test('that flaps is one row, whether or not it is firing', async () => {
    const { api, append } = await watched(alternating(8));
    expect(await api.overview.view()).toMatchObject({ findings: { total: 0 }, missed: 1 });
    await append([0.46]);
    expect(await api.overview.view()).toMatchObject({ findings: { total: 1 }, missed: 0 });
  });

  test.each([
    ['noise', 0.1],
    ['test', 0.9],
  ])('that was marked as %s raises no alarm', async (kind, ci) => {
    const tab = await watched([0.01]);
    await editRule(tab, 'starter-1', { when: 'ci > 5%' });
    await tab.append([ci, ci, ci]);
    const { api } = tab;
    await api.inbox.mark(marksOn(kind, (await api.inbox.view()).items[0].members));
    expect((await api.overview.view()).headline).toEqual({
      tone: 'neutral',
      text: '“High CI” is firing on Model, which you have set aside',
    });
  });

  test('that keeps losing sight is counted as the inbox counts it', async () => {
    const { api } = await watched([0.1, null, null, null, 0.1, null, null, null, 0.1]);
    expect([await api.inbox.count(), (await api.overview.view()).missed]).toEqual([1, 1]);
  });

  test('that cannot judge has the cause that the inbox gives', async () => {
    const { api } = await watched([0.1, null, null, null]);
    const [{ cause }] = (await api.inbox.view()).bundle.blind;
    expect((await api.overview.view()).hearing.blindSpots).toContainEqual({
      kind: 'blind',
      names: ['High CI'],
      cause: expect.stringContaining(cause),
    });
  });
});

describe('the sample', () => {
  test('dates its event to its first firing, and shows a ticket that got worse', async () => {
    const { api, view, stored } = await start(() => '');
    await api.sample.load();
    const { findings, suites } = await view();
    const starts = (await stored('firings')).map(({ fromTime }) => fromTime);
    expect(findings.rows).toMatchObject([{ firingSince: Math.min(...starts) }]);
    const [{ decision, moved }] = suites.rows[0].comparisons;
    expect([decision, moved.before.answers[0].right, moved.after.answers[0].right]).toEqual([
      'worse',
      true,
      false,
    ]);
  });

  test('does not claim the results of its suite on the user’s own model', async () => {
    const { api, endpoint, workspace, clock } = await start(() => 'No idea');
    await api.sample.load();
    clock.time = Date.UTC(2030, 0, 1);
    await api.suites.run(workspace.store.all('suites')[0].id, [{ endpoint }], unwatchedTask());
    expect(await api.overview.view()).toMatchObject({
      sample: 'beside',
      headline: { text: expect.stringMatching(/^20 prompts last got/) },
    });
  });
});

test('a commit does not make the overview read the runs of other series again', async () => {
  const first = await startApi();
  for (let at = 0; at < 30; at++) await saveRuns(first, 1, fiveOf('A'), { prompt: `Why ${at}?` });
  await saveSuiteRuns(first, 1, Array(30).fill(fiveOf('Paris')));
  const read = [];
  const backend = {
    ...first.backend,
    read: (keys) => (read.push(...keys), first.backend.read(keys)),
  };
  const tab = await startApi({ backend });
  await tab.api.overview.view();
  await saveRuns(tab, 1, fiveOf('Rome'));
  read.length = 0;
  await tab.api.overview.view();
  expect(read.length).toBeLessThan(10);
});
