import { readFile } from 'node:fs/promises';
import { parse } from 'yaml';
import { expect, expectAccessible, importText, test } from '../support/app';

test('the starter rules go to Prometheus with their tests', async ({ page }) => {
  await page.goto('./');
  await page.getByRole('button', { name: /Explore the sample/ }).click();
  await expect(page.getByText(/^This is the sample/)).toBeVisible();
  await page.getByRole('link', { name: 'Rules' }).click();
  await page.waitForURL(/rules.*series=/);
  await page.getByRole('button', { name: 'Export', exact: true }).click();
  await page.getByRole('menuitem', { name: 'All saved rules for Prometheus…' }).click();
  const dialog = page.getByRole('dialog', { name: 'Export to Prometheus' });
  // The sample's suite has run only once, so its series show no step.
  await expect(dialog).toContainText('1 of 4 rules exported, and 3 more for some series only');
  await dialog.getByLabel('Step', { exact: true }).fill('5m');
  await expect(dialog).toContainText('4 of 4 rules exported');
  await expectAccessible(page);

  const save = async (name) => {
    const saving = page.waitForEvent('download');
    await dialog.getByRole('group', { name }).getByRole('button', { name: 'Download' }).click();
    const file = await saving;
    return { name: file.suggestedFilename(), ...parse(await readFile(await file.path(), 'utf8')) };
  };
  const rules = await save('Alerting rules');
  const tests = await save('Unit tests');
  expect(rules.groups[0].rules.map(({ expr }) => expr)).toContain('waver_answers_changed != 0');
  expect(tests.rule_files).toEqual([rules.name]);
  expect(tests.tests.map(({ name }) => name)).toContain('Unsteady for a while');
});

test('a rule gets the step of each series that it covers, or the one that is typed', async ({
  page,
}) => {
  const rowsOf = (series, minutesAt) =>
    Array.from({ length: 60 }, (_, index) => {
      const time = new Date(Date.UTC(2026, 0, 1, 0, minutesAt(index))).toISOString();
      return `${series},${time},${index > 30 && index < 50 ? 0.9 : 0.05}`;
    });
  const rows = [
    ...rowsOf('nightly', (index) => index * 60),
    ...rowsOf('prod', (index) => index),
    ...rowsOf('by hand', (index) => index * index),
  ];
  await importText(page, ['series,time,ci', ...rows].join('\n'));
  await page.getByRole('link', { name: 'Rules' }).click();
  await page.getByRole('button', { name: 'Export', exact: true }).click();
  await page.getByRole('menuitem', { name: 'All saved rules for Prometheus…' }).click();
  const dialog = page.getByRole('dialog', { name: 'Export to Prometheus' });
  const outcomes = dialog.getByRole('listitem').filter({ hasText: 'Unsteady for a while' });
  await expect(outcomes).toHaveText([
    /no regular one in “by hand”.*Partly left out/,
    /Step 1m, from “prod”.*of “prod”, with 1 firing/,
    /Step 1h, from “nightly”.*of “nightly”, with 1 firing/,
  ]);

  await dialog.getByLabel('Step', { exact: true }).fill('ten');
  await expect(dialog.getByRole('alert')).toContainText('Give a time with its unit');
  await dialog.getByLabel('Step', { exact: true }).fill('10m');
  await expect(outcomes).toHaveText([/Step 10m, as given/]);
  await dialog.getByLabel('Only for series without a regular step').check();
  await expect(outcomes).toHaveText([/Step 1m/, /Step 10m, as given, for “by hand”/, /Step 1h/]);
  await expect(dialog.getByRole('button', { name: /^Download waver-tests-/ })).toHaveCount(3);
  await expectAccessible(page);
});
