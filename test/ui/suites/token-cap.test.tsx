import { screen } from '@testing-library/react';
import { expect, test } from 'vitest';
import { PRESETS } from '../../../src/core/probes/presets';
import { renderApp } from '../../support/render-app';

const SLOW = { timeout: 10_000 };

async function startSuite(preset, baseUrl) {
  const endpoint = { name: 'Mine', preset, baseUrl, model: 'm', extraBody: {} };
  const { user } = await renderApp('#/suites', {
    prepare: ({ api }) => api.endpoints.save({ endpoint }),
  });
  await user.click(await screen.findByText('New suite', {}, SLOW));
  return { user, cap: await screen.findByLabelText('Token cap', {}, SLOW) };
}

test('a new suite on a server has the usual cap', async () => {
  const { cap } = await startSuite('custom', 'http://127.0.0.1:9/v1');
  expect(cap).toHaveValue('1024');
});

test('a new suite in this browser has a small cap, and warns of a large one', async () => {
  const { user, cap } = await startSuite('browser', PRESETS.browser.baseUrl);
  expect(cap).toHaveValue('48');
  await user.clear(cap);
  await user.paste('2000');
  await user.type(screen.getByLabelText('Name'), 'Tickets');
  await user.type(screen.getByLabelText('Prompt 1'), 'Urgent?');
  await user.click(screen.getByRole('button', { name: 'Save' }));
  expect(await screen.findByText(/can take minutes/, {}, SLOW)).toBeVisible();
});
