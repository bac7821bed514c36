import { test as base, expect, expectAccessible } from '../support/app';
import { startModelServer } from '../support/model-server';
import { monitorRows } from '../support/monitor-page';
import { addEndpoint, band, verdict } from '../support/probe-page';

const test = base.extend({
  /** Starts a scripted server, adds it as the endpoint and makes a suite of two prompts. */
  prepare: async ({ page }, use) => {
    let server;
    await use(async (reply) => {
      server = await startModelServer({ reply });
      await addEndpoint(page, { baseUrl: server.baseUrl });
      await page.getByRole('link', { name: 'Suites', exact: true }).click();
      await button(page, 'New suite').click();
      await page.getByRole('dialog').getByLabel('Name').fill('Capitals');
      await page.getByLabel('Prompt 1', { exact: true }).fill('Italy?');
      await page.getByLabel('Or paste a list').fill('prompt,expected\nFrance?,Paris,x');
      await button(page, 'Add these').click();
      await expect(page.getByRole('alert')).toContainText('Line 2');
      await expect(page.getByLabel('Or paste a list')).toBeFocused();
      await page.getByLabel('Or paste a list').fill('prompt,expected\nFrance?,Paris');
      await button(page, 'Save').click();
      await expect(page.getByText('Sends 10 requests')).toBeVisible();
      return server;
    });
    await server?.close();
  },
});

const button = (page, name) => page.getByRole('button', { name, exact: true });
const grid = (page) => page.getByRole('table', { name: 'Prompts by models' });
const changes = (page) => page.getByRole('list', { name: 'Changed prompts' });

test('runs a suite twice and finds the prompt that broke', async ({ page, prepare }) => {
  const server = await prepare(({ prompt }, index) => {
    if (prompt === 'Italy?') return 'Rome';
    return index < 10 ? 'Paris' : 'Lyon';
  });
  await button(page, 'Run suite').click();
  await expect(grid(page).getByRole('link', { name: /^Series/ })).toBeVisible();
  await button(page, 'Run suite').click();
  await expect(grid(page).getByRole('row').nth(2)).toContainText(/France.*Wrong.*Lyon/);
  const series = await grid(page)
    .getByRole('link', { name: /^Series/ })
    .getAttribute('href');
  expect(server.requests).toHaveLength(20);
  await expectAccessible(page);

  await page.getByRole('link', { name: 'Compare with the run before' }).click();
  await expect(page.getByRole('region', { name: 'Accuracy before' })).toContainText('100.0%');
  await expect(changes(page)).toContainText(/France.*Paris.*Lyon.*Broke/);
  await expectAccessible(page);

  await page.goto(`/#/probe?tab=suites&${series.split('?')[1]}&episode=1`);
  await page.reload();
  await grid(page).getByRole('link', { name: /Paris/ }).click();
  await expect(band(page)).toHaveText('Stable');
});

test('a run outlives its screen and can be cancelled, and a suite edited and deleted', async ({
  page,
  prepare,
}) => {
  await prepare(({ prompt }) => (prompt === 'Italy?' ? 'Rome' : { chunks: ['Pa'], end: 'hang' }));
  await button(page, 'Run suite').click();
  await expect(grid(page)).toContainText('Waiting');
  await expect(button(page, 'Run suite')).toBeFocused();
  await expect(button(page, 'Run suite')).toBeDisabled();
  await page.getByRole('navigation').getByRole('link', { name: 'Settings' }).click();
  await page.goBack();
  await button(page, 'Cancel').click();
  await expect(button(page, 'Run suite')).toBeFocused();
  await expect(grid(page)).toContainText(/Rome.*Not run/);
  await expect(page.getByText('added no episode')).toBeVisible();

  await button(page, 'Edit').click();
  await expectAccessible(page);
  await button(page, 'Remove prompt 2').click();
  await button(page, 'Save').click();
  await expect(page.getByText('1 prompt · 5 samples')).toBeVisible();
  await button(page, 'Edit').click();
  await expect(page.getByLabel(/^Prompt \d/)).toHaveCount(1);
  await page.keyboard.press('Escape');
  await button(page, 'Delete the suite').click();
  await button(page, 'Delete').click();
  await expect(page.getByText('No suites yet')).toBeVisible();
});

test('flags cut-off answers in the grid and in a monitor', async ({ page, prepare }) => {
  await prepare(({ prompt }) =>
    prompt === 'Italy?' ? 'Rome' : { chunks: ['It is'], finish: 'length' },
  );
  await expect(page.getByText('token cap 1,024')).toBeVisible();
  await button(page, 'Run suite').click();
  const notice = page.getByText(/^5 of 10 answers cut off\..*token cap.*raise/);
  await expect(notice).toBeVisible();
  await expect(grid(page).getByRole('row', { name: /France/ })).toContainText('5 of 5 cut off');
  await expect(grid(page).getByRole('row', { name: /Italy/ })).not.toContainText('cut off');
  await expectAccessible(page);

  await button(page.getByRole('tabpanel'), 'Monitor this').click();
  await button(page, 'Start monitoring').click();
  await expect(monitorRows(page)).toContainText(/5 of 10 answers cut off.*Edit the suite/);
});

test('Ctrl+Enter runs the suite, and the probe only from its form', async ({ page, prepare }) => {
  const server = await prepare(() => 'Paris');
  const asked = () => [...new Set(server.requests.map(({ prompt }) => prompt))];
  await expect(button(page, 'Run')).toHaveCount(0);
  await expect(button(page, 'Run this prompt')).toBeVisible();
  await page.getByLabel('Prompt', { exact: true }).fill('Old?');
  await page.getByRole('tab', { name: 'Suites' }).press('Control+Enter');
  await expect(grid(page).getByRole('link', { name: /^Series/ })).toBeVisible();
  expect(asked()).toEqual(['Italy?', 'France?']);

  await page.getByLabel('Prompt', { exact: true }).press('Control+Enter');
  await expect(verdict(page)).toBeVisible();
  expect(server.requests).toHaveLength(15);
  await expect(button(page, 'Run')).toBeVisible();
});
