import { readFileSync } from 'node:fs';
import { seededRandom } from '../../src/core/random';
import { FIRST_RULES } from '../../src/io/storage/records/rules';
import { chooseFiles, expect, expectAccessible, importText, test } from '../support/app';
import { addWebhook } from '../support/channel-page';
import { THREE_ALERTS } from '../support/episodes';
import { startModelServer } from '../support/model-server';
import { monitorRows, startMonitor } from '../support/monitor-page';
import { addEndpoint } from '../support/probe-page';

const check = (page) => page.getByRole('tabpanel', { name: 'Threshold check' });
const button = (within, name) => within.getByRole('button', { name, exact: true });

/** Several chunks long, and random so that the browser cannot compress it away. */
function largeFile() {
  const random = seededRandom(3);
  const rows = Array.from({ length: 300_000 }, () => `${Math.floor(random() * 65535)},${random()}`);
  const buffer = Buffer.from(`ci_out,latency\n${rows.join('\n')}`);
  return { name: 'large.csv', mimeType: 'text/csv', buffer };
}

const storedKeys = (page, prefix = '') =>
  page.evaluate(async (start) => {
    const result = (request) =>
      new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await result(indexedDB.open('waver'));
    const keys = await result(
      database.transaction('workspace').objectStore('workspace').getAllKeys(),
    );
    database.close();
    // A restored workspace lies in a folder of its own.
    return keys
      .map((key) => key.replace(/^restored\/\w+\//, ''))
      .filter((key) => key.startsWith(start));
  }, prefix);

test('back up, wipe and restore gives everything back but the secrets', async ({ page }) => {
  test.slow();
  const server = await startModelServer({ reply: () => 'Paris' });
  await importText(page, THREE_ALERTS);
  await expect(check(page)).toContainText('3 alerts');
  const series = page.url();
  await addEndpoint(page, { baseUrl: server.baseUrl, key: 'sk-top-secret' });
  const channel = await addWebhook(page, `${server.baseUrl}/top-secret`);
  await page.getByRole('button', { name: /^Edit .*test-model/ }).click();
  await page.getByLabel('Remember on this device').check();
  await button(page, 'Save').click();
  await expect(page.getByText('Key remembered')).toBeVisible();
  await server.close();
  const records = await storedKeys(page, 'record/');

  const downloading = page.waitForEvent('download');
  await button(page, 'Back up').click();
  const path = await (await downloading).path();
  expect(readFileSync(path, 'latin1')).not.toContain('top-secret');
  await expect(page.getByText(/Last backup: /)).toBeVisible();

  await button(page, 'Delete everything').click();
  await expect(page.getByRole('dialog')).toContainText('1 series (4 episodes)');
  await expectAccessible(page);
  await button(page.getByRole('dialog'), 'Delete everything').click();
  await expect(page.getByRole('dialog')).toBeHidden();
  await expect(page.getByText('Everything was deleted.')).toBeVisible();
  const ofNewWorkspace = FIRST_RULES.map(({ id }) => `record/rules/${id}`).sort();
  expect(await storedKeys(page)).toEqual(['log', 'meta', ...ofNewWorkspace]);

  await page.getByLabel('Backup file').setInputFiles(path);
  await expect(page.getByRole('dialog')).toContainText('holds 1 series');
  await expectAccessible(page);
  await button(page.getByRole('dialog'), 'Restore').click();
  await expect(page.getByText('Key needed')).toBeVisible();
  await expect(button(channel, 'Enter the URL')).toBeVisible();
  await expect(page.getByRole('dialog')).toBeHidden();
  await expectAccessible(page);
  expect(await storedKeys(page, 'record/')).toEqual(
    records.filter((key) => !key.startsWith('record/secrets/')),
  );
  await page.goto(series);
  await page.reload();
  await expect(check(page)).toContainText('3 alerts in 4 episodes');
});

test('a full disk in the middle of an import leaves the earlier data whole', async ({
  page,
  context,
  appUrl,
}) => {
  test.slow();
  // Set first, as Chromium remembers the room that it last saw. The first chunk fits; all do not.
  const session = await context.newCDPSession(page);
  const { origin } = new URL(appUrl);
  await session.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: 2_500_000 });
  await importText(page, THREE_ALERTS);
  const before = await storedKeys(page);
  await button(page, 'Add data').click();
  await page.getByLabel('Files to import').setInputFiles(largeFile());
  await button(page, 'Import').click();
  await expect(page.getByRole('alert')).toContainText('no room left');
  await expect(page.getByText('Storage is full')).toBeVisible();
  expect(await storedKeys(page)).toEqual(before);
  await page.reload();
  await expect(check(page)).toContainText('3 alerts in 4 episodes');
});

/** Puts filler into Waver's own store until not a byte more fits. */
const fillQuota = (page) =>
  page.evaluate(async () => {
    const opening = indexedDB.open('waver');
    const database = await new Promise((done) => (opening.onsuccess = () => done(opening.result)));
    const fits = (size, key) =>
      new Promise((done) => {
        const store = database.transaction('workspace', 'readwrite').objectStore('workspace');
        store.put(crypto.getRandomValues(new Uint8Array(size)), key);
        store.transaction.oncomplete = () => done(true);
        store.transaction.onabort = () => done(false);
      });
    let count = 0;
    for (const size of [65_536, 4096, 256, 1])
      while (count < 5000 && (await fits(size, `blob/filler-${count}`))) count++;
    database.close();
    return count;
  });

