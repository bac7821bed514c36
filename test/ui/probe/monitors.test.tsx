import { screen, waitFor, within } from '@testing-library/react';
import { expect, onTestFinished, test } from 'vitest';
import { DEFAULT_SETTINGS } from '../../../src/core/probes/settings';
import { runOutbox } from '../../../src/workspace/outbox';
import { PACE } from '../../support/monitored';
import { renderApp } from '../../support/render-app';
import { runOf } from '../../support/runs';
import { watchedSeries } from '../../support/watched-series';

const SLOW = { timeout: 10_000 };
const ENDPOINT = {
  name: 'Local',
  preset: 'custom',
  baseUrl: 'http://127.0.0.1:9/v1',
  model: 'm',
  extraBody: {},
};
const addSlack = (api) =>
  api.channels.save({ name: 'Team', kind: 'slack', url: 'http://127.0.0.1:9/s' });

test.each([
  [false, 'Channels: None, so you will hear of a firing only inside Waver.'],
  [true, 'Channels: Team.'],
])('the monitor dialog names its rules and channels', async (hasChannel, channels) => {
  const { user } = await renderApp('#/probe', {
    async prepare({ api }) {
      await api.endpoints.save({ endpoint: ENDPOINT, remember: false });
      if (hasChannel) await addSlack(api);
    },
  });
  await user.type(await screen.findByLabelText('Prompt', {}, SLOW), 'Capital?');
  await user.click(screen.getByRole('button', { name: 'Monitor this' }));
  const dialog = await screen.findByRole('dialog', {}, SLOW);
  await waitFor(() => expect(dialog).toHaveTextContent(channels));
  expect(dialog).toHaveTextContent('Rules: Answers changed, Unsteady for a while, Not answering.');
});

test('a monitor whose answers have changed is not shown as stable', async () => {
  await renderApp('#/probe?tab=monitors', {
    async prepare({ api, workspace }) {
      const id = await api.endpoints.save({ endpoint: ENDPOINT, remember: false });
      const endpoint = workspace.store.get('endpoints', id);
      const runAs = (answer) => ({
        ...runOf({ time: Date.now(), answers: Array(5).fill(answer) }),
        endpoint,
      });
      for (const answer of [...Array(10).fill('Paris'), 'Lyon'])
        await api.probes.save(runAs(answer));
      const subject = { settings: runAs('').settings };
      const monitorId = await api.monitors.save({ subject, endpointIds: [id] }, PACE);
      const last = { time: Date.now(), id: 'run', ci: 0 };
      await workspace.store.transact((draft) =>
        draft.put('monitors', { ...workspace.store.get('monitors', monitorId), last }),
      );
    },
  });
  const list = await screen.findByRole('list', { name: 'Monitors' }, SLOW);
  expect(list).toHaveTextContent(/Changed.*Since run 11, Lyon rose from 0% to 100%/);
  expect(list).not.toHaveTextContent('Stable');
});

test('editing an endpoint’s model says that its monitor will move', async () => {
  const { user } = await renderApp('#/settings', {
    async prepare({ api }) {
      const id = await api.endpoints.save({ endpoint: ENDPOINT, remember: false });
      const subject = { settings: { ...DEFAULT_SETTINGS, prompt: 'Capital?' } };
      await api.monitors.save({ subject, endpointIds: [id] }, PACE);
    },
  });
  await user.click(await screen.findByRole('button', { name: /^Edit .*Local/ }, SLOW));
  const dialog = await screen.findByRole('dialog', {}, SLOW);
  expect(dialog).not.toHaveTextContent('will move');
  await user.type(within(dialog).getByLabelText('Model'), '2');
  await waitFor(() => expect(dialog).toHaveTextContent('“Capital?” will move to other series'));
});

test('“Retry now” sends what a channel refused', async () => {
  const outcomes = [{ state: 'failed', retry: false, error: 'Refused.' }, { state: 'sent' }];
  const { user } = await renderApp('#/settings', {
    async prepare({ api, workspace }) {
      const closing = new AbortController();
      onTestFinished(() => closing.abort());
      void runOutbox(workspace, { signal: closing.signal, send: async () => outcomes.shift() });
      for (const { id } of api.rules.list()) await api.rules.remove(id);
      await api.rules.save({ id: 'a', rule: { name: 'Wobble', when: 'ci > 45%' } });
      await addSlack(api);
      await (await watchedSeries(api, 'Model')).append([0.6]);
    },
  });
  const row = await screen.findByRole('listitem', { name: 'Team' }, SLOW);
  await within(row).findByText('1 failed');
  await user.click(within(row).getByRole('button', { name: 'Retry now' }));
  await waitFor(() => expect(row).not.toHaveTextContent(/failed|waiting/), SLOW);
  expect(outcomes).toEqual([]);
});

test('a monitor is titled by its prompt, with its settings beneath', async () => {
  await renderApp('#/probe?tab=monitors', {
    async prepare({ api }) {
      const id = await api.endpoints.save({ endpoint: ENDPOINT, remember: false });
      const settings = { ...DEFAULT_SETTINGS, prompt: 'Capital?', maxTokens: 30, seed: 1 };
      await api.monitors.save({ subject: { settings }, endpointIds: [id] }, PACE);
    },
  });
  expect(await screen.findByRole('heading', { name: 'Capital?' }, SLOW)).toBeVisible();
  expect(screen.getByText('cap 30, seed 1')).toBeVisible();
});
