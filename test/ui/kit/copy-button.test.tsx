import { fireEvent, render, screen } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { expect, test, vi } from 'vitest';
import { CopyButton } from '../../../src/ui/kit/CopyButton';

test('the write starts within the click, before the text is ready', async () => {
  userEvent.setup();
  const write = vi.spyOn(navigator.clipboard, 'write');
  let finish;
  render(<CopyButton text={() => new Promise((resolve) => (finish = resolve))}>Copy</CopyButton>);
  fireEvent.click(screen.getByRole('button'));
  expect(write).toHaveBeenCalledOnce();
  finish('late');
  await screen.findByRole('button', { name: 'Copied' });
  expect(await navigator.clipboard.readText()).toBe('late');
});

test('a refusal and a text that fails are both told, and another try can succeed', async () => {
  const user = userEvent.setup();
  vi.spyOn(navigator.clipboard, 'write').mockRejectedValueOnce(new Error('Not allowed.'));
  const text = vi.fn().mockResolvedValue('report');
  render(<CopyButton text={text}>Copy</CopyButton>);
  await user.click(screen.getByRole('button'));
  await screen.findByRole('button', { name: /Could not copy/, description: 'Not allowed.' });
  text.mockRejectedValueOnce(new Error('No worker.'));
  await user.click(screen.getByRole('button'));
  await screen.findByRole('button', { name: /Could not copy/, description: 'No worker.' });
  await user.click(screen.getByRole('button'));
  await screen.findByRole('button', { name: 'Copied' });
});
