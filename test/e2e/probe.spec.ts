import { test as base, expect, expectAccessible, scoreChart } from '../support/app';
import { startModelServer } from '../support/model-server';
import {
  addEndpoint,
  band,
  copiedRun,
  runPrompt,
  thresholdCheck,
  verdict,
} from '../support/probe-page';

const KEY = 'sk-very-secret-0123456789';

const test = base.extend({
  /** Starts a scripted server and adds it as the endpoint. */
  connect: async ({ page }, use) => {
    let server;
    await use(async (reply, key) => {
      server = await startModelServer({ reply });
      await addEndpoint(page, { baseUrl: server.baseUrl, key });
      return server;
    });
    await server?.close();
  },
});

const answers = (page) => page.getByRole('list', { name: 'Answers' });
const visit = (page, name) => page.getByRole('navigation').getByRole('link', { name }).click();

test('probes a model, follows the run to its chart, and finds both after a reload', async ({
  page,
  connect,
}) => {
  await connect((_, index) => (index < 3 ? 'Paris' : 'Lyon'));
  await runPrompt(page, 'Capital of France?');
  await expect(verdict(page)).toContainText(/answers conflict.*Flip.*60\.0%/);
  expect(await copiedRun(page)).toMatchObject({ model: 'test-model', mode: 'byom' });
  await expectAccessible(page);

  await page.reload();
  await expect(verdict(page)).toContainText('60.0%');
  await expect(page.getByLabel('Prompt', { exact: true })).toHaveValue('Capital of France?');
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(band(page)).toHaveText('Stable');
  await expect(page.getByText('· run 2')).toBeVisible();

  const series = page.getByRole('link', { name: 'Open its series' });
  const address = await series.getAttribute('href');
  await series.click();
  await page.reload();
  await expect(scoreChart(page)).toBeVisible();
  await expect(thresholdCheck(page)).toContainText('60.0%');

  await page.goto(`/${address.replace('episodes', 'probe')}&episode=1`);
  await expect(verdict(page)).toContainText('60.0%');
  await page.getByRole('tab', { name: 'History' }).click();
  const runs = page.getByRole('list', { name: 'Past runs' }).getByRole('link');
  await expect(runs).toHaveCount(2);
  await expectAccessible(page);
  await page.getByRole('searchbox').pressSequentially('france paris');
  await expect(runs).toHaveCount(1);
  await runs.click();
  await expect(verdict(page)).toContainText('60.0%');
});

test('a cancelled run keeps what arrived and stores nothing', async ({ page, connect }) => {
  await connect(() => ({ chunks: ['It begins'], end: 'hang' }));
  await runPrompt(page, 'Tell a story');
  await expect(answers(page)).toContainText('It begins');
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Cancel' }).click();
  await expect(page.getByText('nothing was scored or saved')).toBeVisible();
  await expect(answers(page)).toContainText('It begins');
  await page.getByRole('tab', { name: 'History' }).click();
  await expect(page.getByText('No runs yet')).toBeVisible();
});

test('a run goes on while another screen is open', async ({ page, connect }) => {
  let answer;
  const held = new Promise((resolve) => (answer = resolve));
  await connect(() => held);
  await runPrompt(page, 'Capital of France?');
  await visit(page, 'Episodes');
  await expect(answers(page)).toBeHidden();
  answer('Paris');
  await expect(page.getByText('test-model on').first()).toBeVisible();
  await visit(page, 'Probe');
  await expect(verdict(page)).toContainText('The 5 answers are identical');
});

test('three empty answers are a fault', async ({ page, connect }) => {
  await connect(() => '');
  await page.locator('summary', { hasText: 'Settings' }).click();
  await page.getByRole('button', { name: 'Classic' }).click();
  await runPrompt(page, 'Anything?');
  await expect(verdict(page)).toContainText('Failed to measure');
  await expect(verdict(page)).not.toContainText('Stable');
  await expect(page.getByRole('alert')).toContainText('3 of 3 empty');
  await expectAccessible(page);
});

test('a bad key is explained and never shown', async ({ page, connect }) => {
  const body = { error: { message: `Incorrect API key provided: ${KEY}` } };
  const server = await connect(() => ({ status: 401, body }), KEY);
  await runPrompt(page, 'Anything?');
  await expect(page.getByRole('alert')).toContainText(/5 of 5 failed.*key/);
  expect(server.requests.map(({ headers }) => headers.authorization)).toEqual([`Bearer ${KEY}`]);
  expect(await page.content()).not.toContain(KEY);
  expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toContain(KEY);
});

test('a key outlives a reload only if it is remembered', async ({ page, connect }) => {
  const server = await connect(() => 'Paris', KEY);
  await page.reload();
  await page.getByRole('button', { name: 'Enter key' }).click();
  await expect(page.getByLabel('API key')).toHaveValue('');
  await page.getByLabel('API key').fill(KEY);
  await page.getByLabel('Remember on this device').check();
  await page.getByRole('button', { name: 'List models' }).click();
  await expect(page.getByText('Connected.')).toBeVisible();
  await expectAccessible(page);
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(page.getByRole('dialog')).toBeHidden();

  await page.reload();
  await expect(page.getByLabel('Endpoint', { exact: true })).toBeVisible();
  await runPrompt(page, 'Capital of France?');
  await expect(band(page)).toHaveText('Stable');
  expect(server.requests[0].headers.authorization).toBe(`Bearer ${KEY}`);

  await visit(page, 'Settings');
  await expect(page.getByText('Key remembered')).toBeVisible();
  await expectAccessible(page);
  await page.getByRole('button', { name: /^Delete test-model/ }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
  await expect(page.getByText('Key remembered')).toBeHidden();
});

test('on a phone, a link to a tab brings it into view', async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 500 });
  await page.goto('/#/probe?tab=paste');
  await expect(page.getByRole('tab', { name: 'Paste answers' })).toBeInViewport({ ratio: 0.95 });
  await expect(page.getByLabel('Answer 1')).toBeInViewport();
});

test('on a phone, Run brings the verdict into view', async ({ page }) => {
  const server = await startModelServer({ reply: () => 'Paris' });
  await page.setViewportSize({ width: 390, height: 700 });
  await addEndpoint(page, server);
  await runPrompt(page, 'Capital of France?');
  await expect(verdict(page)).toBeInViewport({ ratio: 0.95 });
  await server.close();
});
