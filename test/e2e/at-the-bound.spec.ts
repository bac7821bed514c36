import { expect, importText, test } from '../support/app';

test('a jump from a flat history to exactly the bound fires, and Why says so', async ({ page }) => {
  const ci = [...Array(20).fill(0), 45, 0, 0, 5, 0];
  await importText(page, `ci\n${ci.join('%\n')}%`);
  await page.getByRole('link', { name: 'Rules', exact: true }).click();
  await page.getByRole('textbox', { name: 'Condition' }).fill('zscore(ci, 12) > 3 AND ci >= 45%');
  await expect(page.getByText('Jumps from a flat history run off the scale.')).toBeVisible();
  const chart = page.getByRole('img', { name: /^zscore\(ci, 12\) as a line/ });
  await chart.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await chart.boundingBox();
  await page.mouse.click(x + 57 + ((width - 120) * 20) / (ci.length - 1), y + height / 2);
  const why = page.getByRole('region', { name: 'Why' });
  await expect(why).toContainText('Episode 21');
  await expect(why).toContainText('off the scale: a jump from a flat history');
  await expect(why).toContainText(/ci >= 45%\s*true/);
});
