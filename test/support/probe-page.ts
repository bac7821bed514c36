import { test as base, expect } from './app';
import { startModelServer } from './model-server';

export const test = base.extend({
  /** Starts a scripted server and adds it as the endpoint. */
  connect: async ({ page }, use) => {
    let server;
    await use(async (reply) => {
      server = await startModelServer({ reply });
      await addEndpoint(page, { baseUrl: server.baseUrl });
      return server;
    });
    await server?.close();
  },
});

export async function addEndpoint(page, { baseUrl, model = 'test-model', key = '' }) {
  await page.goto('/#/probe');
  await page.getByRole('button', { name: 'Add an endpoint' }).click();
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Provider').selectOption('Custom');
  await dialog.getByLabel('Base URL').fill(baseUrl);
  await dialog.getByLabel('API key').fill(key);
  await dialog.getByLabel('Model', { exact: true }).fill(model);
  await dialog.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByLabel('Endpoint', { exact: true })).toContainText(model);
}

export async function runPrompt(page, prompt) {
  await page.getByLabel('Prompt', { exact: true }).fill(prompt);
  await page.getByRole('button', { name: 'Run', exact: true }).click();
}

export async function copiedRun(page) {
  await page.getByRole('button', { name: 'Copy JSON' }).click();
  await expect(page.getByRole('button', { name: 'Copied' })).toBeVisible();
  return JSON.parse(await page.evaluate(() => navigator.clipboard.readText()));
}

export const verdict = (page) => page.getByRole('region', { name: 'Verdict' });
/** The verdict's own label. Its scale names every band, so the region's text proves nothing. */
export const band = (page) => verdict(page).locator('.verdict-summary .badge').last();
export const thresholdCheck = (page) => page.getByRole('tabpanel', { name: /Threshold check/ });
