import { render, screen } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { expect, test, vi } from 'vitest';
import { memoryBackend } from '../../../src/io/storage/backend';
import { ErrorBoundary } from '../../../src/ui/kit/ErrorBoundary';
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
  expect(await screen.findByRole('heading', { name: 'Sample fleet' })).toBeVisible();
});

test('an unknown address offers the way back', async () => {
  await renderApp('#/nowhere');
  expect(await screen.findByRole('link', { name: 'Go to the start' })).toHaveAttribute(
    'href',
    '#/',
  );
});
