import { screen, waitFor, within } from '@testing-library/react';
import { expect, test } from 'vitest';
import { memoryBackend } from '../../../src/io/storage/memory-backend';
import { renderApp } from '../../support/render-app';
import { runOf } from '../../support/runs';
import { storedRecords } from '../../support/workspace';

// CodeMirror measures its text, which jsdom cannot.
Range.prototype.getClientRects = () => [];

const button = (name) => screen.findByRole('button', { name });
const running = (api) => api.rules.list().filter(({ rule }) => rule.enabled !== false).length;

test.each([
  ['No, thanks', 5],
  ['replace', 4],
  ['keep', 9],
])('an earlier workspace answers the offer once: %s', async (choice, count) => {
  const backend = memoryBackend();
  await backend.write(new Map([['meta', { format: 2 }]]));
  const { user, api } = await renderApp('#/', { backend });
  if (choice === 'No, thanks') await user.click(await button(choice));
  else {
    await user.click(await button('Review the rules'));
    const turnOff = await screen.findByRole('checkbox', { name: /^Turn off High CI, .* Fault$/ });
    if (choice === 'keep') await user.click(turnOff);
    await user.click(await button('Add the rules'));
  }
  await waitFor(() => expect(screen.queryByText(/quieter starter rules/)).toBeNull());
  await waitFor(() => expect([running(api), api.rules.starterOffer()]).toEqual([count, null]));
});

test('a double click adds CI-1T’s pack once, and the form shows a change as a flag', async () => {
  const { user, api } = await renderApp('#/rules');
  expect(await screen.findByLabelText('Metric')).toHaveDisplayValue('Answers changed');
  await user.click(await button('Pattern library'));
  await user.dblClick(await button('Add 5 rules'));
  const pack = within(screen.getByRole('group', { name: 'CI-1T’s five rules' }));
  await pack.findByRole('button', { name: 'Among your rules' });
  expect(api.rules.list()).toHaveLength(9);
});

test('a probe that was run by hand is watched from its menu', async () => {
  const { user, api, workspace } = await renderApp('#/episodes', {
    prepare: ({ api }) => api.probes.save(runOf({ time: 1 })),
  });
  const [{ id }] = workspace.store.all('series');
  location.hash = `#/episodes?series=${id}`;
  await screen.findByText('Not watched');
  await user.click(await button('More for this series'));
  await user.click(await screen.findByRole('menuitem', { name: 'Watch new runs' }));
  await screen.findByText('Watched');
  for (const time of [2, 3]) await api.probes.save(runOf({ time, answers: ['', ''] }));
  expect(await api.inbox.count()).toBe(1);
});

test('removing the sample asks first if a series of the user’s would lose its baseline', async () => {
  const { user, workspace } = await renderApp('#/episodes?dataset=sample-fleet', {
    prepare: async ({ api, workspace: { store } }) => {
      await api.sample.load();
      const [{ id: runId }] = await storedRecords(store, 'runs');
      const { seriesId } = (await api.probes.save(runOf({ time: 1 }))).record;
      await api.baselines.carry([{ seriesId, runId }]);
    },
  });
  await user.click(await button('Remove the sample'));
  expect(await screen.findByRole('dialog')).toHaveTextContent('1 series of your own will lose');
  expect(workspace.store.get('datasets', 'sample-fleet')).toBeDefined();
  await user.click(await button('Remove'));
  await waitFor(() => expect(workspace.store.all('datasets')).toHaveLength(1));
});
