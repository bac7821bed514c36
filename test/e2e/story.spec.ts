import { expect, test } from '../support/app';
import { addWebhook } from '../support/channel-page';
import { startModelServer } from '../support/model-server';
import { startMonitor } from '../support/monitor-page';
import { addEndpoint } from '../support/probe-page';
import { startWebhookServer } from '../support/webhook-server';

const RULE = { name: 'Wrong answers', when: 'correct < 0.5', for: 2 };
const SAMPLES = 5;
/** By default a poll slows to once a second, and so overshoots each wait by up to a whole run. */
const PROMPTLY = { intervals: [50] };

/** A model that is monitored every second under one more rule, and a webhook that hears of it. */
async function watchModel(page, rule) {
  const model = { says: 'Paris' };
  const server = await startModelServer({ reply: () => model.says });
  const hook = await startWebhookServer();
  await addWebhook(page, hook.url);
  await page.goto('/#/rules');
  await page.getByRole('button', { name: 'Import rules' }).click();
  await page
    .getByLabel('Rules file')
    .fill(JSON.stringify({ format: 'waver-rules', version: 1, rules: [rule] }));
  await page.getByRole('button', { name: 'Import 1 rule' }).click();
  await expect(page.getByRole('dialog')).toBeHidden();
  await addEndpoint(page, server);
  await page.getByLabel('Prompt', { exact: true }).fill('What is the capital of France?');
  await page.getByLabel('Expected answer').fill('Paris');
  await startMonitor(page, { everySeconds: 1 });

  const notices = () => hook.received.filter((notice) => notice.rule === rule.name);
  return {
    hook,
    notices,
    reasons: () => notices().map(({ reason }) => reason),
    /** Gives the model a new reply, and waits until so many whole runs have had it. */
    async answer(says, runs) {
      model.says = says;
      const wanted = server.requests.length + (runs + 1) * SAMPLES;
      await expect
        .poll(() => server.requests.length, { ...PROMPTLY, timeout: 30_000 })
        .toBeGreaterThan(wanted);
    },
    close: () => Promise.all([server.close(), hook.close()]),
  };
}

test('a monitored model changes its answer, and the firing leads back to it', async ({ page }) => {
  const { answer, notices, reasons, close } = await watchModel(page, { ...RULE, cooldown: '4s' });
  await answer('Paris', 1);
  expect(reasons()).toEqual([]);
  await answer('Lyon', 0);
  await expect.poll(reasons, PROMPTLY).toEqual(['crossed', 'reminder']);
  await answer('Paris', 0);
  await expect.poll(reasons, PROMPTLY).toEqual(['crossed', 'reminder', 'recovered']);
  const [crossed, reminder] = notices();
  expect(Date.parse(reminder.time) - Date.parse(crossed.time)).toBeGreaterThanOrEqual(4000);

  await page.getByRole('link', { name: /^Timeline/ }).click();
  await expect(page.getByRole('img', { name: /^Wrong answers.*Pending/ })).toBeVisible();
  await page
    .getByRole('row', { name: /Wrong answers/ })
    .getByRole('link')
    .first()
    .click();
  const evidence = page.getByLabel('Evidence', { exact: true });
  await expect(evidence).toContainText('correct < 0.5');
  await expect(evidence).toContainText(/Webhook.*Sent/);
  await evidence.getByRole('link', { name: 'Open the answers' }).click();
  await expect(page.getByText(new RegExp(`· run\\s${crossed.episode}$`))).toBeVisible();
  await expect(page.getByRole('list', { name: 'Answers' })).toContainText('Lyon');
  await close();
});

test('nothing is lost or repeated through an outage, reloads, a second tab and a dead model', async ({
  page,
  context,
}) => {
  test.slow();
  const { hook, answer, reasons, close } = await watchModel(page, RULE);
  const other = await context.newPage();
  await other.goto('/#/timeline');

  await hook.stop();
  await answer('Lyon', 2);
  await page.reload();
  await answer('Paris', 1);
  await hook.start();
  await expect.poll(reasons, { ...PROMPTLY, timeout: 70_000 }).toEqual(['crossed', 'recovered']);

  await answer('Lyon', 2);
  await expect.poll(reasons, PROMPTLY).toHaveLength(3);
  await page.close();
  await answer({ status: 404, body: { error: { message: 'model not found' } } }, 0);
  await expect(other.getByRole('img', { name: /Wrong answers.*Cannot judge/ })).toBeVisible();
  expect(reasons()).toEqual(['crossed', 'recovered', 'crossed']);
  await answer('Paris', 1);
  await expect.poll(reasons, PROMPTLY).toEqual(['crossed', 'recovered', 'crossed', 'recovered']);
  await close();
});
