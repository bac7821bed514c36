import { test as base, expect, expectAccessible, paste, scoreChart } from '../support/app';
import { THREE_ALERTS } from '../support/episodes';
import { startModelServer } from '../support/model-server';
import { addEndpoint, band, runPrompt } from '../support/probe-page';
import { startHost } from '../support/static-host';

const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads the pattern for dependencies
  host: async ({}, use) => {
    const host = await startHost();
    await use(host);
    host.stop();
  },
});
test.use({ serviceWorkers: 'allow' });

const button = (page, name) => page.getByRole('button', { name, exact: true });
const bar = (page) => page.getByRole('navigation', { name: 'Main' });
const controlled = (page) => page.waitForFunction(() => navigator.serviceWorker.controller);

test('from a sub-path, an offline reload has the data and screens not yet seen', async ({
  page,
  context,
  host,
}) => {
  await page.goto(host.url);
  await page.getByRole('button', { name: /Paste data/ }).waitFor();
  await paste(page, THREE_ALERTS);
  await button(page, 'Import').click();
  await expect(scoreChart(page)).toBeVisible();
  await controlled(page);

  host.stop();
  await context.setOffline(true);
  await page.reload();
  await expect(page.getByText('3 alerts in 4 episodes')).toBeVisible();
  await page.goto(`${host.url}#/probe?tab=suites`);
  await expect(button(page, 'New suite')).toBeVisible();
  await page.getByRole('navigation').getByRole('link', { name: 'Probe' }).click();
  await button(page, 'Add an endpoint').click();
  await expect(page.getByLabel('Base URL')).toBeVisible();
  await page.goto(`${host.url}?from=bookmark#/rules`);
  await expect(page.getByRole('textbox', { name: 'Condition' })).toBeVisible();
  expect(
    await page.evaluate(async () => (await document.fonts.load('1em "Inter Variable"')).length),
  ).toBe(1);
  expect(
    await bar(page)
      .getByRole('img')
      .evaluate((icon) => icon.naturalWidth),
  ).toBeGreaterThan(0);
});

test('an update waits until it is asked for in the only tab', async ({ page, context, host }) => {
  const offer = page.getByText('A new version of Waver is ready');
  await page.goto(host.url);
  await controlled(page);
  await expect(offer).toBeHidden();
  const other = await context.newPage();
  await other.goto(host.url);
  let loads = 0;
  page.on('load', () => loads++);

  host.publish();
  await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  await expect(offer).toBeVisible();
  await expectAccessible(page);
  await button(page, 'Update').click();
  await expect(page.getByText('Waver is open in another tab')).toBeVisible();
  expect(loads).toBe(0);

  await other.close();
  await page.waitForTimeout(500);
  await Promise.all([page.waitForEvent('load'), button(page, 'Update').click()]);
  expect(await page.evaluate(async () => (await navigator.serviceWorker.ready).waiting)).toBeNull();
  await expect(offer).toBeHidden();
});

test('model requests pass the service worker by', async ({ page, context }) => {
  const server = await startModelServer({ reply: () => 'Paris' });
  const intercepted = [];
  context.on('response', (response) => {
    if (response.url().startsWith(server.baseUrl)) intercepted.push(response.fromServiceWorker());
  });
  await addEndpoint(page, { baseUrl: server.baseUrl });
  await controlled(page);
  await page.reload();
  await runPrompt(page, 'Capital of France?');
  await expect(band(page)).toHaveText('Stable');
  await server.close();
  expect(new Set(intercepted)).toEqual(new Set([false]));
});

test('the command sends the page and the service worker afresh', async ({ request }) => {
  for (const path of ['/', '/index.html', '/sw.js']) {
    const headers = (await request.get(path)).headers();
    expect(headers['cache-control']).toBe('no-cache');
    expect(headers.etag).toBeUndefined();
  }
});

for (const width of [1440, 390]) {
  test(`at ${width} px the keyboard reaches the bar and each screen`, async ({ page }) => {
    await page.setViewportSize({ width, height: 800 });
    for (const [place, name] of [
      'Probe',
      'Suites',
      'Episodes',
      'Rules',
      'Timeline',
      'Settings',
    ].entries()) {
      await page.goto('/');
      await page.getByRole('heading', { level: 1 }).waitFor();
      await page.keyboard.press('Tab');
      await expect(button(page, 'Skip to content')).toBeFocused();
      for (let step = 0; step < place + 2; step++) await page.keyboard.press('Tab');
      const link = bar(page).getByRole('link', { name });
      await expect(link).toBeFocused();
      await expect(link).toBeInViewport({ ratio: 1 });
      await page.keyboard.press('Enter');
      await expect(page).toHaveTitle(`${name} · Waver`);
      await page.locator('main :is(a, button):visible').first().waitFor();
      for (let step = 0; step < place + 2; step++) await page.keyboard.press('Shift+Tab');
      await page.keyboard.press('Enter');
      await page.keyboard.press('Tab');
      await expect(page.locator('main :focus')).toBeVisible();
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    }
  });
}
