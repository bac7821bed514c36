import { readFileSync, rmSync } from 'node:fs';
import {
  chooseFiles,
  dragAcross,
  expect,
  expectAccessible,
  importText,
  paste,
  scoreChart,
  test,
} from '../support/app';
import { fleetCsv } from '../support/fleet';
import { THREE_ALERTS } from '../support/episodes';
import { writeLargeJson } from '../support/large-file';

const check = (page) => page.getByRole('tabpanel', { name: 'Threshold check' });
const figures = (page) => page.getByRole('region', { name: 'Key figures' });
const importButton = (page) => page.getByRole('button', { name: 'Import', exact: true });

test('paste, chart, alerts, and all of it again after a reload', async ({ page }) => {
  await importText(page, THREE_ALERTS);
  await expect(scoreChart(page).locator('.recharts-line-curve').first()).toBeVisible();
  await expect(page.getByRole('img', { name: 'Alerts in view: Warning, Critical' })).toBeVisible();
  await expect(check(page)).toContainText('3 alerts in 4 episodes: 2 critical, 1 warning');
  await expect(
    check(page).getByRole('row', { name: /2 Disagreement \(CI\) too high 52.3% 45.0%/ }),
  ).toBeVisible();

  await page.getByLabel('Disagreement (CI) above').fill('60');
  await page.getByRole('checkbox', { name: 'Failed to measure (fault)' }).uncheck();
  await expect(check(page)).toContainText('1 alert in 4 episodes');
  await page.reload();
  await expect(scoreChart(page)).toBeVisible();
  await expect(page.getByLabel('Disagreement (CI) above')).toHaveValue('60');
  await page.getByRole('button', { name: 'Copy report' }).click();
  await expect(page.getByRole('button', { name: 'Copied' })).toBeVisible();
  expect(JSON.parse(await page.evaluate(() => navigator.clipboard.readText()))).toMatchObject({
    status: 'critical',
    thresholds: { ci: '60%', fault: false },
    alerts: [{ episode: 3, type: 'ci_exceeded', value: '91.6%', threshold: '60.0%' }],
  });
});

test('bad input names its place, stays in the field and stores nothing', async ({ page }) => {
  const text = 'ci_out,al_out\n1200,0\n70000,1\n';
  await page.goto('/#/episodes');
  await expect(page.getByText('No episodes yet')).toBeVisible();
  await paste(page, text);
  await expect(page.getByRole('alert')).toContainText(/line 3/i);
  await expect(page.getByLabel('Data', { exact: true })).toHaveValue(text);
  await expect(importButton(page)).toBeDisabled();
  await page.getByLabel('Skip bad rows').check();
  await expect(importButton(page)).toBeEnabled();
  await expectAccessible(page);
  await page.reload();
  await expect(page.getByText('No episodes yet')).toBeVisible();
});

test('a dropped file is zoomed, exported and read back', async ({ page }) => {
  const rows = Array.from({ length: 101 }, (_, index) => `${1000 + index * 100}`);
  await page.goto('/');
  const dataTransfer = await page.evaluateHandle(
    (text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], 'ramp.csv'));
      return transfer;
    },
    `ci_out\n${rows.join('\n')}`,
  );
  await page.getByRole('heading', { level: 1 }).dispatchEvent('drop', { dataTransfer });
  await importButton(page).click();
  await expect(page.getByRole('heading', { name: 'ramp' })).toBeVisible();

  await page.getByLabel('From', { exact: true }).fill('11');
  await page.getByLabel('to', { exact: true }).fill('20');
  await page.keyboard.press('Enter');
  await expect(figures(page)).toContainText('Episodes in view10');
  await page.getByRole('button', { name: 'Export' }).click();
  const downloading = page.waitForEvent('download');
  await page.getByRole('menuitem', { name: 'Visible range as CSV' }).click();
  const buffer = readFileSync(await (await downloading).path());
  await page.goBack();
  await expect(figures(page)).toContainText('Episodes in view91');

  await chooseFiles(page, { name: 'part.csv', mimeType: 'text/csv', buffer });
  await importButton(page).click();
  await expect(figures(page)).toContainText(/Episodes10.*Lowest3.1%Highest4.4%/);
});

test('a million episodes import, chart and zoom', async ({ page }) => {
  test.slow();
  const path = test.info().outputPath('million.json');
  writeLargeJson(path, 1e6, 500_000);
  await chooseFiles(page, path);
  await importButton(page).click({ timeout: 120_000 });
  await expect(figures(page)).toContainText('1,000,000');
  rmSync(path);

  const { x, y, width } = await scoreChart(page)
    .locator('.recharts-reference-area-rect')
    .first()
    .boundingBox();
  await page.mouse.move(x + width / 2, y);
  await expect(page.getByRole('tooltip')).toContainText(/Episode 500,000.*\(CI\)100.0%/);
  await dragAcross(page, scoreChart(page), 0.1, 0.3);
  await expect(figures(page)).toContainText(/Episodes in view2\d\d,\d{3}/);
  await page.getByRole('button', { name: 'Reset' }).click();
  await page.getByRole('tab', { name: 'Table' }).click();
  await page.getByRole('button', { name: 'Last page' }).click();
  await expect(page.getByRole('rowheader', { name: '1,000,000' })).toBeVisible();
});

test('a second tab sees an import at once', async ({ page, context }) => {
  const other = await context.newPage();
  await other.goto('/#/episodes');
  await expect(other.getByText('No episodes yet')).toBeVisible();
  await page.bringToFront();
  await importText(page, THREE_ALERTS);
  await expect(check(other)).toContainText('3 alerts');
});

test('a worker that dies is restarted, and the data reloaded', async ({ page }) => {
  await importText(page, THREE_ALERTS);
  await page.workers()[0].evaluate(() => void setTimeout(() => self.close()));
  await expect(page.getByText(/worker stopped and was restarted/)).toBeVisible();
  await expectAccessible(page);
  await page.getByLabel('Disagreement (CI) above').fill('60');
  await expect(check(page)).toContainText('2 alerts');
});

for (const width of [1440, 390]) {
  test(`every screen passes axe and fits ${width} pixels`, async ({ page }) => {
    test.slow();
    const inspect = async (landmark) => {
      await expect(landmark).toBeVisible();
      await expectAccessible(page);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(
        width,
      );
    };
    await page.setViewportSize({ width, height: 900 });
    for (const screen of ['episodes', 'rules', 'timeline', 'settings', '']) {
      await page.goto(`/#/${screen}`);
      await inspect(page.getByRole('heading', { level: 1, name: screen }));
    }
    await importText(page, fleetCsv());
    await inspect(page.getByRole('img', { name: 'Disagreement (CI) of the chosen series' }));
    await page.getByRole('table').getByRole('link', { name: 'support-agent' }).click();
    await inspect(page.getByRole('table', { name: 'Alerts' }));
    for (const [tab, table] of [
      ['Compare', 'Comparison'],
      ['Table', 'Episodes'],
    ]) {
      await page.getByRole('tab', { name: tab }).click();
      await inspect(page.getByRole('table', { name: table }));
    }
  });
}
