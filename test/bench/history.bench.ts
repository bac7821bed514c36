import { writeFileSync } from 'node:fs';
import { expect, test } from '../support/app';
import { backupOfLongHistory } from '../support/long-history';
import { percentile, report } from '../support/measure';

const PATIENTLY = { timeout: 600_000 };
const median = (values) => percentile(values, 0.5);

async function saveBackup(thousands) {
  const path = test.info().outputPath(`${thousands}.waver`);
  writeFileSync(path, await backupOfLongHistory(thousands));
  return path;
}

/** A browser profile on disk, since a private window keeps IndexedDB in memory. */
async function openProfile({ playwright, launchOptions, appUrl }, name) {
  const context = await playwright.chromium.launchPersistentContext(test.info().outputPath(name), {
    ...launchOptions,
    baseURL: appUrl,
  });
  return { context, page: await context.newPage() };
}

/** Milliseconds from a click until `text` is on the page. */
function timeUntilText(button, text) {
  return button.evaluate(
    (element, wanted) =>
      new Promise((resolve) => {
        const start = performance.now();
        new MutationObserver((_, observer) => {
          if (!document.body.textContent.includes(wanted)) return;
          observer.disconnect();
          resolve(performance.now() - start);
        }).observe(document.body, { subtree: true, childList: true, characterData: true });
        element.click();
      }),
    text,
  );
}

async function timeRestore(page, path) {
  await page.goto('/#/settings');
  await page.getByLabel('Backup file').setInputFiles(path);
  const restore = page.getByRole('dialog').getByRole('button', { name: /restore$/i });
  return timeUntilText(restore, 'The backup was restored');
}

/** Megabytes that the page and its worker hold after a garbage collection, typed arrays included. */
async function heldMemory(page) {
  const session = await page.context().newCDPSession(page);
  const attached = new Promise((resolve) => session.once('Target.attachedToTarget', resolve));
  await session.send('Target.setAutoAttach', { autoAttach: true, waitForDebuggerOnStart: false });
  const { sessionId } = await attached;
  const askWorker = (method) =>
    new Promise((resolve) => {
      session.once('Target.receivedMessageFromTarget', ({ message }) =>
        resolve(JSON.parse(message).result),
      );
      void session.send('Target.sendMessageToTarget', {
        sessionId,
        message: JSON.stringify({ id: 1, method }),
      });
    });
  let bytes = 0;
  for (const ask of [(method) => session.send(method), askWorker]) {
    await ask('HeapProfiler.collectGarbage');
    const { usedSize, backingStorageSize = 0 } = await ask('Runtime.getHeapUsage');
    bytes += usedSize + backingStorageSize;
  }
  await session.detach();
  return bytes / 1e6;
}

/** Opens a new tab on the history, until it lists runs. Memory is read once the inbox has counted. */
async function startUp(context) {
  const page = await context.newPage();
  await page.goto('/#/probe?tab=history', { waitUntil: 'commit' });
  const shown = await page.waitForFunction(
    () => document.querySelector('[aria-label="Past runs"] li') && performance.now(),
    undefined,
    { polling: 5, ...PATIENTLY },
  );
  await expect(page.getByRole('link', { name: /^Timeline.*\d/ })).toBeVisible(PATIENTLY);
  const result = { ms: await shown.jsonValue(), megabytes: await heldMemory(page) };
  await page.close();
  return result;
}

/** Milliseconds from opening a new tab until the overview has its first line. */
async function timeOverview(context) {
  const page = await context.newPage();
  await page.goto('/', { waitUntil: 'commit' });
  const shown = await page.waitForFunction(
    () => document.querySelector('.overview h1') && performance.now(),
    undefined,
    { polling: 5, ...PATIENTLY },
  );
  const ms = await shown.jsonValue();
  await page.close();
  return ms;
}

test('starting with 100,000 runs, against 1,000', async ({ playwright, launchOptions, appUrl }) => {
  const profiles = [];
  for (const thousands of [1, 100]) {
    const path = await saveBackup(thousands);
    const { context, page } = await openProfile(
      { playwright, launchOptions, appUrl },
      `p${thousands}`,
    );
    report(`Restoring ${thousands},000 runs`, await timeRestore(page, path), 'ms');
    await page.close();
    profiles.push({ context, starts: [] });
  }
  for (let round = 0; round <= 7; round++) {
    for (const { context, starts } of profiles)
      starts.push({ ...(await startUp(context)), overview: await timeOverview(context) });
  }
  for (const [name, figure, unit] of [
    ['Start-up', 'ms', 'ms'],
    ['The overview', 'overview', 'ms'],
    ['Memory', 'megabytes', 'MB'],
  ]) {
    const [few, many] = profiles.map(({ starts }) =>
      median(starts.slice(1).map((one) => one[figure])),
    );
    report(`${name} with 1,000 runs`, few, unit);
    report(`${name} with 100,000 runs`, many, unit);
    report('  against 1,000', many / few, 'x', { atMost: 1.5 });
  }
  for (const { context } of profiles) await context.close();
});

/** Milliseconds to put the stored records and blobs, without indexes, into a new database at once. */
function timeOneTransaction(page) {
  return page.evaluate(async () => {
    const result = (request) =>
      new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const source = (await result(indexedDB.open('waver')))
      .transaction('workspace')
      .objectStore('workspace');
    const [keys, values] = await Promise.all([
      result(source.getAllKeys()),
      result(source.getAll()),
    ]);
    const opening = indexedDB.open('baseline');
    opening.onupgradeneeded = () => opening.result.createObjectStore('copy');
    const database = await result(opening);
    const start = performance.now();
    const copy = database.transaction('copy', 'readwrite').objectStore('copy');
    keys.forEach((key, index) => key.includes('index/') || copy.put(values[index], key));
    await new Promise((resolve) => (copy.transaction.oncomplete = resolve));
    return performance.now() - start;
  });
}

test('backing up and restoring 10,000 runs', async ({ playwright, launchOptions, appUrl }) => {
  const path = await saveBackup(10);
  const times = { restore: [], backup: [], baseline: [] };
  for (let round = 0; round < 3; round++) {
    const { context, page } = await openProfile({ playwright, launchOptions, appUrl }, `p${round}`);
    times.restore.push(await timeRestore(page, path));
    const backUp = page.getByRole('button', { name: 'Back up', exact: true });
    times.backup.push(await timeUntilText(backUp, 'went to your downloads'));
    times.baseline.push(await timeOneTransaction(page));
    await context.close();
  }
  const baseline = median(times.baseline);
  report('Writing 10,000 runs to IndexedDB in one transaction', baseline, 'ms');
  for (const name of ['backup', 'restore']) {
    report(`Their ${name}`, median(times[name]), 'ms');
    report('  against that', median(times[name]) / baseline, 'x', { atMost: 5 });
  }
});