// A private window keeps IndexedDB in memory, where deleting frees room at once. On disk it does not.
const testOnDisk = test.extend({
  context: async ({ playwright, launchOptions, appUrl }, use, testInfo) => {
    const context = await playwright.chromium.launchPersistentContext(
      testInfo.outputPath('profile'),
      {
        ...launchOptions,
        baseURL: appUrl,
      },
    );
    await use(context);
    await context.close();
  },
});

testOnDisk(
  'on a full disk a monitor says so and can be paused, and deleting lets it carry on',
  async ({ page, context, appUrl }) => {
    test.slow();
    const session = await context.newCDPSession(page);
    const { origin } = new URL(appUrl);
    await session.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: 6_000_000 });
    const server = await startModelServer({ reply: () => 'Paris' });
    await chooseFiles(page, largeFile());
    await button(page, 'Import').click({ timeout: 30_000 });
    await page.waitForURL(/episodes/);
    const large = page.url();
    await addEndpoint(page, { baseUrl: server.baseUrl });
    await page.getByRole('textbox', { name: 'Prompt', exact: true }).fill('Capital of France?');
    await startMonitor(page, { everySeconds: 1 });
    const monitor = monitorRows(page).first();
    await expect(monitor).toContainText('Stable');
    const monitors = page.url();

    expect(await fillQuota(page)).toBeLessThan(5000);
    await expect(monitor).toContainText('Stopped: storage is full');
    await expect(monitor).not.toContainText('Running now');
    await expectAccessible(page);
    await page.getByRole('link', { name: /^Timeline/ }).click();
    await expect(page.getByRole('region', { name: 'Inbox' })).toContainText('Storage is full');
    await page.goto(monitors);
    await button(monitor, 'Pause').click();
    await expect(button(monitor, 'Resume')).toBeVisible();
    await page.reload();
    await expect(button(monitor, 'Resume')).toBeVisible();

    await page.goto(large);
    await page.getByRole('button', { name: /^More for this/ }).click();
    await page
      .getByRole('menuitem', { name: /^Delete/ })
      .first()
      .click();
    await button(page.getByRole('dialog'), 'Delete').click();
    await expect(page.getByRole('dialog')).toBeHidden();
    await expect(page.getByText('Storage is full')).toBeHidden();
    await page.goto(monitors);
    const runs = async () => (await storedKeys(page, 'record/runs/')).length;
    const before = await runs();
    await button(monitor, 'Resume').click();
    await expect.poll(runs).toBeGreaterThan(before);

    await fillQuota(page);
    await expect(page.getByText('Storage is full:')).toBeVisible();
    await page.getByRole('link', { name: 'Settings' }).click();
    await button(page, 'Delete everything').click();
    await button(page.getByRole('dialog'), 'Delete everything').click();
    await expect(page.getByText('Everything was deleted.')).toBeVisible();
    await expect(page.getByText('Storage is full')).toBeHidden();
    await importText(page, THREE_ALERTS);
    await expect(check(page)).toContainText('3 alerts');
    await server.close();
  },
);

test('closing the tab in the middle of an import leaves no partial series', async ({
  page,
  context,
}) => {
  test.slow();
  await page.goto('/#/episodes');
  await expect(page.getByText('No episodes yet')).toBeVisible();
  const doomed = await context.newPage();
  await chooseFiles(doomed, largeFile());
  await expect(button(doomed, 'Import')).toBeEnabled({ timeout: 30_000 });
  // Holding the write lock stops the import between its chunks and its commit.
  await page.evaluate(
    () =>
      new Promise((held) =>
        navigator.locks.request('waver/write', () => new Promise(() => held())),
      ),
  );
  await button(doomed, 'Import').click();
  await expect.poll(() => storedKeys(page, 'blob/')).not.toEqual([]);
  await doomed.close();

  await expect(async () => {
    await page.reload();
    await expect(page.getByText('No episodes yet')).toBeVisible();
    expect(await storedKeys(page, 'blob/')).toEqual([]);
  }).toPass();
  expect(await storedKeys(page, 'record/series/')).toEqual([]);
});

test('two tabs’ edits both survive', async ({ page, context }) => {
  test.slow();
  await importText(page, THREE_ALERTS);
  await expect(check(page)).toBeVisible();
  const other = await context.newPage();
  await other.goto(page.url());
  await expect(check(other)).toBeVisible();
  await page.getByRole('button', { name: /^More for this/ }).click();
  await page.getByRole('menuitem', { name: 'Rename…' }).click();
  await page.getByRole('dialog').getByLabel('Name').fill('Renamed here');
  await Promise.all([
    button(page, 'Rename').click(),
    other.getByLabel('Disagreement (CI) above').fill('60'),
  ]);

  const expectBoth = async (tab) => {
    await expect(tab.getByRole('heading', { name: 'Renamed here' })).toBeVisible();
    await expect(tab.getByLabel('Disagreement (CI) above')).toHaveValue('60');
  };
  for (const tab of [page, other]) await expectBoth(tab);
  await other.reload();
  await expectBoth(other);
});

for (const [granted, answer] of [
  [true, 'has agreed to keep this data'],
  [false, 'declined to keep it'],
]) {
  test(`Settings asks for persistent storage, and says that the browser ${answer}`, async ({
    page,
  }) => {
    await page.addInitScript((value) => {
      navigator.storage.persisted = async () => false;
      navigator.storage.persist = async () => value;
    }, granted);
    await page.goto('/#/settings');
    await button(page, 'Ask to keep it').click();
    await expect(page.getByText(answer)).toBeVisible();
  });
}
