import { expect, expectAccessible, importText, test } from '../support/app';
import { ticketLog } from '../support/recorded-tickets';

test('a log of answers becomes a grid of runs, and then a suite', async ({ page }) => {
  await importText(page, ticketLog());
  const grid = page.getByRole('table', { name: 'Prompts by models' });
  await expect(grid.getByRole('columnheader')).toHaveText([/Prompt/, 'large', 'small']);
  await expect(page.getByText('Worse', { exact: true }).first()).toBeVisible();
  await page.getByText('Changed 3').click();
  await expect(grid.getByRole('rowheader')).toHaveCount(1 + 3);
  await page.getByRole('searchbox').fill('refund');
  await expect(grid.getByRole('rowheader')).toHaveCount(1 + 1);
  await page.getByRole('searchbox').clear();
  await page.getByText('All 6').click();

  await page.getByLabel('Run', { exact: true }).selectOption('1');
  await expect(page.getByText('Wrong 0')).toBeVisible();
  await grid.getByRole('link', { name: /low/ }).press('Enter');
  const cell = page.getByRole('region', { name: 'The open cell' });
  await cell.getByRole('button', { name: 'Ignore urgency' }).click();
  await expect(cell.getByRole('region', { name: 'Verdict' })).toContainText('Stable');
  await expectAccessible(page);
  await page.reload();
  await expect(cell).toContainText('The export button');

  await page.getByRole('link', { name: 'Series of small' }).click();
  await expect(page.getByRole('img', { name: /^Disagreement \(CI\) of each row/ })).toBeVisible();
  await expectAccessible(page);
  await page.getByRole('link', { name: 'Open the grid' }).click();
  await page.getByRole('button', { name: 'Make a suite of these prompts' }).click();
  await expect(page.getByText('6 prompts · 5 samples each')).toBeVisible();
});
