import { rmSync } from 'node:fs';
import { test as plain } from '@playwright/test';
import { expect, expectAccessible, importText, test } from '../support/app';
import { THREE_ALERTS } from '../support/episodes';
import { startModelServer } from '../support/model-server';
import { monitorRows, startMonitor } from '../support/monitor-page';
import { copyForOldestBrowser } from '../support/oldest-browser';
import { addEndpoint, band, copiedRun, runPrompt } from '../support/probe-page';
import { startHost } from '../support/static-host';
import { serveApp } from '../../src/cli/serve';

const VERSIONS = 'Chrome 120, Firefox 125 or Safari 17.4';
const ENTRY = /assets\/index-.*\.js$/;
const button = (within, name) => within.getByRole('button', { name, exact: true });
const bar = (page) => page.getByRole('navigation', { name: 'Main' });

// These pages raise errors on purpose, which the usual fixture would fail.
const hosted = plain.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads the pattern for dependencies
  host: async ({}, use) => {
    const host = await startHost(undefined, { 'Content-Security-Policy': "script-src 'self'" });
    await use(host);
    host.stop();
  },
});

async function expectNotice(page, title) {
  await expect(page.getByRole('heading')).toHaveText([title]);
  await expect(page.getByText(VERSIONS)).toBeVisible();
}

for (const [browser, script] of [
  ['Chrome 119', 'delete URL.canParse'],
  ['Firefox 124', 'delete Intl.Segmenter'],
  ['Safari 17.3', 'delete AbortSignal.any'],
  ['a browser without modules', 'delete HTMLScriptElement.prototype.noModule'],
]) {
  hosted(`${browser} is told that it is too old, and stores nothing`, async ({ page, host }) => {
    await page.addInitScript(script);
    await page.goto(host.url);
    await expectNotice(page, 'This browser is too old for Waver');
    await expectAccessible(page);
    expect(page.workers()).toEqual([]);
    expect(await page.evaluate(() => indexedDB.databases())).toEqual([]);
  });
}

const unparsable = (route) => route.fulfill({ contentType: 'text/javascript', body: 'a ?!? b' });
for (const [fault, address, answer] of [
  ['cannot be parsed', ENTRY, unparsable],
  ['is missing', ENTRY, (route) => route.fulfill({ status: 404 })],
  ['fails along with every other', /\.js$/, (route) => route.abort()],
]) {
  hosted(`a script that ${fault} leaves a message`, async ({ page, host }) => {
    await page.route(address, answer);
    await page.goto(host.url);
    await expectNotice(page, 'Waver could not start');
  });
}

hosted('a slow start says so only after a while, and then starts', async ({ page, host }) => {
  await page.clock.install();
  const held = new Promise((resolve) => page.route(ENTRY, resolve));
  await page.goto(host.url, { waitUntil: 'commit' });
  await expect(page.getByText(VERSIONS)).toBeAttached();
  await expect(page.getByText(VERSIONS)).toBeHidden();
  await page.clock.fastForward(10_000);
  await expectNotice(page, 'Waver is still loading');
  await (await held).continue();
  await expect(bar(page)).toBeVisible();
  await expect(page.getByText(VERSIONS)).toHaveCount(0);
});

hosted('the app starts even if the check does not load', async ({ page, host }) => {
  await page.route(/start-check/, (route) => route.abort());
  await page.goto(host.url);
  await expect(bar(page)).toBeVisible();
  await expect(page.getByText(VERSIONS)).toHaveCount(0);
});

hosted('plain http from another host is not taken for an old browser', async ({ page, host }) => {
  await page.context().route('http://waver.test/**', async (route) => {
    const { pathname } = new URL(route.request().url());
    await route.fulfill({ response: await route.fetch({ url: new URL(pathname, host.url).href }) });
  });
  await page.goto('http://waver.test/tools/waver/#/settings');
  await expect(button(page, 'Back up')).toBeVisible();
  expect(await page.evaluate(() => isSecureContext)).toBe(false);
});

hosted.describe(() => {
  hosted.use({ javaScriptEnabled: false });
  hosted('without JavaScript the page says that it needs it', async ({ page, host }) => {
    await page.goto(host.url);
    await expectNotice(page, 'Waver could not start');
    expect(await page.locator('body').innerText()).toContain('needs JavaScript');
  });
});

const oldest = test.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads the pattern for dependencies
  baseURL: async ({}, use) => {
    const folder = copyForOldestBrowser();
    const server = await serveApp(folder, 0);
    await use(server.url);
    await server.close();
    rmSync(folder, { recursive: true });
  },
});

oldest('the main journeys need nothing that the oldest browsers lack', async ({ page }) => {
  oldest.slow();
  const server = await startModelServer({ reply: () => 'Paris' });
  await importText(page, THREE_ALERTS);
  await expect(page.getByText('3 alerts in 4 episodes')).toBeVisible();
  for (const place of [page, page.workers()[0]])
    expect(await place.evaluate(() => [typeof Iterator, typeof new Set().union])).toEqual([
      'undefined',
      'undefined',
    ]);

  await addEndpoint(page, server);
  await runPrompt(page, 'What is the capital of France?');
  await expect(band(page)).toHaveText('Stable');
  expect(JSON.stringify(await copiedRun(page))).toContain('Paris');
  await startMonitor(page, { everySeconds: 60 });
  await expect(monitorRows(page)).toContainText('Stable');

  await page.goto('/#/suites');
  await button(page, 'New suite').click();
  await page.getByLabel('Name', { exact: true }).fill('Capitals');
  const prompt = page.getByLabel('Prompt 1', { exact: true });
  await prompt.fill('Name the capital.\nUse one word.\nFrance?');
  expect(await prompt.evaluate((box) => box.scrollHeight - box.clientHeight)).toBe(0);
  await button(page, 'Save').click();
  await button(page, 'Run suite').click();
  await expect(page.getByRole('table', { name: 'Prompts by models' })).toContainText('Paris');

  await page.goto('/#/rules');
  await page.getByRole('textbox', { name: 'Condition' }).fill('nonsense >');
  await expect(page.locator('.cm-lintRange, .cm-lintPoint').first()).toBeAttached();
  await page.goto('/#/timeline');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Timeline');

  await page.goto('/#/settings');
  const downloading = page.waitForEvent('download');
  await button(page, 'Back up').click();
  await page.getByLabel('Backup file').setInputFiles(await (await downloading).path());
  await button(page.getByRole('dialog'), 'Replace and restore').click();
  await expect(page.getByRole('dialog')).toBeHidden();
  await server.close();
});
