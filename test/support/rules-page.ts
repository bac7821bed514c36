import { expect } from './app';

/** Puts CI-1T's five rules in the place of a new workspace's four, and stays on the Rules screen. */
export async function addCi1tRules(page) {
  const button = (name) => page.getByRole('button', { name, exact: true });
  const listed = page.getByRole('navigation', { name: 'Rules' }).getByRole('link', { name: /./ });
  await page.goto('/#/rules');
  await button('Pattern library').click();
  await button('Add 5 rules').click();
  await expect(button('Among your rules')).toHaveCount(2);
  await page.keyboard.press('Escape');
  for (let left = 8; left >= 5; left--) {
    await button('More for this rule').click();
    await page.getByRole('menuitem', { name: 'Delete…' }).click();
    await button('Delete').click();
    await expect(listed).toHaveCount(left);
  }
  await expect(page.getByLabel('Name', { exact: true })).toHaveValue('High CI');
}
