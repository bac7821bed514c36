import { screen, within } from '@testing-library/react';
import { expect, test, vi } from 'vitest';
import { renderApp } from '../../support/render-app';
import { runOf } from '../../support/runs';

const DAY = 86_400_000;

test('a search shows what it has found so far, can be cancelled, and goes on from there', async () => {
  let letOn;
  const { user } = await renderApp('#/probe?tab=history&search=needle', {
    async prepare({ api }) {
      for (let time = 0; time < 250; time++) {
        const prompt = [0, 249].includes(time) ? `Needle ${time}` : 'Hay';
        await api.probes.save(runOf({ time, prompt }));
      }
      const search = api.probes.search.bind(api.probes);
      const gate = new Promise((resolve) => (letOn = resolve));
      vi.spyOn(api.probes, 'search').mockImplementation(async (words, after) => {
        if (after) await gate;
        return search(words, after);
      });
    },
  });
  expect(await screen.findByText('Needle 249')).toBeVisible();
  expect(screen.getByText('1 found in the latest 200 of 250 runs')).toBeVisible();
  await user.click(screen.getByRole('button', { name: 'Cancel' }));
  letOn();
  expect(screen.getByRole('button', { name: 'Search older runs' })).toHaveFocus();
  expect(screen.queryByText('Needle 0')).toBeNull();

  await user.keyboard('{Enter}');
  expect(await screen.findByText('2 of 250 runs')).toBeVisible();
  const rows = within(screen.getByRole('list', { name: 'Past runs' })).getAllByRole('listitem');
  expect(rows).toHaveLength(2);
});

test('a limit on old answers says what it deletes, and can be lifted', async () => {
  const { user, api } = await renderApp('#/settings', {
    now: () => 50 * DAY,
    async prepare({ api }) {
      for (const day of [1, 30, 49]) await api.probes.save(runOf({ time: day * DAY }));
    },
  });
  await user.click(await screen.findByRole('button', { name: 'Set a limit' }));
  expect(await screen.findByText(/deletes up to 1 run now/)).toBeVisible();
  const days = screen.getByLabelText('Keep answers for the last');
  await user.clear(days);
  await user.type(days, '7');
  expect(await screen.findByText(/deletes up to 2 runs now/)).toBeVisible();
  await user.click(screen.getByRole('button', { name: 'Delete older answers' }));
  expect(await screen.findByText(/kept for the last 7 days/)).toBeVisible();
  expect(await api.backup.contents()).toMatchObject({ runs: 1, episodes: 3 });
  await user.click(screen.getByRole('button', { name: 'Keep everything' }));
  expect(await screen.findByText(/Every run is kept/)).toBeVisible();
});
