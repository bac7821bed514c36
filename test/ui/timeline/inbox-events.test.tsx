import { screen, waitFor, within } from '@testing-library/react';
import { expect, test } from 'vitest';
import { DEFAULT_SETTINGS } from '../../../src/core/probes/settings';
import { Scheduler } from '../../../src/workspace/monitors/scheduler';
import { storeSuiteRun } from '../../../src/workspace/suites';
import { importInto } from '../../support/episodes';
import { answered, asLog, LYON_ROSE } from '../../support/recorded-log';
import { renderApp } from '../../support/render-app';
import { BLUE_SKY, runOf } from '../../support/runs';
import { alternating, watchedSeries } from '../../support/watched-series';
import { storedRecords } from '../../support/workspace';

const HOUR = 3_600_000;
const START = Date.UTC(2026, 0, 2);
const PARIS = Array(5).fill('Paris');
const MIXED = ['Paris', 'Lyon', 'Nice', 'Lille', 'Metz'];

async function open(prepare, options) {
  const app = await renderApp('#/timeline', { prepare, ...options });
  const inbox = within(await screen.findByRole('region', { name: 'Inbox' }, { timeout: 10_000 }));
  const button = (name) => inbox.findByRole('button', { name });
  return { ...app, inbox, button, press: async (name) => app.user.click(await button(name)) };
}

/** Leaves two rules, which both fire on a CI of 60%. */
async function twoRules(api) {
  for (const { id } of api.rules.list()) await api.rules.remove(id);
  await api.rules.save({ id: 'a', rule: { name: 'Wobble', when: 'ci > 45%' } });
  await api.rules.save({ id: 'b', rule: { name: 'Sway', when: 'ci > 50%' } });
}

const breachesOn =
  (...names) =>
  async ({ api }) => {
    await twoRules(api);
    for (const name of names) await (await watchedSeries(api, name)).append([0.6]);
  };

async function watchAll({ api, workspace }) {
  for (const { id } of workspace.store.all('series')) await api.watch.set(id, true);
}

/** Returns a function that stores a run of a suite in which every prompt gets the same answers. */
async function suiteOf({ api, workspace }, prompts) {
  const id = await api.suites.save({
    name: 'Capitals',
    prompts: prompts.map((prompt) => ({ prompt })),
    settings: DEFAULT_SETTINGS,
  });
  return (answers) =>
    storeSuiteRun(workspace, workspace.store.get('suites', id), [
      prompts.map((prompt) => runOf({ time: Date.now(), prompt, answers })),
    ]);
}

test.each([
  ['Mark as addressed', '2 addressed'],
  ['Mark as noise', '2 marked as noise'],
  ['Snooze the rules for a day', '2 snoozed'],
])('two rules that fire together are one item, and “%s” takes both', async (name, leftOut) => {
  const { inbox, press, user } = await open(breachesOn('Model'));
  await inbox.findByRole('listitem', { name: 'Wobble and Sway on Model' });
  await screen.findByRole('link', { name: 'Timeline, 1 open item' });
  await press('More actions');
  await user.click(await screen.findByRole('menuitem', { name }));
  await inbox.findByText(`Left out: ${leftOut}.`);
  await press('Undo');
  await inbox.findByRole('listitem', { name: 'Wobble and Sway on Model' });
});

test.each(['with', 'without'])('a suite run %s events is one item, restored whole', async (has) => {
  const { inbox, press } = await open(async (started) => {
    const { store } = started.workspace;
    await twoRules(started.api);
    const run = await suiteOf(started, ['France?', 'Italy?', 'Peru?']);
    await run(PARIS);
    await watchAll(started);
    await run(MIXED);
    const firings = await storedRecords(store, 'firings');
    expect(firings).toHaveLength(8);
    if (has === 'with') return;
    await store.transact((draft) => {
      for (const firing of firings) draft.put('firings', { ...firing, event: undefined });
    });
  });
  const name = 'Wobble and Sway on 3 prompts of Suite: Capitals (m on Local)';
  const item = await inbox.findByRole('listitem', { name });
  for (const prompt of ['France?', 'Italy?', 'Peru?']) expect(item).toHaveTextContent(prompt);
  inbox.getByText('1 open item');
  await press('Acknowledge');
  await inbox.findByText('Set aside (1)');
  await press(/^Restore/);
  await inbox.findByRole('listitem', { name });
});

