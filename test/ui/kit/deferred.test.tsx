import { render, screen } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { expect, test, vi } from 'vitest';
import { deferred } from '../../../src/ui/kit/deferred';
import { ErrorBoundary } from '../../../src/ui/kit/ErrorBoundary';

test('loads when first shown, can be tried again, and is then there at once', async () => {
  const load = vi.fn(async () => ({ text }) => <p>{text}</p>);
  load.mockRejectedValueOnce(new Error('No network'));
  const View = deferred(load);
  expect(load).not.toHaveBeenCalled();
  render(
    <ErrorBoundary what="It">
      <View text="first" />
    </ErrorBoundary>,
    { onCaughtError: () => {} },
  );
  expect(await screen.findByRole('alert')).toHaveTextContent('No network');
  await userEvent.click(screen.getByRole('button', { name: 'Try again' }));
  expect(await screen.findByText('first')).toBeVisible();
  render(<View text="second" />);
  expect(screen.getByText('second')).toBeVisible();
  expect(load).toHaveBeenCalledTimes(2);
});
