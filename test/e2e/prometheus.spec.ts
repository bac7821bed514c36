import { readFile } from 'node:fs/promises';
import { parse } from 'yaml';
import { expect, expectAccessible, test } from '../support/app';

test('the starter rules go to Prometheus with tests from the series on screen', async ({
  page,
}) => {
  await page.goto('./');
  await page.getByRole('button', { name: /Explore the sample/ }).click();
  await page.waitForURL(/episodes/);
  await page.getByRole('link', { name: 'Rules' }).click();
  await page.waitForURL(/rules.*series=/);
  await page.getByRole('button', { name: 'Export', exact: true }).click();
  await page.getByRole('menuitem', { name: 'All saved rules for Prometheus…' }).click();
  const dialog = page.getByRole('dialog', { name: 'Export to Prometheus' });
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
