import { readFile } from 'node:fs/promises';
import { test as base, expect, expectAccessible } from '../support/app';
import { startModelServer } from '../support/model-server';
import { monitorRows } from '../support/monitor-page';
import { addEndpoint, band } from '../support/probe-page';

const test = base.extend({
  /** Starts a scripted server, adds it as the endpoint and makes a suite of two prompts. */
  prepare: async ({ page }, use) => {
    let server;
    await use(async (reply) => {
      server = await startModelServer({ reply });
      await addEndpoint(page, { baseUrl: server.baseUrl });
      await page.getByRole('link', { name: 'Suites', exact: true }).click();
      await button(page, 'New suite').click();
      await page.getByLabel('Name', { exact: true }).fill('Capitals');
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
const banner = (page) => page.getByRole('group', { name: 'Verdict' });
const changes = (page) => page.getByRole('list', { name: 'Changed beyond noise' });

test('runs a suite twice and finds the prompt that broke', async ({ page, prepare }) => {
  const server = await prepare(({ prompt }, index) => {
    if (prompt === 'Italy?') return 'Rome';
    return index < 10 ? 'Paris' : 'Lyon';
  });
  await button(page, 'Run suite').click();
  await expect(grid(page).getByRole('link', { name: /^Series/ })).toBeVisible();
  await button(page, 'Run suite').click();
  await expect(grid(page).getByRole('row').nth(2)).toContainText(/France.*Worse.*wrong.*Lyon/);
  const series = await grid(page)
    .getByRole('link', { name: /^Series/ })
    .getAttribute('href');
  expect(server.requests).toHaveLength(20);
  await expectAccessible(page);

  await expect(banner(page)).toContainText('Worse.');
  await banner(page).getByRole('link', { name: 'See the comparison' }).click();
  await expect(page.getByRole('table', { name: 'Figures' })).toContainText(/Accuracy.*100%/);
  await expect(changes(page)).toContainText(/Worse.*France.*Paris.*Lyon/);
  await expectAccessible(page);

  // The addresses of earlier releases lead to the same things.
  const released = page.url().replace('#/suites', '#/probe');
  await page.goto('/#/settings');
  await page.goto(released);
  await expect(changes(page)).toContainText('France');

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
  await expect(page.getByText('was not added to')).toBeVisible();

  await button(page, 'Edit').click();
  await expectAccessible(page);
  await button(page, 'Remove prompt 2').click();
  await button(page, 'Save').click();
  await expect(page.getByText('1 prompt · 5 samples')).toBeVisible();
  await button(page, 'Edit').click();
  await expect(page.getByLabel(/^Prompt \d/)).toHaveCount(1);
  await button(page, 'Cancel').click();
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

  await button(page, 'Monitor this').click();
  await button(page, 'Start monitoring').click();
  await expect(monitorRows(page)).toContainText(/5 of 10 answers cut off.*Edit the suite/);
});

test('Ctrl+Enter runs the suite', async ({ page, prepare }) => {
  const server = await prepare(() => 'Paris');
  await page.keyboard.press('Control+Enter');
  await expect(grid(page).getByRole('link', { name: /^Series/ })).toBeVisible();
  expect([...new Set(server.requests.map(({ prompt }) => prompt))]).toEqual(['Italy?', 'France?']);
});

test('goes from an empty workspace to a verdict and its report', async ({ page }) => {
  const teams = { 'Charged twice': 'billing', 'Error 502': 'tech', 'Lost parcel': 'shipping' };
  const server = await startModelServer({
    models: ['q8', 'q4'],
    reply: ({ prompt, body }) =>
      JSON.stringify({ team: body.model === 'q4' && /502/.test(prompt) ? 'sales' : teams[prompt] }),
  });
  const list = Object.entries(teams).map(([prompt, team]) => ({ prompt, expected: { team } }));
  await page.goto('/');
  await page.getByRole('button', { name: /Test a switch/ }).click();
  await page.getByLabel('Name', { exact: true }).fill('Tickets');
  await page.getByLabel('Or paste a list').fill(JSON.stringify(list));
  await button(page, 'Save').click();
  await button(page, 'Add a model').click();
  await page.getByLabel('Provider').selectOption('Custom');
  await page.getByLabel('Base URL').fill(server.baseUrl);
  await page.getByLabel('Model', { exact: true }).fill('q8');
  await button(page, 'Save').click();
  await page.getByRole('button', { name: /^Copy q8/ }).click();
  await page.getByLabel('Listed models').selectOption('q4');
  await expectAccessible(page);
  await button(page, 'Add the column').click();
  await expect(page.getByText('Sends 30 requests')).toBeVisible();
  await button(page, 'Run suite').click();
  await expect(banner(page)).toContainText(/Worse\..*q4.*against q8/);
  await expect(banner(page)).toBeInViewport();
  const downloading = page.waitForEvent('download');
  await button(banner(page), 'Download report').click();
  expect(await readFile(await (await downloading).path(), 'utf8')).toMatch(/Worse[^]*Error 502/);

  const prompts = grid(page).getByRole('rowheader').filter({ hasText: 'Expected' });
  await page.getByRole('radio', { name: 'Changed 1' }).check();
  await expect(prompts).toHaveText([/Error 502.*team: tech/]);
  await page.getByRole('radio', { name: 'All 3' }).check();
  await page.getByRole('searchbox').pressSequentially('SHIPPING');
  await expect(prompts).toHaveText([/Lost parcel/]);
  await page.getByRole('searchbox').clear();

  const panel = page.getByRole('region', { name: 'The open cell' });
  await grid(page)
    .getByRole('link', { name: /team: tech/ })
    .focus();
  await page.keyboard.press('ArrowRight');
  await page.keyboard.press('Enter');
  await expect(panel).toBeFocused();
  await page.reload();
  await expect(panel).toContainText(/q4.*Worse.*Error 502.*sales/);
  await expect(grid(page)).toBeVisible();
  await expectAccessible(page);
  await page.keyboard.press('Escape');
  await expect(panel).toBeHidden();
  await expect(grid(page).getByRole('link', { name: /team: sales/ })).toBeFocused();

  await page.setViewportSize({ width: 390, height: 844 });
  await expect(grid(page).getByRole('columnheader', { name: /^q4/ })).toHaveCount(1);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  await server.close();
});

test('a copied column has its own name and settings, and can be removed', async ({
  page,
  prepare,
}) => {
  const server = await prepare(({ body }) => (body.messages.length > 1 ? 'Lyon' : 'Paris'));
  await page.getByRole('button', { name: /^Copy test-model/ }).click();
  await page.getByLabel('Column name').fill('Terse');
  await page.getByLabel('System prompt').fill('Be terse.');
  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: /^Copy test-model/ }).click();
  await expect(page.getByLabel('System prompt')).toHaveValue('Be terse.');
  await page.getByLabel('Temperature').fill('0.2');
  await button(page, 'Add the column').click();
  await expect(page.getByText('Sends 20 requests')).toBeVisible();
  await button(page, 'Run suite').click();
  await expect(banner(page)).toContainText(/Worse.*Terse against test-model/);
  expect(server.requests[0].body.temperature).toBe(0.7);
  expect(server.requests[19].body).toMatchObject({
    temperature: 0.2,
    messages: [{ role: 'system', content: 'Be terse.' }, { role: 'user' }],
  });

  await button(page, 'Run suite').click();
  await page.getByRole('radio', { name: 'Previous run' }).check();
  await expect(banner(page)).toContainText(['Same.', 'Same, but always wrong.']);
  await expect(page.getByRole('radio', { name: 'Changed 0' })).toBeVisible();

  await button(page, 'More for Terse').click();
  await page.getByRole('menuitem', { name: 'Remove…' }).click();
  await button(page, 'Remove').click();
  await expect(page.getByText('Sends 10 requests')).toBeVisible();
  await expect(grid(page).getByRole('columnheader', { name: 'Terse' })).toBeVisible();
});

test('a stopped column’s verdict is not replaced by one on the previous run', async ({
  page,
  prepare,
}) => {
  let isBroke = false;
  await prepare(({ body }) =>
    isBroke && body.messages.length > 1 ? { status: 402, body: { error: 'Pay' } } : 'Paris',
  );
  await page.getByRole('button', { name: /^Copy test-model/ }).click();
  await page.getByLabel('Column name').fill('Terse');
  await page.getByLabel('System prompt').fill('Be terse.');
  await button(page, 'Add the column').click();
  await button(page, 'Run suite').click();
  await expect(banner(page)).toContainText('Same.');

  isBroke = true;
  await button(page, 'Run suite').click();
  await expect(page.getByText('Terse stopped, and is not compared.')).toBeVisible();
  await expect(page.getByRole('radio', { name: 'First column' })).toBeChecked();
  await expect(banner(page)).toHaveCount(0);
  await page.getByRole('radio', { name: 'Previous run' }).check();
  await expect(banner(page)).toContainText(['Same.']);
});

test('a rejected key is said once, and can be entered on the spot', async ({ page, prepare }) => {
  const server = await prepare(({ headers }) =>
    headers.authorization === 'Bearer right'
      ? 'Paris'
      : { status: 401, body: { error: { message: 'Invalid API key' } } },
  );
  await button(page, 'Run suite').click();
  await expect(grid(page)).toContainText('Not asked: the column stopped');
  await expect(page.getByText(/Invalid API key/)).toHaveCount(1);
  await expect(grid(page)).not.toContainText('Failed to measure');
  await expect(button(page, 'Run suite')).toBeEnabled();
  expect(server.requests).toHaveLength(1);
  await button(page, 'Enter the key').click();
  await expect(page.getByLabel('API key')).toBeFocused();
  await page.keyboard.type('right');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog')).toBeHidden();
  await button(page, 'Run suite').click();
  await expect(grid(page)).toContainText('100.0% right');
  await expect(page.getByText(/Invalid API key/)).toBeHidden();

  // The key was not remembered, so the next run asks for it before any request.
  await page.reload();
  await expect(button(page, 'Run suite')).toBeDisabled();
  await expect(button(page, 'Enter the key')).toBeVisible();
});

test('a draft outlives Escape, an error, a reload and another screen', async ({
  page,
  prepare,
}) => {
  await prepare(({ prompt }) => (prompt.startsWith('Seat') ? 'Versailles' : 'Paris'));
  const rewording = page.getByLabel('Rewording 1 of row 2', { exact: true });
  await button(page, 'Edit').click();
  await button(page, 'Add a rewording to row 2').click();
  await page.keyboard.type('France?');
  await page.keyboard.press('Escape');
  await page.mouse.click(700, 20);
  await button(page, 'Save').click();
  await expect(page.getByRole('alert')).toContainText('Prompt 2: Rewording 1 repeats the prompt');
  await rewording.fill('Seat of the French government?');
  await page.reload();
  await expect(rewording).toHaveValue('Seat of the French government?');
  await page.getByRole('link', { name: 'All suites' }).click();
  await page.getByRole('link', { name: /Capitals/ }).click();
  await page.getByRole('link', { name: 'Go on writing' }).click();
  await button(page, 'Save').click();
  await expect(page.getByText('Sends 15 requests')).toBeVisible();
  await expect(page.getByRole('link', { name: 'Go on writing' })).toBeHidden();
  await button(page, 'Run suite').click();
  await expect(grid(page).getByRole('row', { name: /France/ })).toContainText(
    'Wording moves the answer',
  );

  await button(page, 'Edit').click();
  await page.getByLabel('Name', { exact: true }).fill('Unwanted');
  await button(page, 'Cancel').click();
  await button(page, 'Discard').click();
  await page.reload();
  await button(page, 'Edit').click();
  await expect(page.getByLabel('Name', { exact: true })).toHaveValue('Capitals');
});

test('a column says what it adds to a monitor before it is saved', async ({ page, prepare }) => {
  await prepare(() => 'Paris');
  const address = page.url();
  await button(page, 'Monitor this').click();
  await page.getByLabel('Daily cap').fill('240');
  await button(page, 'Start monitoring').click();
  await expect(monitorRows(page)).toHaveCount(1);
  await page.goto(address);
  await page.getByRole('button', { name: /^Copy test-model/ }).click();
  await expect(page.getByRole('dialog')).toContainText(
    'will send 20 requests a run instead of 10. Its daily cap of 240 then covers 12 of its 24 runs a day.',
  );
  await expectAccessible(page);
});

for (const isReloaded of [false, true]) {
  test(`a draft brings back a deleted suite with its columns${isReloaded ? ', after a reload' : ''}`, async ({
    page,
    prepare,
    context,
  }) => {
    await prepare(() => 'Paris');
    const other = await context.newPage();
    await other.goto(page.url());
    await button(page, 'Edit').click();
    await page.getByLabel('Prompt 1', { exact: true }).fill('Spain?');
    await button(other, 'Delete the suite').click();
    await button(other, 'Delete').click();
    await expect(page.getByText('Saving brings it back')).toBeVisible();
    if (isReloaded) await page.reload();
    await expect(page.getByLabel('Prompt 1', { exact: true })).toHaveValue('Spain?');
    await button(page, 'Save').click();
    await expect(page.getByText('Sends 10 requests')).toBeVisible();
  });
}
