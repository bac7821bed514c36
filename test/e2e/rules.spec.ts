import { readFileSync } from 'node:fs';
import { expect, expectAccessible, importText, test } from '../support/app';
import { THREE_ALERTS } from '../support/episodes';
import { addCi1tRules } from '../support/rules-page';

const condition = (page) => page.getByRole('textbox', { name: 'Condition' });
const button = (page, name) => page.getByRole('button', { name, exact: true });
const listed = (page, name) =>
  page.getByRole('navigation', { name: 'Rules' }).getByRole('link', { name });

test('write a rule from the keyboard, reload, save, and restore a version', async ({ page }) => {
  await addCi1tRules(page);
  await importText(page, THREE_ALERTS);
  await page.getByRole('link', { name: 'Rules', exact: true }).click();
  await expect(listed(page, /^Fault/)).toContainText('Critical');
  await button(page, 'New rule').click();
  await expect(page.getByLabel('Name', { exact: true })).toHaveValue('CI above 45%');
  await page.getByLabel('Name', { exact: true }).fill('Creeping');
  await condition(page).fill('');
  await page.keyboard.type('em');
  await page.getByRole('option', { name: /^ema/ }).click();
  await page.keyboard.type(' > 15');
  await expect(page.getByRole('button', { name: /15%/ })).toBeVisible();
  await expectAccessible(page);
  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  await expect(condition(page)).toHaveText('ema > 15%');
  await expect(page.getByLabel('Value', { exact: true })).toHaveValue('15');

  await page.reload();
  await condition(page).press('ControlOrMeta+Enter');
  await expect(listed(page, /^Creeping/)).toContainText('Firing');
  await page.getByLabel('Value', { exact: true }).fill('90');
  await button(page, 'Save').click();
  await expect(listed(page, /^Creeping/)).toContainText('Quiet');
  await button(page, 'Version 2').click();
  await expect(button(page, 'Restore version 1')).toBeVisible();
  await expectAccessible(page);
  await button(page, 'Restore version 1').click();
  await expect(condition(page)).toHaveText('ema > 15%');
  await page.getByText('More options').click();
  await expect(page.getByRole('textbox', { name: 'Critical when' })).toBeVisible();
  await expectAccessible(page);
});

test('a draft is shared between tabs, and so is its saving', async ({ page, context }) => {
  await page.goto('/#/rules');
  const other = await context.newPage();
  await other.goto('/#/rules');
  await condition(other).waitFor();
  await condition(page).fill('ci > 51%');
  await expect(condition(other)).toHaveText('ci > 51%');
  await button(other, 'Save').click();
  await expect(button(page, 'Version 2')).toBeVisible();
  await expect(listed(page, /Unsaved/)).toHaveCount(0);
  await expect(listed(page, /./)).toHaveCount(4);
});

test('export, delete, and import again', async ({ page }) => {
  await addCi1tRules(page);
  await button(page, 'Export').click();
  const saved = page.waitForEvent('download');
  await page.getByRole('menuitem', { name: 'All saved rules as a rules file' }).click();
  const file = await (await saved).path();
  await button(page, 'More for this rule').click();
  await page.getByRole('menuitem', { name: 'Delete…' }).click();
  await button(page, 'Delete').click();
  await expect(page.getByLabel('Name', { exact: true })).toHaveValue('High EMA');
  await page.reload();
  await expect(listed(page, /./)).toHaveCount(4);

  await button(page, 'Import rules').click();
  await page.getByLabel('Rules file').fill(readFileSync(file, 'utf8').replace('al >= 3', 'al >='));
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('Raised authority level');
  await expect(button(page, 'Import')).toBeDisabled();
  await page.getByLabel('File of rules').setInputFiles(file);
  await expect(button(page, 'Import 1 rule')).toBeEnabled();
  await expectAccessible(page);
  await button(page, 'Import 1 rule').click();
  await expect(page.getByLabel('Name', { exact: true })).toHaveValue('High CI');
  await expect(listed(page, /./)).toHaveCount(5);
});

test('a pattern and the help on a narrow screen', async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await page.goto('/#/rules');
  await button(page, 'Rules').click();
  await button(page, 'Pattern library').click();
  await expectAccessible(page);
  await page.getByRole('dialog').getByRole('button', { name: /avg\(/ }).first().click();
  await expect(condition(page)).toContainText('avg(');
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  await button(page, 'Help with the language').click();
  await expect(page.getByRole('rowheader', { name: 'zscore(value, window)' })).toBeVisible();
  await expectAccessible(page);
});
