import { rmSync } from 'node:fs';
import { chooseFiles, expect, scoreChart, test } from '../support/app';
import { writeLargeJson } from '../support/large-file';
import { percentile, report } from '../support/measure';
import { addCi1tRules } from '../support/rules-page';

const MOVES = 100;

async function drag(page, name, condition, stepsDown) {
  await addCi1tRules(page);
  const path = test.info().outputPath('million.json');
  writeLargeJson(path, 1e6);
  await chooseFiles(page, path);
  await page.getByRole('button', { name: 'Import', exact: true }).click({ timeout: 120_000 });
  await expect(scoreChart(page)).toBeVisible();
  rmSync(path);
  await page.getByRole('link', { name: 'Rules', exact: true }).click();
  await page.getByRole('textbox', { name: 'Condition' }).fill(condition);
  await expect(page.getByRole('slider')).toHaveText(`↑ ${condition.split(' > ')[1]}`);
  await page.getByRole('slider').scrollIntoViewIfNeeded();
  const outcome = page.getByRole('region', { name: 'Outcome' });
  await expect(outcome).toContainText(/Firings[\d,]+/);
  // A move of less than one step changes no threshold, and nothing would be painted.
  const slider = page.getByRole('slider', { name: 'Threshold' });
  const before = await slider.boundingBox();
  await slider.press('ArrowUp');
  await expect(slider).not.toHaveText(`↑ ${condition.split(' > ')[1]}`);
  const { x, y, height } = await slider.boundingBox();
  const pixelsAStep = before.y - y;
  await page.waitForTimeout(2000);

  // From each pointer event to the frame after the new figures are in the page.
  await outcome.evaluate((element) => {
    window.delays = [];
    let movedAt;
    addEventListener('pointermove', (event) => (movedAt = event.timeStamp), true);
    const painted = () => window.delays.push(performance.now() - movedAt);
    new MutationObserver(() => {
      if (element.ariaBusy === 'false') requestAnimationFrame(() => setTimeout(painted));
    }).observe(element, { attributeFilter: ['aria-busy'] });
  });
  await page.mouse.move(x + 200, y + height / 2);
  await page.mouse.down();
  for (let move = 1; move <= MOVES; move++) {
    // Forty different thresholds in turn, more than the worker remembers.
    await page.mouse.move(x + 200, y + height / 2 + (stepsDown - (move % 40)) * pixelsAStep);
    await page.waitForFunction((count) => window.delays.length >= count, move, {
      polling: 50,
      timeout: 30_000,
    });
  }
  const delays = await page.evaluate(() => window.delays);
  report(`${name} to painted result, median`, percentile(delays, 0.5), 'ms');
  report('  95th percentile', percentile(delays, 0.95), 'ms', { atMost: 100 });
}

test('dragging a threshold over a million episodes', ({ page }) =>
  drag(page, 'Drag', 'ci > 45%', 30));

test('dragging a departure from the usual level over a million episodes', ({ page }) =>
  drag(page, 'Drag with usual', 'abs(ci - usual(ci, 288)) > 20%', 20));
