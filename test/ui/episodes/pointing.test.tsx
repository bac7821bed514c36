import { act, screen, waitFor, within } from '@testing-library/react';
import { expect, test } from 'vitest';
import { openImport } from '../../../src/ui/episodes/import/store';
import { HOME_MADE } from '../../support/other-logs';
import { renderApp } from '../../support/render-app';

async function withFiles(texts) {
  const app = await renderApp('#/');
  await screen.findByRole('button', { name: /Paste data/ });
  const inputs = Object.entries(texts).map(([name, text]) => ({ name, blob: new Blob([text]) }));
  act(() => openImport({ inputs }));
  return app;
}

const command = () => screen.getByRole('group', { name: 'The same in a terminal' });

test('an unknown log shows a record at once, and one click takes the likely fields', async () => {
  const { user } = await withFiles({
    'my log.json': JSON.stringify({ version: 2, calls: HOME_MADE }),
  });
  const record = await screen.findByRole('list', { name: 'Record 1' });
  expect(within(record).getByText("bot's words").parentElement).toHaveTextContent('Paris');
  expect(screen.getByRole('button', { name: 'Import' })).toBeDisabled();
  await user.click(screen.getByRole('button', { name: 'Next record' }));
  expect(screen.getByRole('list', { name: 'Record 2' })).toHaveTextContent('Jupiter');

  await user.click(screen.getByRole('button', { name: 'Use these fields' }));
  expect(await screen.findByText('JSON: answers, by the chosen fields')).toBeVisible();
  expect(screen.getByLabelText('Prompt')).toHaveValue('we.sent');
  expect(command()).toHaveTextContent(
    `waver episodes 'my log.json' --prompt-field we.sent --answer-field 'bot'\\''s words'`,
  );
  expect(command()).toHaveTextContent('--json-path calls');

  await user.click(screen.getByRole('button', { name: 'Clear the fields' }));
  expect(await screen.findByRole('alert')).toBeVisible();
  expect(screen.getByLabelText('Prompt')).toHaveValue('');
});

test('a recognised file can be overruled from the keyboard, or by a typed path', async () => {
  const { user } = await withFiles({ 'a.csv': 'ci_out,ms\n900,12\n800,15' });
  await screen.findByText('CSV');
  expect(screen.queryByRole('list', { name: 'Record 1' })).toBeNull();
  await user.click(screen.getByText('Point at the fields'));
  (await screen.findByRole('button', { name: 'ms: Use as' })).focus();
  await user.keyboard('{Enter}');
  await screen.findByRole('menuitem', { name: 'Value' });
  await user.keyboard('{Enter}');
  expect(await screen.findByText('CSV: values, by the chosen fields')).toBeVisible();
  expect(screen.getByRole('button', { name: 'ms: Value' })).toHaveFocus();

  await user.selectOptions(screen.getByLabelText('Time'), 'Another path…');
  await user.type(screen.getByLabelText('Path of the time'), 'when');
  await waitFor(() =>
    expect(screen.getByRole('alert')).toHaveTextContent(
      'No record has "when". The fields are "ci_out" and "ms".',
    ),
  );
});

test('the fields of a file that was removed do not apply to the next input', async () => {
  const { user } = await withFiles({
    'log.json': JSON.stringify({ version: 2, calls: HOME_MADE }),
  });
  await user.click(await screen.findByRole('button', { name: 'Use these fields' }));
  await user.click(screen.getByRole('button', { name: 'Remove log.json' }));
  await user.click(screen.getByLabelText('Data'));
  await user.paste('ci_out,ms\n900,1');
  expect(await screen.findByText('CSV')).toBeVisible();
});

test('a refusal shows the lines around its own, in the file that has it', async () => {
  const { user } = await withFiles({
    'good.csv': 'ci_out\n1\n2',
    'bad.csv': 'ci_out\n900\noops\n800',
  });
  await user.click(await screen.findByRole('button', { name: 'Go to line 3' }));
  const lines = await screen.findByRole('group', { name: 'Around line 3' });
  expect([...lines.children].map((line) => line.textContent)).toEqual([
    '1ci_out',
    '2900',
    '3oops',
    '4800',
  ]);
  expect(lines.querySelector('[aria-current]')).toHaveTextContent('oops');
});

test('a warning leads to its line of the pasted text', async () => {
  const { user } = await renderApp('#/');
  await screen.findByRole('button', { name: /Paste data/ });
  await user.paste('ci_out,ms\n900,1\n800\n700,3');
  await user.click(await screen.findByRole('button', { name: 'Go to line 3' }));
  const field = screen.getByLabelText('Data');
  expect(field.value.slice(field.selectionStart, field.selectionEnd)).toBe('800');
});
