import { screen, waitFor, within } from '@testing-library/react';
import { expect, test } from 'vitest';
import { importInto, THREE_ALERTS } from '../../support/episodes';
import { renderApp } from '../../support/render-app';

const withData = (text, hash = '#/episodes') =>
  renderApp(hash, { prepare: ({ api }) => importInto(api, text) });

test('a threshold out of range stays in its field and changes nothing', async () => {
  const { user, catalogue } = await withData(THREE_ALERTS);
  const field = await screen.findByLabelText('Disagreement (CI) above');
  await user.tripleClick(field);
  await user.paste('140');
  await user.tab();
  expect(field).toHaveValue('140');
  expect(field).toHaveAccessibleDescription('Enter a number from 0 to 100.');
  expect(catalogue().check.ci_threshold).toBe(0.45);
});

test('a series with nothing to check is not called OK', async () => {
  await withData('value,fault\n1.5,false\n2.5,false');
  expect(await screen.findByText('Nothing to check.')).toBeVisible();
  expect(screen.queryByText('No alerts')).toBeNull();
  expect(screen.queryByRole('button', { name: 'Copy report' })).toBeNull();
  expect(screen.queryByText('OK')).toBeNull();
});

test('EMA and AL are derived only on request, and labelled', async () => {
  const { user } = await withData('ci_out\n1000\n50000');
  await user.click(await screen.findByRole('button', { name: 'Derive…' }));
  expect(screen.queryByText(/caution level computed by Waver/)).toBeNull();
  await user.click(screen.getByRole('button', { name: 'Derive' }));
  expect(await screen.findByText(/trend and caution level computed by Waver/)).toBeVisible();
});

test('the table filters by band', async () => {
  const { user } = await withData(THREE_ALERTS, '#/episodes?tab=table');
  await user.selectOptions(await screen.findByLabelText('Show'), 'Band: Erratic (Collapse)');
  const table = await screen.findByRole('table', { name: 'Episodes' });
  await waitFor(() =>
    expect(
      within(table)
        .getAllByRole('rowheader')
        .map((cell) => cell.textContent),
    ).toEqual(['3']),
  );
});

test('the fleet lists the worst series first', async () => {
  await withData('series,ci_out\ncalm,900\nwild,60000\nuneasy,20000');
  const table = await screen.findByRole('table', { name: 'Series' });
  expect(
    within(table)
      .getAllByRole('link')
      .map((link) => link.textContent),
  ).toEqual(['wild', 'uneasy', 'calm']);
});

test('an ambiguous scale is asked for before anything can be imported', async () => {
  const { user, catalogue } = await renderApp('#/');
  await screen.findByRole('button', { name: /Paste data/ });
  await user.paste('ci\n45.2\n12.5');
  await screen.findByRole('alert');
  const button = screen.getByRole('button', { name: 'Import' });
  expect(button).toBeDisabled();
  await user.selectOptions(
    screen.getByLabelText('Scale of disagreement (CI) and trend (EMA)'),
    'percent',
  );
  await waitFor(() => expect(button).toBeEnabled());
  await user.click(button);
  await waitFor(() => expect(catalogue().datasets[0]?.series[0].latest.ci).toBe(8191));
});

test('a refusal leads to its line of the pasted text', async () => {
  const { user } = await renderApp('#/');
  await screen.findByRole('button', { name: /Paste data/ });
  await user.paste('ci_out\n900\noops\n800');
  await user.click(await screen.findByRole('button', { name: 'Go to line 3' }));
  const field = screen.getByLabelText('Data');
  expect(field).toHaveFocus();
  expect(field.value.slice(field.selectionStart, field.selectionEnd)).toBe('oops');
});

test('an imported series says that it notifies nobody until it is watched', async () => {
  const { user } = await withData(THREE_ALERTS);
  await user.click(await screen.findByRole('button', { name: 'Not watched' }));
  expect(screen.getByText(/notify nobody/)).toBeVisible();
  await user.click(screen.getByRole('button', { name: 'Start watching' }));
  expect(await screen.findByText('Watched')).toBeVisible();
  expect(screen.queryByText('Not watched')).toBeNull();
});

test('the table of imported answers links each prompt to them', async () => {
  const rows = ['Where?', 'When?'].map((prompt) => ({ prompt, responses: ['a', 'b'] }));
  await withData(JSON.stringify(rows), '#/episodes?tab=table');
  expect(await screen.findByRole('link', { name: 'When?' })).toHaveAttribute(
    'href',
    expect.stringMatching(/^#\/probe\?series=.*&episode=2$/),
  );
});