test('a suite run by hand leaves no item, and the screen says how to make it live', async () => {
  const { api } = await renderApp('#/timeline', {
    prepare: async (started) => {
      await twoRules(started.api);
      await (
        await suiteOf(started, ['France?', 'Italy?'])
      )(MIXED);
    },
  });
  await screen.findByText(/monitor its probe or suite/);
  screen.getByRole('link', { name: 'Timeline' });
  expect(await api.inbox.count()).toBe(0);
  screen.getByRole('link', { name: 'Replay the rules on your runs' }).click();
  const replayed = within(await screen.findByRole('region', { name: 'Worst replayed firings' }));
  expect(await replayed.findAllByRole('listitem')).toHaveLength(1);
});

test('“Acknowledge all” takes what is held back too, and can be undone', async () => {
  const { inbox, press } = await open(breachesOn(...'abcdefg'));
  await press('Acknowledge all');
  await inbox.findByText('Nothing missed');
  inbox.getByText('Acknowledged 7 items.');
  await screen.findByRole('link', { name: 'Timeline' });
  await press('Undo');
  await screen.findByRole('link', { name: 'Timeline, 7 open items' });
});

test('the second click of a double click reaches neither the next row nor its own', async () => {
  const { api, inbox, press, user } = await open(breachesOn('a', 'b'));
  const [first, second] = await inbox.findAllByRole('button', { name: 'Acknowledge' });
  await user.pointer([
    { keys: '[MouseLeft]', target: first },
    { keys: '[MouseLeft]', target: second },
  ]);
  await inbox.findByText('1 open item');
  await user.dblClick(second);
  await inbox.findByText('Nothing missed');
  await press('Undo');
  await inbox.findByText('1 open item');
  expect(await api.inbox.count()).toBe(1);
});

test('a change leads the item, the digest and the evidence, and accepting it closes the item', async () => {
  let save;
  const { api, inbox, press, user } = await open(async (started) => {
    let time = START;
    save = (answers) => started.api.probes.save(runOf({ time: (time += 60_000), answers }));
    for (let run = 0; run < 10; run++) await save(PARIS);
    await watchAll(started);
    for (let run = 0; run < 3; run++) await save(Array(5).fill('Lyon'));
  });
  const sentence = 'Since run 11, Lyon rose from 0% to 100%.';
  const item = await inbox.findByRole('listitem', { name: /^Answers changed on Capital/ });
  expect(item.textContent.startsWith(`P1${sentence}`)).toBe(true);
  expect(inbox.getByRole('link', { name: 'See the chart' }).hash).toMatch(/episodes\?series/);
  await press('Copy digest');
  expect(await navigator.clipboard.readText()).toContain(`- P1 ${sentence}\n`);
  await user.click(inbox.getByRole('link', { name: 'Evidence' }));
  expect(await screen.findByRole('region', { name: 'What changed' })).toHaveTextContent(sentence);

  await press('Accept as the new normal');
  await user.click(await screen.findByRole('button', { name: 'Accept' }));
  await inbox.findByText('Nothing missed');
  await save(Array(5).fill('Lyon'));
  expect(await api.inbox.count()).toBe(0);
});

test('a replayed change that is over still has its sentence, and cannot be accepted', async () => {
  const { api, user } = await renderApp('#/timeline');
  const rows = [...answered('Paris', 10), ...answered('Lyon', 4, 10), ...answered('Paris', 9, 14)];
  await importInto(api, asLog(rows));
  await user.click(await screen.findByRole('link', { name: 'Replay the rules on imported data' }));
  const item = await screen.findByRole('listitem', { name: /^Answers changed on/ });
  expect(item).toHaveTextContent(LYON_ROSE);
  await user.click(within(item).getByRole('link', { name: 'Evidence' }));
  expect(await screen.findByRole('region', { name: 'What changed' })).toHaveTextContent(LYON_ROSE);
  expect(screen.queryByRole('button', { name: /^Accept/ })).toBeNull();
});

