import { screen, waitFor, within } from '@testing-library/react';
import { expect, test } from 'vitest';
import { renderApp } from '../../support/render-app';
import { watchedSeries } from '../../support/watched-series';

const prepare = async ({ api }) => (await watchedSeries(api)).append([0.5, 0.1, 0.9, 0.1]);
const evidence = async () => within(await screen.findByRole('complementary', { name: 'Evidence' }));

test('an empty workspace says what to do', async () => {
  await renderApp('#/timeline');
  expect(await screen.findByText('Nothing is being watched')).toBeVisible();
  expect(screen.getByRole('link', { name: 'Probe a model' })).toHaveAttribute('href', '#/probe');
});

test('a filter goes in the address, and the keyboard opens and closes the evidence', async () => {
  const { user } = await renderApp('#/timeline', { prepare });
  await screen.findByText('2 firings in view');
  await user.selectOptions(screen.getByLabelText('Severity'), 'Critical');
  await screen.findByText('1 firing in view');
  expect(location.hash).toBe('#/timeline?severity=critical');

  const link = within(screen.getByRole('table', { name: 'Firings in view' })).getByRole('link');
  link.focus();
  await user.keyboard('{Enter}');
  const panel = await evidence();
  expect(await panel.findByText('Rose to 90% (threshold 45%) at episode 4')).toBeVisible();
  expect(panel.getAllByText('No channel')).toHaveLength(2);
  expect(panel.getByText('No answers are stored for this episode.')).toBeVisible();
  await user.keyboard('{Escape}');
  expect(location.hash).toBe('#/timeline?severity=critical');
  expect(link).toHaveFocus();
});

test('the lanes open on what was watched, and zoom out to the rest', async () => {
  const { user } = await renderApp('#/timeline?axis=episode', {
    prepare: async ({ api }) => {
      const { id, append } = await watchedSeries(api);
      await api.watch.set(id, false);
      await append(Array(99).fill(0.1));
      await api.watch.set(id, true);
      await append([0.1, 0.9, 0.9, 0.1]);
    },
  });
  await screen.findByText('1 firing in view');
  expect(
    screen.getByText(/not the list above. The lanes start where watching began/),
  ).toBeVisible();
  const start = () => screen.getByLabelText('From');
  expect(start()).toHaveValue('100');
  await user.click(screen.getByRole('button', { name: 'Zoom out' }));
  await waitFor(() => expect(start()).toHaveValue('96'));
  await user.click(screen.getByRole('button', { name: 'Reset' }));
  await waitFor(() => expect(start()).toHaveValue('1'));
});

test('a link to a series keeps the range', async () => {
  await renderApp('#/timeline?axis=episode&from=2&to=4', { prepare });
  const [link] = within(await screen.findByRole('list', { name: 'Lanes' })).getAllByRole('link');
  expect(link.getAttribute('href')).toMatch(/^#\/episodes\?series=.+&axis=episode&from=2&to=4$/);
});

test('lanes keep their order until the pointer leaves', async () => {
  let other;
  const { user } = await renderApp('#/timeline', {
    prepare: async (app) => {
      await prepare(app);
      other = await watchedSeries(app.api, 'Other');
    },
  });
  const lanes = await screen.findByRole('list', { name: 'Lanes' });
  const first = () => within(lanes).getAllByRole('link')[0].textContent;
  await user.hover(lanes);
  await other.append([0.9, 0.9, 0.9, 0.9]);
  await screen.findByText('3 firings in view');
  expect(first()).toBe('Model');
  await user.unhover(lanes);
  await waitFor(() => expect(first()).toBe('Other'));
});

test('a stale address says so', async () => {
  await renderApp('#/timeline?dataset=gone&firing=gone', { prepare });
  expect(await (await evidence()).findByText('There is no such firing')).toBeVisible();
  expect(screen.getByText(/That dataset no longer exists/)).toBeVisible();
});
