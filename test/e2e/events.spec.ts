import { expect, expectAccessible } from '../support/app';
import { addWebhook } from '../support/channel-page';
import { startMonitor } from '../support/monitor-page';
import { test as base } from '../support/probe-page';
import { startWebhookServer } from '../support/webhook-server';

const SAMPLES = 5;
const CITIES = ['Paris', 'Lyon', 'Nice', 'Lille', 'Metz'];

const test = base.extend({
  receivers: async ({ page }, use) => {
    const slack = await startWebhookServer({ kind: 'slack' });
    const hook = await startWebhookServer();
    await addWebhook(page, slack.url, { kind: 'Slack' });
    await addWebhook(page, hook.url);
    await use({ slack, hook });
    await Promise.all([slack.close(), hook.close()]);
  },
});

const button = (page, name) => page.getByRole('button', { name, exact: true });
const toasts = (page) => page.getByRole('region', { name: 'New notices' });
const items = (page) => page.locator('.inbox-item');

test('one unstable spell is one inbox item and one pair of Slack messages', async ({
  page,
  receivers: { slack, hook },
  connect,
}) => {
  const [steadyRuns, unstableRuns] = [6, 10];
  let mend;
  const mended = new Promise((resolve) => (mend = resolve));
  const server = await connect(async (_, index) => {
    const run = Math.floor(index / SAMPLES) - steadyRuns;
    if (run >= unstableRuns) await mended;
    return run >= 0 && run < unstableRuns ? CITIES[index % SAMPLES] : 'Paris';
  });
  await page.getByLabel('Prompt', { exact: true }).fill('What is the capital of France?');
  await startMonitor(page, { everySeconds: 1 });
  await page
    .getByRole('navigation')
    .getByRole('link', { name: /Timeline/ })
    .click();

  await toasts(page)
    .getByRole('link', { name: /^Since run 7, .* Answers changed fires/ })
    .waitFor({ timeout: 30_000 });
  await items(page).getByRole('link', { name: 'Evidence' }).first().click();
  const panel = await page.getByRole('complementary', { name: 'Evidence' }).boundingBox();
  expect(panel.y + panel.height).toBeLessThanOrEqual((await toasts(page).boundingBox()).y + 1);
  await expect
    .poll(() => hook.received.map(({ rule }) => rule))
    .toEqual(['Answers changed', 'Unsteady for a while']);
  await expect(items(page)).toHaveCount(1);
  await expect(items(page)).toContainText('Unsteady for a while');
  await expectAccessible(page);

  mend();
  await expect.poll(() => slack.posts.length, { timeout: 45_000 }).toBe(2);
  const asked = server.requests.length;
  await expect.poll(() => server.requests.length).toBeGreaterThan(asked + 3 * SAMPLES);
  expect(slack.posts).toHaveLength(2);
  expect(slack.received.map(({ blocks }) => blocks[0].text.text)).toEqual([
    'Firing: Answers changed',
    'Recovered: Answers changed and Unsteady for a while',
  ]);
  expect(hook.posts).toHaveLength(4);
  expect(new Set(hook.received.map(({ event }) => event)).size).toBe(1);
});

test('a suite that is run by hand tells nobody', async ({
  page,
  receivers: { slack, hook },
  connect,
}) => {
  const server = await connect(({ prompt }, index) =>
    prompt === 'Italy?' ? CITIES[index % SAMPLES] : prompt === 'France?' ? 'Lyon' : '',
  );
  await page.getByRole('link', { name: 'Suites', exact: true }).click();
  await button(page, 'New suite').click();
  await page.getByLabel('Name', { exact: true }).fill('Capitals');
  await page.getByLabel('Prompt 1', { exact: true }).fill('Italy?');
  await page.getByLabel('Or paste a list').fill('prompt,expected\nFrance?,Paris\nPeru?,Lima');
  await button(page, 'Save').click();
  // Four runs are enough for three of the starter rules to fire, were the series live.
  for (let run = 1; run <= 4; run++) {
    await button(page, 'Run suite').click();
    await expect.poll(() => server.requests.length).toBe(run * 3 * SAMPLES);
    await expect(button(page, 'Run suite')).toBeEnabled();
  }
  await expect(toasts(page)).toBeHidden();
  await page
    .getByRole('navigation')
    .getByRole('link', { name: /Timeline/ })
    .click();
  await expect(page.getByRole('heading', { name: 'Nothing is being watched' })).toBeVisible();
  await expect(items(page)).toHaveCount(0);

  await page.getByRole('navigation').getByRole('link', { name: 'Settings' }).click();
  await expect(page.getByRole('listitem', { name: 'Slack' })).not.toContainText('waiting');
  expect([slack.posts, hook.posts]).toEqual([[], []]);
});
