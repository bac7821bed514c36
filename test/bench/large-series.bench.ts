import { rmSync } from 'node:fs';
import { chooseFiles, expect, scoreChart, test } from '../support/app';
import { writeLargeJson } from '../support/large-file';
import { percentile, report, timeToPaint, watchLongTasks } from '../support/measure';

const curve = (page) => scoreChart(page).locator('.recharts-line-curve').first();

async function timeBareParse(context, path) {
  const page = await context.newPage();
  await page.setContent('<input type="file">');
  await page.locator('input').setInputFiles(path);
  const took = await page.locator('input').evaluate(async (input) => {
    const start = performance.now();
    JSON.parse(await input.files[0].text());
    return performance.now() - start;
  });
  await page.close();
  return took;
}

test('a million episodes in Chromium', async ({ page, context }) => {
  const path = test.info().outputPath('million.json');
  writeLargeJson(path, 1e6);
  const bare = await timeBareParse(context, path);
  const longestTask = await watchLongTasks(page);

  await chooseFiles(page, path);
  const start = performance.now();
  await page.waitForFunction(() => !document.querySelector('.dialog [type=submit]').disabled);
  await page.getByRole('button', { name: 'Import', exact: true }).dispatchEvent('click');
  await page.waitForFunction(() => !document.querySelector('.dialog'));
  const imported = performance.now() - start;
  rmSync(path);
  report('Import of JSON, read and saved', imported, 'ms');
  report('  against reading the file and JSON.parse', imported / bare, 'x');

  await expect(curve(page)).toBeVisible();
  const zooms = [];
  for (let round = 0; round < 20; round++) {
    const button = page.getByRole('button', { name: round % 2 ? 'Zoom out' : 'Zoom in' });
    zooms.push(await timeToPaint(button, scoreChart(page)));
    await page.waitForTimeout(300);
  }
  report('Zoom, click to paint, median', percentile(zooms, 0.5), 'ms');
  report('Longest main-thread task', await longestTask(), 'ms', { atMost: 200 });

  await page.reload({ waitUntil: 'commit' });
  const painted = await page.waitForFunction(
    () => document.querySelector('.recharts-line-curve') && performance.now(),
  );
  report('Reopening, reload to chart', await painted.jsonValue(), 'ms');
});
