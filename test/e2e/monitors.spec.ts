import { expect, expectAccessible, test } from '../support/app';
import { startModelServer } from '../support/model-server';
import { monitorRows, startMonitor } from '../support/monitor-page';
import { addEndpoint } from '../support/probe-page';

const SAMPLES = 5;
let server;
test.beforeEach(async () => void (server = await startModelServer({ reply: () => 'Paris' })));
test.afterEach(() => server.close());

async function monitorEverySecond(page, key) {
  await addEndpoint(page, { baseUrl: server.baseUrl, key });
  await page.getByLabel('Prompt', { exact: true }).fill('What is the capital of France?');
  await startMonitor(page, { everySeconds: 1 });
}

async function expectMoreRuns(count) {
  const wanted = server.requests.length + count * SAMPLES;
  await expect
    .poll(() => server.requests.length, { intervals: [50], timeout: 20_000 })
    .toBeGreaterThanOrEqual(wanted);
}

test('two tabs run one probe a tick, and the other takes over', async ({ page, context }) => {
  await monitorEverySecond(page);
  await expectMoreRuns(1);
  const other = await context.newPage();
  let sentByOther = 0;
  other.on('request', (request) => request.method() === 'POST' && sentByOther++);
  await other.goto('/#/probe?tab=monitors');
  await expect(monitorRows(other)).toContainText('Active');
  await expectMoreRuns(3);
  expect(sentByOther).toBe(0);

  await page.close();
  await expectMoreRuns(2);
  expect(sentByOther).toBeGreaterThan(0);
  await other.getByRole('button', { name: 'Pause' }).click();
  await expect(monitorRows(other)).toContainText('Paused');
  await expectAccessible(other);
});

test('after a reload it is visibly paused until it has its key', async ({ page }) => {
  await monitorEverySecond(page, 'sk-test');
  await expectMoreRuns(1);
  await page.reload();
  await expect(monitorRows(page)).toContainText('Paused: needs its key');
  const sent = server.requests.length;

  await page.goto('/#/episodes');
  await expect(page.getByText('1 monitor is paused')).toBeVisible();
  await page.getByRole('button', { name: 'Enter the key' }).click();
  await page.getByLabel('API key').fill('sk-test');
  expect(server.requests).toHaveLength(sent);
  await page.getByRole('dialog').getByRole('button', { name: 'Save' }).click();
  await expectMoreRuns(1);
  await expect(page.getByText('1 monitor is paused')).toBeHidden();

  await page.workers()[0].evaluate(() => void setTimeout(() => self.close()));
  await expect(page.getByText('worker stopped and was restarted')).toBeVisible();
  await expectMoreRuns(2);
  expect(new Set(server.requests.map(({ headers }) => headers.authorization))).toEqual(
    new Set(['Bearer sk-test']),
  );
});
