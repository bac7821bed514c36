import { expect } from './app';

export const monitorRows = (page) =>
  page.getByRole('list', { name: 'Monitors' }).getByRole('listitem');

/** Monitors the prompt that is in the probe form, and ends on the Monitors tab. */
export async function startMonitor(page, { everySeconds, dailyCap = 100_000 }) {
  await page
    .getByRole('form', { name: 'Probe' })
    .getByRole('button', { name: 'Monitor this' })
    .click();
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Unit').selectOption('seconds');
  await dialog.getByLabel('Run every').fill(String(everySeconds));
  await dialog.getByLabel('Daily cap').fill(String(dailyCap));
  await dialog.getByRole('button', { name: 'Start monitoring' }).click();
  await expect(dialog).toBeHidden();
  await expect(monitorRows(page).first()).toBeVisible();
}

/** Starts a canary on the chosen endpoint, and has it run once a second. */
export async function startQuickCanary(page) {
  await page.getByRole('button', { name: 'Manage endpoints' }).click();
  await page.getByRole('menuitem', { name: 'Start a canary' }).click();
  await expect(monitorRows(page)).toContainText('Learning the usual noise', { timeout: 120_000 });
  await monitorRows(page).getByRole('button', { name: 'More actions' }).click();
  await page.getByRole('menuitem', { name: 'Edit' }).click();
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Unit').selectOption('seconds');
  await dialog.getByLabel('Run every').fill('1');
  await dialog.getByRole('button', { name: 'Save' }).click();
  await expect(dialog).toBeHidden();
}
