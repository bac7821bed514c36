import AxeBuilder from '@axe-core/playwright';
import { test as base, expect } from '@playwright/test';
import { serveApp } from '../../src/cli/serve';

/** Serves the built app on a free loopback port, and fails a test on any uncaught error. */
export const test = base.extend({
  appUrl: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads the pattern for dependencies
    async ({}, use) => {
      const server = await serveApp(process.env.WAVER_APP ?? 'dist/app', 0);
      await use(server.url);
      await server.close();
    },
    { scope: 'worker' },
  ],
  baseURL: ({ appUrl }, use) => use(appUrl),
  page: async ({ page }, use) => {
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.message));
    page.on('console', (message) => {
      if (message.text().includes('Content Security Policy')) errors.push(message.text());
    });
    await use(page);
    expect(errors).toEqual([]);
  },
});

export { expect };

export async function expectAccessible(page) {
  for (const colorScheme of ['dark', 'light']) {
    await page.emulateMedia({ colorScheme });
    // Legacy mode spares a blank page for each check. It only skips frames, and the app has none.
    const { violations } = await new AxeBuilder({ page })
      .setLegacyMode()
      .options({ resultTypes: ['violations'] })
      .analyze();
    const found = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
    expect(found, `axe in the ${colorScheme} theme`).toEqual([]);
  }
}

export async function paste(page, text) {
  await page.evaluate((value) => navigator.clipboard.writeText(value), text);
  await page.keyboard.press('ControlOrMeta+V');
}

/** Pastes `text` on the first screen and accepts the preview. */
export async function importText(page, text) {
  await page.goto('/');
  await expect(page.getByRole('button', { name: /Paste data/ })).toBeVisible();
  await paste(page, text);
  await page.getByRole('dialog').getByRole('button', { name: 'Import', exact: true }).click();
  await expect(page.getByRole('dialog')).toBeHidden();
}

export async function chooseFiles(page, files) {
  await page.goto('/');
  await page.getByRole('button', { name: /Paste data/ }).click();
  await page.getByLabel('Files to import').setInputFiles(files);
}

export const scoreChart = (page) =>
  page.getByRole('img', { name: /^Disagreement \(CI\) and trend/ });

/** Drags across a chart, between two shares of its width. */
export async function dragAcross(page, chart, from, to) {
  const { x, y, width, height } = await chart.boundingBox();
  await page.mouse.move(x + width * from, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width * to, y + height / 2, { steps: 3 });
  await page.mouse.up();
}