test.each(['crossed', 'recovered'])(
  'a channel that failed a “%s” notice is named, although another took it',
  async (reason) => {
    const { inbox } = await open(async ({ api, workspace: { store } }) => {
      await twoRules(api);
      await (await watchedSeries(api)).append([0.6, 0.6, 0.6, 0.1]);
      const records = await storedRecords(store, 'notices');
      await store.transact((draft) => {
        for (const record of records) {
          const state = record.notice.reason === reason ? 'failed' : 'sent';
          const deliveries = [
            { channel: 'Desktop', state: 'sent', attempts: 1 },
            { channel: 'Ops', state, attempts: 1 },
          ];
          draft.put('notices', { ...record, deliveries });
        }
      });
    });
    await inbox.findByText(/^Only partly delivered: failed on “Ops”/);
  },
);

test('the count comes back when a snooze ends, though nothing is stored', async () => {
  let time = START;
  const { api, inbox, workspace } = await open(breachesOn('Model'), { now: () => time });
  const [{ id }] = workspace.store.all('series');
  for (const ruleId of ['a', 'b']) await api.inbox.snooze(ruleId, id, 1);
  await inbox.findByText('Nothing missed');
  // By then the page has read the clock under the snooze.
  await new Promise((resolve) => setTimeout(resolve, 1200));
  time += 2 * HOUR;
  await screen.findByRole('link', { name: 'Timeline, 1 open item' }, { timeout: 5000 });
  await inbox.findByText('1 open item');
});

test('a monitor that stops before its first run shows at once, until it is paused', async () => {
  let time = START;
  const { api, workspace } = await renderApp('#/timeline', { now: () => time });
  await screen.findByText('Nothing is being watched', {}, { timeout: 10_000 });
  const endpointId = await api.endpoints.save({
    endpoint: { ...runOf({}).endpoint, id: undefined },
    secrets: { origin: 'http://127.0.0.1', key: 'held-by-no-tab', headers: {} },
    remember: false,
  });
  const subject = { settings: { ...DEFAULT_SETTINGS, prompt: 'Capital?' } };
  const id = await api.monitors.save(
    { subject, endpointIds: [endpointId] },
    { everyMs: HOUR, dailyCap: 1000 },
  );
  const scheduler = new Scheduler(workspace);
  await scheduler.tick();
  time += 2000;
  await scheduler.tick();
  const name = /^A monitor is not running: Capital/;
  const item = await screen.findByRole('listitem', { name }, { timeout: 15_000 });
  expect(item).toHaveTextContent('Enter the key again.');
  await screen.findByRole('link', { name: 'Timeline, 1 open item, 1 monitor stopped' });
  expect(screen.queryByText('Nothing missed')).toBeNull();
  await api.monitors.setPaused(id, true);
  await waitFor(() => expect(screen.queryByRole('listitem', { name })).toBeNull());
});

test('a snooze and a fix on the sample leave the rules as they are, and can be taken back', async () => {
  const { api, inbox, press, user } = await open(async ({ api, workspace: { store } }) => {
    await twoRules(api);
    const { datasetId, append } = await watchedSeries(api);
    await append([...alternating(4), 0.6]);
    const dataset = { ...store.get('datasets', datasetId), sample: true };
    await store.transact((draft) => draft.put('datasets', dataset));
  });
  const rules = () => api.rules.list().map(({ rule, version }) => ({ rule, version }));
  const before = rules();
  await user.click((await inbox.findAllByRole('button', { name: 'More actions' }))[0]);
  await user.click(await screen.findByRole('menuitem', { name: /^Snooze the rules? for a day/ }));
  await inbox.findByText(/^Snoozed .* on the sample for a day/);
  await inbox.findAllByText(/snoozed on the sample until/);
  expect(rules()).toEqual(before);
  await press('Undo');
  await waitFor(() => expect(inbox.queryByText(/snoozed on the sample until/)).toBeNull());
  await press('Apply fix');
  await inbox.findByText(/^Changed .*, for the sample:/);
  await waitFor(() => expect(inbox.queryByRole('button', { name: 'Apply fix' })).toBeNull());
  expect(rules()).toEqual(before);
});

test('an inbox over answers that cannot be assessed does not say that nothing was missed', async () => {
  const { inbox } = await open(async (app) => {
    const run = () =>
      app.api.probes.save(
        runOf({ time: Date.now(), prompt: 'Why is the sky blue?', answers: BLUE_SKY }),
      );
    await run();
    await watchAll(app);
    await run();
  });
  expect(await inbox.findByText(/No missed firing/)).toHaveTextContent(
    'but 1 series has answers that cannot be assessed',
  );
});
