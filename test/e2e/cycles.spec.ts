import { expect, importText, test } from '../support/app';

/** Ten days of hourly latency that peaks at noon, with one night that is high but under the peak. */
function tenDays() {
  const rows = Array.from({ length: 240 }, (_, hour) => {
    const usual = 500 - 300 * Math.cos((hour / 12) * Math.PI) + ((hour * 37) % 23);
    const time = new Date(Date.UTC(2026, 2, 1, hour)).toISOString();
    return `${time},${Math.round(usual + (hour >= 167 && hour < 172 ? 300 : 0))}`;
  });
  return `time,latency\n${rows.join('\n')}`;
}

test('a pattern takes the metric at hand, and says when history is too short', async ({ page }) => {
  const choose = async (name) => {
    await page.getByRole('button', { name: 'Pattern library' }).click();
    await page.getByRole('dialog').getByRole('button', { name }).click();
  };
  await importText(page, tenDays());
  await page.getByRole('link', { name: 'Rules', exact: true }).click();
  await choose(/^High for this time of day/);
  await expect(page.getByRole('textbox', { name: 'Condition' })).toHaveText(
    'latency / usual(latency, 1d) > 1.5',
  );
  await expect(
    page
      .getByRole('row', { name: /^Firings/ })
      .getByRole('cell')
      .last(),
  ).toHaveText('1');

  await choose(/^High for this time of the week/);
  await expect(page.getByText('needs 14 days of history, and has 9 days so far')).toBeVisible();
  await page.getByRole('button', { name: 'Save', exact: true }).click();
  await expect(page.getByRole('link', { name: /^High for the time of week/ })).toContainText(
    'Not enough history',
  );
});

test('a ratio to a usual level of 0 says why it never fires', async ({ page }) => {
  await importText(page, tenDays().replace(/,\d+$/gm, ',0').replace('latency', 'errors'));
  await page.getByRole('link', { name: 'Rules', exact: true }).click();
  await page.getByRole('button', { name: 'Pattern library' }).click();
  await page
    .getByRole('dialog')
    .getByRole('button', { name: /^High for this time of day/ })
    .click();
  await expect(page.getByRole('region', { name: 'Outcome' })).toContainText(
    'usual(errors, 1d) is 0, so the ratio is unknown.',
  );
});
