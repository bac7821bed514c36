import { readFileSync } from 'node:fs';
import { expect, expectAccessible, importText, scoreChart, test } from '../support/app';

test.use({ timezoneId: 'Europe/Paris' });

// Ten days of hourly episodes, during which Paris moves its clocks on. The last three are worse.
const START = Date.parse('2026-03-23T00:00Z');
const ROWS = Array.from(
  { length: 240 },
  (_, hour) => `${new Date(START + hour * 3_600_000).toISOString()},${hour < 168 ? 3000 : 50000}`,
);
const CSV = ['time,ci_out', ...ROWS].join('\n');

const from = (page) => page.getByLabel('From', { exact: true });
const to = (page) => page.getByLabel('to', { exact: true });
const figures = (page) => page.getByRole('region', { name: 'Key figures' });

async function enter(field, text) {
  await field.fill(text);
  await field.press('Enter');
}

test('a range is typed in local time, clipped, kept on the other axis and exported in UTC', async ({
  page,
}) => {
  await importText(page, CSV);
  await expect(from(page)).toHaveValue('2026-03-23 00:00:00');
  await page.getByRole('radio', { name: 'Local' }).check();
  await expect(from(page)).toHaveValue('2026-03-23 01:00:00');
  await expect(page.locator('.axis-row')).toContainText('Time (Europe/Paris)');

  await enter(from(page), '2026-03-29');
  await enter(to(page), '2026-03-29');
  await expect(figures(page)).toContainText('Episodes in view23');
  await expect(page).toHaveURL(new RegExp(`from=${Date.parse('2026-03-28T23:00Z')}&`));
  await scoreChart(page).hover({ force: true });
  await expect(page.locator('.chart-tooltip')).toContainText(/2026-03-29 \d\d:00:00 UTC\+2/);

  await enter(to(page), '2026-06-01');
  await expect(to(page)).toHaveValue('2026-04-02 01:00:00');
  await expect(from(page)).toHaveValue('2026-03-29 00:00:00');
  await expect(figures(page)).toContainText('Episodes in view97');
  await expectAccessible(page);

  await page.getByRole('radio', { name: 'Episode', exact: true }).check();
  await expect(from(page)).toHaveValue('144');
  await expect(figures(page)).toContainText('Episodes in view97');

  await page.getByRole('button', { name: 'Export' }).click();
  const saved = page.waitForEvent('download');
  await page.getByRole('menuitem', { name: /Visible range.*CSV/ }).click();
  const lines = readFileSync(await (await saved).path(), 'utf8')
    .trim()
    .split('\n');
  expect(lines).toHaveLength(98);
  expect(lines[1]).toContain('2026-03-28T23:00:00.000Z');
});

test('the zone and a comparison of dates survive a reload, and the timeline follows', async ({
  page,
}) => {
  await importText(page, CSV);
  await page.getByRole('link', { name: 'Settings' }).click();
  await page.getByRole('radio', { name: 'Local' }).check();
  await page.getByRole('link', { name: 'Episodes' }).click();
  await page.getByRole('tab', { name: 'Compare' }).click();
  const after = page.getByRole('group', { name: 'After' });
  await enter(after.getByLabel('From (Europe/Paris)'), '2026-03-30 02:00');
  await expect(page.getByRole('row', { name: /^Episodes 120 72/ })).toBeVisible();
  await page.reload();
  await expect(after.getByLabel('From (Europe/Paris)')).toHaveValue('2026-03-30 02:00:00');
  await expect(page.getByText('Degrading')).toBeVisible();
  await expectAccessible(page);
  await enter(after.getByLabel('From (Europe/Paris)'), '2026-05-01');
  await expect(after.getByRole('alert')).toContainText('holds no episodes');
  await expect(page.getByText('Degrading')).toBeHidden();

  await page.getByRole('link', { name: 'Firings' }).click();
  await page.getByLabel('Range', { exact: true }).selectOption('Last 7 days of data');
  await expect(from(page)).toHaveValue('2026-03-26 00:00:00');
  await expect(page.getByText('end of the data, 2026-04-02 01:00:00 UTC+2')).toBeVisible();
  await expect(page.getByRole('columnheader', { name: 'Began (Europe/Paris)' })).toBeVisible();
  const inbox = page.locator('.inbox');
  await expect(inbox).toContainText(/2026-03-30 \d\d:00 UTC\+2/);
  await page.getByRole('radio', { name: 'UTC' }).check();
  await expect(inbox).not.toContainText('UTC+2');
});
