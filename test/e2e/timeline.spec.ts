import { dragAcross, expect, expectAccessible, importText, test } from '../support/app';
import { fleetCsv } from '../support/fleet';

test('the timeline zooms, and a click opens a firing’s evidence', async ({ page }) => {
  await importText(page, fleetCsv());
  await page.goto('/');
  await page.getByRole('button', { name: /Explore the sample/ }).click();
  await expect(page.getByRole('button', { name: 'Remove the sample' })).toBeVisible();
  await page.getByRole('link', { name: /^Timeline/ }).click();
  const lanes = page.getByRole('list', { name: 'Lanes' });
  await expect(lanes.getByRole('img').first()).toHaveAccessibleName(/Firing/);
  await page.getByLabel('Source').selectOption({ label: 'Replayed on Pasted data' });
  await page
    .getByRole('group', { name: 'Filters' })
    .getByLabel('Rule')
    .selectOption('Steadily wrong');
  const lane = lanes.getByRole('img', { name: /^Steadily wrong on .*Critical/ });
  await lane.scrollIntoViewIfNeeded();
  await dragAcross(page, lane, 0.6, 0.999);
  await expect(page).toHaveURL(/axis=time&from=\d+&to=\d+/);

  await lane.locator('.critical').click();
  const evidence = page.getByRole('complementary', { name: 'Evidence' });
  await expect(evidence).toContainText('a replayed firing sends nothing');
  await expect(evidence.getByRole('img', { name: /around the firing/ })).toBeVisible();
  await expectAccessible(page);
  await evidence.getByRole('link', { name: 'Open the series' }).click();
  await expect(page).toHaveURL(/episodes\?series=.+&from=\d+&to=\d+/);
});
