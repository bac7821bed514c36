import { expect, expectAccessible, importText, test } from '../support/app';
import { seasonalMonth } from '../support/traffic';

const at = (minute) => new Date(Date.UTC(2026, 2, 1, 0, minute)).toISOString();
// Two dips of ten minutes, and a deeper blip every 37.
const valueAt = (minute) =>
  minute % 100 < 10 && minute >= 100 ? 20 : minute % 37 === 0 ? 3 : 50 + (minute % 7);
const SERIES = Array.from({ length: 300 }, (_, minute) => `${at(minute)},${valueAt(minute)}`);

test('a plain series is tuned on its incidents, starting from a rule about CI', async ({
  page,
}) => {
  await importText(page, ['timestamp,value', ...SERIES].join('\n'));
  await page.goto('/#/rules');
  const tuning = page.getByRole('region', { name: 'Tuning' });
  const dialog = page.getByRole('dialog');

  await tuning.getByRole('button', { name: 'Import incidents' }).click();
  const field = dialog.getByRole('textbox', { name: 'Incidents' });
  await field.fill(`start,end\n${at(100)},soon`);
  await dialog.getByRole('button', { name: 'Import', exact: true }).click();
  await expect(dialog.getByRole('alert')).toContainText('line 2');
  await field.fill(`start,end\n${at(100)},${at(109)}\n${at(900)},${at(910)}`);
  await dialog.getByRole('button', { name: 'Import', exact: true }).click();
  await expect(tuning.getByRole('status')).toContainText('outside the series: line 3');

  await tuning.getByRole('button', { name: 'Add incident' }).click();
  await dialog.getByLabel('Start').fill('201');
  await dialog.getByLabel('End').fill('210');
  await page.keyboard.press('Enter');

  await tuning.getByRole('tab', { name: 'Suggest' }).click();
  await tuning.getByRole('button', { name: 'Suggest rules' }).click();
  const best = tuning.getByRole('listitem', { name: 'Recommended' });
  await best.getByRole('button', { name: 'Apply' }).click();
  await expect(best).toContainText('Applied');
  await expect(tuning).toContainText('Unchecked');
  await expectAccessible(page);

  const incidents = tuning.getByRole('tab', { name: 'Incidents' });
  await incidents.click();
  await expect(tuning).toContainText('2 caught, 0 missed, 0 false');

  await tuning.getByRole('tab', { name: 'Heat map' }).click();
  const current = tuning.getByRole('gridcell', { selected: true });
  await expect(current).toHaveAccessibleName(/for 3 episodes: score 1.00/);
  await tuning.getByRole('grid').press('ArrowDown');
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await expect(current).toHaveAccessibleName(/for 1 episode: .* 2 caught, 0 missed, 9 false/);
  await tuning
    .getByRole('gridcell', { name: /for 12 episodes/ })
    .first()
    .click();
  await expect(current).toHaveAccessibleName(/for 12 episodes: score 0.00/);

  await page.setViewportSize({ width: 390, height: 844 });
  await expect
    .poll(async () => (await tuning.getByRole('grid').boundingBox()).width)
    .toBeGreaterThan(290);
  await incidents.click();
  const table = tuning.getByRole('group', { name: 'Incidents' });
  expect(await table.evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
  await expectAccessible(page);
  await tuning.getByRole('button', { name: /^Delete the incident from Episode 201/ }).click();
  await expect(tuning).toContainText('0 caught, 1 missed, 0 false');
});

test('a month with cycles gets a rule that catches all three incidents', async ({ page }) => {
  const { rows, incidents } = seasonalMonth(4);
  const iso = (time) => new Date(time).toISOString();
  const lines = rows.map(({ time, latency, quality }) => `${iso(time)},${latency},${quality}`);
  await importText(page, ['time,latency,quality', ...lines].join('\n'));
  await page.goto('/#/rules');
  const tuning = page.getByRole('region', { name: 'Tuning' });
  const dialog = page.getByRole('dialog');
  await tuning.getByRole('button', { name: 'Import incidents' }).click();
  const periods = incidents.map(({ from, to }) => `${iso(from)},${iso(to)}`);
  await dialog
    .getByRole('textbox', { name: 'Incidents' })
    .fill(['start,end', ...periods].join('\n'));
  await dialog.getByRole('button', { name: 'Import', exact: true }).click();

  await tuning.getByRole('tab', { name: 'Suggest' }).click();
  await tuning.getByRole('button', { name: 'Suggest rules' }).click();
  const first = tuning.getByRole('listitem', { name: 'Recommended' });
  await expect(first).toContainText(/usual\(latency, 1d\).* OR quality </, { timeout: 30_000 });
  await expect(tuning.getByRole('progressbar')).toBeHidden({ timeout: 30_000 });
  await expect(first).toContainText('Unchecked');
  await expectAccessible(page);

  // The starter rule that was open stays as it is.
  await first.getByRole('button', { name: 'As a new rule' }).click();
  await expect(page.getByRole('textbox', { name: 'Name' })).toHaveValue(
    /^latency above .* times usual or quality below/,
  );
  await page.getByRole('button', { name: 'Save', exact: true }).click();
  await expect(page.getByRole('link', { name: /^Answers changed/ })).toContainText(
    'answers_changed',
  );
  await tuning.getByRole('tab', { name: 'Incidents' }).click();
  await expect(tuning).toContainText('3 caught, 0 missed, 0 false');
});
