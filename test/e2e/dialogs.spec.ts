import { expect, expectAccessible, importText, paste, test } from '../support/app';
import { addWebhook } from '../support/channel-page';

const press = (page, name) =>
  page.getByRole('button', { name, exact: true }).first().click({ timeout: 30_000 });

/** Presses a button, and then an item of its menu if one is named. */
async function expectAccessibleDialog(page, button, item?) {
  await press(page, button);
  if (item) await page.getByRole('menuitem', { name: item }).click();
  await expect(page.getByRole('dialog')).toBeVisible();
  await expectAccessible(page);
  await page.keyboard.press('Escape');
  await expect(page.getByRole('dialog')).toBeHidden();
}

test('the dialogs and menus of a series and of a rule pass axe', async ({ page }) => {
  test.slow();
  await importText(page, 'ci_out\n1000\n50000\n900');
  await expectAccessibleDialog(page, 'Derive…');
  await expectAccessibleDialog(page, 'More for this series', 'Rename…');
  await expectAccessibleDialog(page, 'More for this series', 'Delete…');
  await press(page, 'Export');
  await expectAccessible(page);
  await page.keyboard.press('Escape');

  await page.goto('/#/rules');
  await expectAccessibleDialog(page, 'Add incident…');
  await expectAccessibleDialog(page, 'Import incidents…');
  await expectAccessibleDialog(page, 'More for this rule', 'Delete…');
  await press(page, 'More for this rule');
  await page.getByRole('menuitem', { name: 'Make a copy' }).click();
  await expectAccessibleDialog(page, 'Save');
});

test('the dialogs of Probe and Settings pass axe', async ({ page }) => {
  test.slow();
  await page.goto('/');
  await page.getByRole('button', { name: /Explore the sample/ }).click();
  await expect(page.getByText(/^This is the sample/)).toBeVisible();
  await page.goto('/#/probe?tab=suites');
  await page.getByRole('link', { name: /Support tickets/ }).click();
  await expectAccessibleDialog(page, 'Delete the suite');
  await page.goto('/#/probe');
  await page.getByRole('link', { name: 'Open the latest run' }).click();
  await expectAccessibleDialog(page, 'Score again');
  await page.goto('/#/probe?tab=paste');
  await expectAccessibleDialog(page, 'Split one paste');
  await addWebhook(page, new URL('unused', page.url()).href);
  await expectAccessibleDialog(page, 'Add a channel');
  await expectAccessibleDialog(page, 'Delete Webhook');
});

test('a large paste enters no text field, and is still read whole', async ({ page }) => {
  await page.goto('/');
  await page.getByRole('button', { name: /Paste data/ }).click();
  await page.getByLabel('Data', { exact: true }).focus();
  await paste(page, `ci_out\n${'12345\n'.repeat(50_000)}`);
  await expect(page.getByRole('dialog')).toContainText('50,000 episodes');
  await expect(page.getByLabel('Data', { exact: true })).toBeHidden();
  await press(page, 'Cancel');

  await page.goto('/#/probe?tab=paste');
  await press(page, 'Split one paste');
  const field = page.getByLabel('All the answers');
  await field.focus();
  await paste(page, `${'word '.repeat(200_000)}\nthe last`);
  await expect(page.getByRole('dialog')).toContainText('2 answers found');
  await expect(field).toHaveValue(/^\[1,000,009 characters[^]{500,600}$/);
  await paste(page, 'one more');
  await expect(page.getByRole('dialog')).toContainText('3 answers found');
  await page.keyboard.press('ControlOrMeta+A');
  await page.keyboard.press('ControlOrMeta+X');
  await expect(field).toHaveValue('');
  await page.keyboard.press('ControlOrMeta+V');
  await expect(page.getByRole('dialog')).toContainText('3 answers found');
  await page.keyboard.press('Backspace');
  await expect(field).toHaveValue('');
});
