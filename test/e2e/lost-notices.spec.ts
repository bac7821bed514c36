import { test as base, expect, expectAccessible, importText, paste } from '../support/app';
import { addWebhook } from '../support/channel-page';
import { addCi1tRules } from '../support/rules-page';
import { startGateway, startWebhookServer } from '../support/webhook-server';

const HEADER = 'ci_out,ci_ema_out,al_out';
/** These episodes make CI-1T's rule "High CI" fire for three episodes, and then recover. */
const BREACH = `${HEADER}\n${'40000,100,0\n'.repeat(3)}1000,100,0`;

const test = base.extend({
  cors: true,
  hook: async ({ cors }, use) => {
    const hook = await startWebhookServer({ cors });
    await use(hook);
    await hook.close();
  },
  gateway: async ({ hook }, use) => {
    const gateway = await startGateway(hook.url);
    await use(gateway);
    gateway.close();
  },
});

const inboxItem = (page) => page.getByRole('listitem', { name: /^High CI on/ });

async function importSeries(page) {
  await addCi1tRules(page);
  await importText(page, `${HEADER}\n1000,100,0`);
}

/** Watches the open series, raises two notices on it, and ends on the timeline. */
async function breachAndRecover(page) {
  for (const name of ['Watch appended episodes', 'Append episodes…']) {
    await page.getByRole('button', { name: 'More for this series' }).click();
    await page.getByRole('menuitem', { name }).click();
  }
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Data', { exact: true }).focus();
  await paste(page, BREACH);
  await dialog.getByRole('button', { name: 'Import', exact: true }).click();
  await expect(dialog).toBeHidden();
  await page.goto('/#/timeline');
}

/** Returns a function that ends the worker's time limits at once, which saves waiting 20 seconds. */
async function controlTimeLimits(page) {
  const [worker] = page.workers();
  await worker.evaluate(() => {
    const timeout = AbortSignal.timeout.bind(AbortSignal);
    self.limits = [];
    AbortSignal.timeout = (ms) => {
      const early = new AbortController();
      self.limits.push(early);
      return AbortSignal.any([timeout(ms), early.signal]);
    };
  });
  return () =>
    worker.evaluate(() => {
      for (const limit of self.limits) limit.abort(new DOMException('', 'TimeoutError'));
    });
}

for (const fault of ['502', 'hang', 'reset']) {
  test(`a ${fault} at the gateway loses no notice`, async ({ page, hook, gateway }) => {
    const row = await addWebhook(page, gateway.url);
    await row.getByRole('button', { name: 'Send a test' }).click();
    await expect(row.getByRole('status')).toContainText('Sent');

    // The import reloads the page, so what the test message taught must have been stored.
    await importSeries(page);
    const endTimeLimits = await controlTimeLimits(page);
    gateway.fault = fault;
    await breachAndRecover(page);
    await expect.poll(() => gateway.stopped.length).toBeGreaterThan(0);
    if (fault === 'hang') await endTimeLimits();
    await expect(inboxItem(page)).toContainText(/P1.*delivery failed/);
    expect(hook.received).toHaveLength(1);

    gateway.recover();
    await expect.poll(() => hook.received.length, { intervals: [50] }).toBe(3);
    const [, crossed, recovered] = hook.received;
    expect([crossed.reason, recovered.reason]).toEqual(['crossed', 'recovered']);
    for (const post of gateway.stopped)
      expect(post).toEqual({ ...crossed, type: 'application/json' });
    await expect(page.getByText('1 delivered and resolved')).toBeVisible();
  });
}

test('a receiver that has lost its CORS headers gets its queue under a changed URL', async ({
  page,
  hook,
}) => {
  const row = await addWebhook(page, hook.url);
  await row.getByRole('button', { name: 'Send a test' }).click();
  await expect(row.getByRole('status')).toContainText('Sent');
  hook.dropCors();
  await importSeries(page);
  await breachAndRecover(page);
  await page.goto('/#/settings');
  await expect(row).toContainText(/2 waiting.*No readable reply/);
  await row.getByRole('button', { name: 'Edit Webhook' }).click();
  await page.getByLabel('Webhook URL').fill(`${hook.url}#no-cors`);
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(row).not.toContainText('waiting');
  expect(hook.received.slice(-2).map(({ reason }) => reason)).toEqual(['crossed', 'recovered']);
});

test.describe('a receiver that has never been readable', () => {
  test.use({ cors: false });

  test('is sent a notice once, and again when asked', async ({ page, hook }) => {
    const ids = () => hook.received.map(({ id }) => id);
    await addWebhook(page, hook.url);
    await importSeries(page);
    await breachAndRecover(page);
    await expect(inboxItem(page)).toContainText(/P2.*unconfirmed/);
    await inboxItem(page).getByRole('link', { name: 'Evidence' }).click();
    const evidence = page.getByRole('complementary', { name: 'Evidence' });
    const buttons = evidence.getByRole('button', { name: 'Send again' });
    await expect(buttons).toHaveCount(2);
    const [crossed, recovered] = ids();

    await buttons.last().dblclick();
    await expect(evidence).toContainText('2 attempts');
    expect(ids()).toEqual([crossed, recovered, recovered]);
    await expectAccessible(page);

    await inboxItem(page).getByRole('button', { name: 'Send again' }).click();
    await expect(evidence).toContainText('3 attempts');
    expect(ids().slice(3)).toEqual([crossed, recovered]);

    const firings = page.getByRole('region', { name: 'Firings', exact: true });
    await firings.getByRole('button', { name: 'Send again' }).click();
    await expect(evidence).toContainText('4 attempts');
  });
});
