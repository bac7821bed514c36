import { readFileSync } from 'node:fs';
import { seededRandom } from '../../src/core/random';
import { chooseFiles, expect, expectAccessible, importText, test } from '../support/app';
import { addWebhook } from '../support/channel-page';
import { THREE_ALERTS } from '../support/episodes';
import { startModelServer } from '../support/model-server';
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
    return keys.filter((key) => key.startsWith(start));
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
  expect(await storedKeys(page)).toEqual(['meta']);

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
  await Promise.all([button(page, 'Rename').click(), other.getByLabel('CI above').fill('60')]);

  const expectBoth = async (tab) => {
    await expect(tab.getByRole('heading', { name: 'Renamed here' })).toBeVisible();
    await expect(tab.getByLabel('CI above')).toHaveValue('60');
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
