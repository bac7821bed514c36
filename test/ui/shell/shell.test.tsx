import { render, screen } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { expect, test, vi } from 'vitest';
import { memoryBackend } from '../../../src/io/storage/memory-backend';
import { ErrorBoundary } from '../../../src/ui/kit/ErrorBoundary';
import { completeAddress } from '../../../src/ui/shell/address';
import { renderApp } from '../../support/render-app';

test('a view that throws names the cause and can be tried again', async () => {
  vi.spyOn(console, 'error').mockImplementation(() => {});
  let broken = true;
  const View = () => {
    if (broken) throw new Error('no axis');
    return 'mended';
  };
  render(
    <ErrorBoundary what="The chart">
      <View />
    </ErrorBoundary>,
  );
  expect(screen.getByRole('alert')).toHaveTextContent(/The chart could not be shown.*no axis/);
  broken = false;
  await userEvent.click(screen.getByRole('button', { name: 'Try again' }));
  expect(screen.getByText('mended')).toBeVisible();
});

test('without storage the app says so, and works in memory', async () => {
  const backend = { ...memoryBackend(), read: () => Promise.reject(new Error('denied')) };
  const { user } = await renderApp('#/', { backend });
  expect(await screen.findByText(/does not let Waver store anything/)).toBeVisible();
  await user.click(screen.getByRole('button', { name: /Explore the sample/ }));
  expect(await screen.findByText(/^This is the sample/)).toBeVisible();
});

test('a newer Waver’s data is left untouched while this one works in memory', async () => {
  const backend = memoryBackend();
  await backend.write(new Map([['meta', { format: 99 }]]));
  const { user } = await renderApp('#/', { backend });
  expect(await screen.findByText(/A newer version of Waver wrote the data/)).toBeVisible();
  await user.click(screen.getByRole('button', { name: /Explore the sample/ }));
  expect(await screen.findByText(/^This is the sample/)).toBeVisible();
  expect(await backend.keys('')).toEqual(['meta']);
});

test('the sample opens whole on the overview, with its three stories and real answers', async () => {
  const { user } = await renderApp('#/episodes');
  await user.click(await screen.findByRole('button', { name: 'Explore the sample' }));
  const tour = await screen.findByRole('list', { name: 'What the sample shows' });
  expect(tour).toHaveTextContent(/A swapped model.*A switch to decide on.*synthetic latency/);
  expect(screen.getByRole('group', { name: 'Before' })).toHaveTextContent('topic: bug 60 of 60');
  expect(screen.getByRole('group', { name: 'Since' })).toHaveTextContent('delivery 30 of 30');
});

test('an unreadable record is announced, and named in Settings', async () => {
  const backend = memoryBackend();
  await backend.write(new Map([['record/rules/broken', 7]]));
  const { user } = await renderApp('#/', { backend });
  expect(await screen.findByText(/1 stored record could not be read/)).toBeVisible();
  await user.click(screen.getByRole('link', { name: 'Details' }));
  expect(await screen.findByText('record/rules/broken')).toBeVisible();
});

test('a screen’s late choice does not follow the user to another screen', () => {
  history.replaceState(null, '', '#/timeline');
  completeAddress('episodes', { dataset: 'late' });
  completeAddress('timeline', { axis: 'time' });
  expect(location.hash).toBe('#/timeline?axis=time');
});

test('an unknown address offers the way back', async () => {
  await renderApp('#/nowhere');
  expect(await screen.findByRole('link', { name: 'Go to the start' })).toHaveAttribute(
    'href',
    '#/',
  );
});
