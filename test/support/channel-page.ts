import { expect } from '@playwright/test';

/** Adds a channel in Settings and returns its row. `kind` is Webhook, Slack or Discord. */
export async function addWebhook(page, url, { kind = 'Webhook', name = kind } = {}) {
  await page.goto('/#/settings');
  await page.getByRole('button', { name: 'Add a channel' }).click();
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Kind').selectOption({ label: kind });
  await dialog.getByLabel('Webhook URL').fill(url);
  await dialog.getByLabel('Name').fill(name);
  await dialog.getByRole('button', { name: 'Save' }).click();
  await expect(dialog).toBeHidden();
  return page.getByRole('listitem', { name, exact: true });
}
