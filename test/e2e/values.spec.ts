import { expect, expectAccessible, importText, scoreChart, test } from '../support/app';
import { THREE_ALERTS } from '../support/episodes';

const minute = (index) => new Date(Date.UTC(2026, 2, 1, 17, index, 0, 416)).toISOString();
const range = (length) => Array.from({ length }, (_, index) => index);

const SPIKE = [
  'time,ci_out,latency_ms',
  ...range(17).map(
    (index) => `${minute(index)},${{ 8: '61237,1234.56789', 9: '34050,900' }[index] ?? '3000,800'}`,
  ),
].join('\n');
const EXACT = /17:08:00\.416.*61237.*1234\.56789/;

// The series `short` ends early, and `patchy` has no episodes in the middle.
const FLEET = [
  'time,model,ci_out',
  ...range(21).flatMap((index) => [
    `${minute(index)},whole,6554`,
    ...(index < 5 ? [`${minute(index)},short,13107`] : []),
    ...(Math.abs(index - 10) > 3 ? [`${minute(index)},patchy,19661`] : []),
  ]),
].join('\n');
const ONLY_WHOLE = [/whole10\.0%/, /shortno value/, /patchyno value/];

const frame = (page) => page.getByRole('group', { name: /^Charts/ });
const pinned = (page) => page.getByRole('status').filter({ hasText: /^Episode \d/ });
const panels = (page) => frame(page).locator('.line-panel');

/** Scrolls a panel into view, and finds the place at a share of its plot's width. */
async function placeOn(panel, share) {
  await panel.evaluate((element) => element.scrollIntoView({ block: 'center' }));
  const { y, height } = await panel.boundingBox();
  const { x, width } = await panel
    .locator('.recharts-reference-area-rect, .recharts-cartesian-grid')
    .first()
    .boundingBox();
  return [x + width * share, y + height / 2];
}

async function expectTooltip(page, patterns) {
  for (const pattern of patterns) await expect(page.getByRole('tooltip')).toContainText(pattern);
  await expect(page.getByRole('tooltip')).toBeInViewport({ ratio: 1 });
}

test('exact values are reached by mouse and keyboard, and filtered as shown', async ({ page }) => {
  await importText(page, SPIKE);
  await page.mouse.click(...(await placeOn(scoreChart(page), 0.5)));
  await expect(pinned(page)).toContainText(EXACT);
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Copy values' }).click();
  await expect(page.getByRole('button', { name: 'Copied' })).toBeVisible();
  expect(JSON.parse(await page.evaluate(() => navigator.clipboard.readText()))).toEqual({
    time: minute(8),
    ci_out: 61237,
    latency_ms: 1234.56789,
  });

  await page.getByRole('button', { name: 'Unpin the episode' }).click();
  for (const index of range(9)) {
    await frame(page).press('ArrowRight');
    await expect(pinned(page)).toContainText(`Episode ${index + 1}`);
  }
  await expect(pinned(page)).toContainText(EXACT);

  await page.getByRole('tab', { name: 'Table' }).click();
  const rows = page.getByRole('table', { name: 'Episodes' }).locator('tbody tr');
  await page.getByRole('tabpanel').getByLabel('Show').selectOption('Disagreement (CI) between…');
  await page.getByLabel('At least').pressSequentially('52');
  await expect(rows).toHaveText([/93\.4%/, /52\.0%/]);
  await page.getByLabel('Exact values').check();
  await expect(rows).toHaveText([EXACT, /52\.0% \(34050\)/]);
});

test('the overlay gives no value for a series that has none there', async ({ page }) => {
  await importText(page, FLEET);
  await page.mouse.move(...(await placeOn(panels(page), 0.1)));
  await expectTooltip(page, [/whole10\.0%/, /short20\.0%/, /patchy30\.0%/]);
  await page.mouse.move(...(await placeOn(panels(page), 0.5)));
  await expectTooltip(page, ONLY_WHOLE);
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 390, height: 800 }, hasTouch: true });

  test('a tap pins an episode clear of the bottom bar, and buttons step', async ({ page }) => {
    await importText(page, SPIKE);
    await page.touchscreen.tap(...(await placeOn(scoreChart(page), 9 / 16)));
    await expect(pinned(page)).toContainText('Episode 10');
    const { y, height } = await pinned(page).boundingBox();
    expect(y + height).toBeLessThanOrEqual((await page.locator('.side-bar').boundingBox()).y);
    await page.getByRole('button', { name: 'Previous episode' }).tap();
    await expect(pinned(page)).toContainText(EXACT);
  });

  test('a tap on the overlay leaves its tooltip', async ({ page }) => {
    await importText(page, FLEET);
    await page.touchscreen.tap(...(await placeOn(panels(page), 0.5)));
    await expectTooltip(page, ONLY_WHOLE);
    await page.getByText('Worst first').tap();
    await expect(page.getByRole('tooltip')).toBeHidden();
  });
});

test('every metric of a small file is charted, and the tooltip stays in view', async ({ page }) => {
  const metrics = range(15).map((index) => `metric_${index}`);
  const rows = ['east', 'west'].flatMap((series) =>
    range(3).map((row) => [series, ...metrics.map((_, index) => 100 * index + row), row / 2]),
  );
  await importText(page, [['series', ...metrics, 'correct'], ...rows].join('\n'));
  await expect(panels(page)).toHaveCount(16);
  await page.mouse.move(...(await placeOn(panels(page).last(), 0.5)));
  await expectTooltip(page, [/^metric_14east1,401 #2west1,401 #2$/]);

  await page.getByRole('table').getByRole('link', { name: 'west' }).click();
  await expect(panels(page).first()).toHaveAccessibleName('correct as a line');
  await expect(panels(page)).toHaveCount(16);
  await page.mouse.move(...(await placeOn(panels(page).last(), 0.5)));
  await expectTooltip(page, [/metric_141,401/]);
});

test('a threshold out of range saves no part of itself', async ({ page }) => {
  await importText(page, THREE_ALERTS);
  const field = page.getByLabel('Trend (EMA) above');
  await field.selectText();
  await field.pressSequentially('150');
  await expect(page.getByText('Enter a number from 0 to 100.')).toBeVisible();
  await page.getByLabel('Disagreement (CI) above').fill('60');
  await expect(page.getByRole('tabpanel')).toContainText('2 alerts');
  await page.reload();
  await expect(page.getByLabel('Disagreement (CI) above')).toHaveValue('60');
  await expect(field).toHaveValue('45');
});

test('the report is copied by a browser that allows a write only within the click', async ({
  page,
}) => {
  await page.addInitScript(() => {
    for (const name of ['write', 'writeText']) {
      const original = Clipboard.prototype[name];
      Clipboard.prototype[name] = function (data) {
        const isLate = window.isStrict && window.event?.type !== 'click';
        return isLate ? Promise.reject(new Error('Not allowed')) : original.call(this, data);
      };
    }
  });
  await importText(page, THREE_ALERTS);
  await page.evaluate(() => (window.isStrict = true));
  await page.getByRole('button', { name: 'Copy report' }).click();
  await expect(page.getByRole('button', { name: 'Copied' })).toBeVisible();
  expect(JSON.parse(await page.evaluate(() => navigator.clipboard.readText()))).toMatchObject({
    total_alerts: 3,
  });
});
