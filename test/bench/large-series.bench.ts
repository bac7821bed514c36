import { readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { fromRows } from '../../src/core/episodes/columns';
import { seededRandom } from '../../src/core/random';
import { DEFAULT_CHECK, summariseCheck } from '../../src/core/check/threshold-check';
import { expect, scoreChart, test } from '../support/app';
import { writeLargeJson } from '../support/large-file';
import { percentile, report, timeEach, timeToPaint, watchLongTasks } from '../support/measure';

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

/** Samples the resident memory of the browser's renderers, where the system shows it. */
async function watchMemory(browser) {
  const { processInfo } = await (
    await browser.newBrowserCDPSession()
  ).send('SystemInfo.getProcessInfo');
  const renderers = processInfo.filter(({ type }) => type === 'renderer');
  const megabytes = () =>
    renderers.reduce((sum, { id }) => {
      try {
        return (
          sum + Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, 'utf8'))[1]) / 1000
        );
      } catch {
        return sum;
      }
    }, 0);
  const before = megabytes();
  let peak = before;
  const timer = setInterval(() => (peak = Math.max(peak, megabytes())), 50);
  return () => {
    clearInterval(timer);
    return before > 0 ? peak - before : undefined;
  };
}

async function timeImport(page, browser, path) {
  await page.goto('/');
  await page.getByRole('button', { name: /Paste data/ }).click();
  const extraMemory = await watchMemory(browser);
  await page.getByLabel('Files to import').setInputFiles(path);
  const start = performance.now();
  const patiently = [undefined, { timeout: 600_000, polling: 20 }];
  await page.waitForFunction(
    () => !document.querySelector('.dialog [type=submit]').disabled,
    ...patiently,
  );
  await page.locator('.dialog [type=submit]').dispatchEvent('click');
  await page.waitForFunction(() => !document.querySelector('.dialog'), ...patiently);
  return { took: performance.now() - start, megabytes: extraMemory() };
}

async function timeZoom(page, rounds) {
  await expect(curve(page)).toBeVisible({ timeout: 60_000 });
  const zooms = [];
  for (let round = 0; round < rounds; round++) {
    await page.waitForTimeout(1000);
    const button = page.getByRole('button', { name: round % 2 ? 'Zoom out' : 'Zoom in' });
    zooms.push(await timeToPaint(button, scoreChart(page)));
  }
  return percentile(zooms, 0.5);
}

async function timeReopening(page) {
  const times = [];
  for (let round = 0; round < 3; round++) {
    await page.waitForTimeout(1000);
    await page.reload({ waitUntil: 'commit' });
    const painted = await page.waitForFunction(
      () => document.querySelector('.recharts-line-curve') && performance.now(),
      undefined,
      { timeout: 60_000 },
    );
    times.push(await painted.jsonValue());
  }
  return percentile(times, 0.5);
}

/** Medians of interleaved rounds, each in an empty profile: one parse alone varies twofold. */
async function compareImport(browser, baseURL, path) {
  const rounds = [];
  for (let round = 0; round < 5; round++) {
    const context = await browser.newContext({ baseURL });
    const bare = await timeBareParse(context, path);
    rounds.push({ bare, ...(await timeImport(await context.newPage(), browser, path)) });
    await context.close();
  }
  const all = (name) => rounds.map((round) => round[name]);
  const [took, bare] = [percentile(all('took'), 0.5), percentile(all('bare'), 0.5)];
  return { took, bare, megabytes: Math.max(...all('megabytes')) };
}

test('a million episodes in Chromium, and ten million', async ({ page, browser, baseURL }) => {
  const path = test.info().outputPath('episodes.json');
  writeLargeJson(path, 1e6);
  const { took, bare, megabytes } = await compareImport(browser, baseURL, path);
  report('Reading the file and JSON.parse', bare, 'ms');
  report('Import of JSON, read and saved', took, 'ms');
  report('  against that', took / bare, 'x', { atMost: 2.5 });
  if (!Number.isNaN(megabytes)) report('  extra memory, at most', megabytes, 'MB', { atMost: 200 });

  const longestTask = await watchLongTasks(page);
  await timeImport(page, browser, path);
  const zoom = await timeZoom(page, 10);
  report('Zoom, click to paint, median', zoom, 'ms', { atMost: 100 });
  report('Longest main-thread task', await longestTask(), 'ms', { atMost: 200 });
  const reopening = await timeReopening(page);
  report('Reopening, reload to chart, median', reopening, 'ms', { atMost: 1000 });

  writeLargeJson(path, 1e7);
  const large = await timeImport(page, browser, path);
  rmSync(path);
  report('Ten million against one: import', large.took / took, 'x', { atMost: 13 });
  report('  zoom', (await timeZoom(page, 4)) / zoom, 'x', { atMost: 13 });
  report('  reopening', (await timeReopening(page)) / reopening, 'x', { atMost: 13 });
});

test('the threshold check against building an object for every alert', async () => {
  const random = seededRandom(1);
  const score = () => Math.floor(random() ** 3 * 65536);
  const rows = Array.from({ length: 1e6 }, () => ({
    ci_out: score(),
    ci_ema_out: score(),
    al_out: Math.floor(random() ** 3 * 5),
    fault: false,
    ghost_confirmed: false,
  }));
  const episodes = fromRows(rows);
  const everyAlert = () => {
    const alerts = [];
    const add = (episode, type, value, threshold, critical) =>
      alerts.push({ episode, type, value, threshold, severity: critical ? 'critical' : 'warn' });
    rows.forEach((row, index) => {
      for (const field of ['ci_out', 'ci_ema_out']) {
        const share = row[field] / 65535;
        if (share > 0.45)
          add(index + 1, field, `${(share * 100).toFixed(1)}%`, '45.0%', share > 0.7);
      }
      if (row.al_out >= 3) add(index + 1, 'al', `AL${row.al_out}`, 'AL3', row.al_out >= 4);
      if (row.fault || row.ghost_confirmed) add(index + 1, 'flag', 'code 0', 'any', true);
    });
    return alerts;
  };
  expect(summariseCheck(episodes, DEFAULT_CHECK).total_alerts).toBe(everyAlert().length);
  const { check, baseline } = await timeEach({
    check: () => summariseCheck(episodes, DEFAULT_CHECK),
    baseline: everyAlert,
  });
  report('Threshold check, a million episodes', check, 'ms');
  report('  times as fast as the baseline', baseline / check, 'x', { atLeast: 10 });
});

test('a file over the size limit', async ({ page }) => {
  const path = test.info().outputPath('huge.json');
  writeFileSync(path, '[');
  truncateSync(path, 2.2e9);
  await page.goto('/');
  await page.getByRole('button', { name: /Paste data/ }).click();
  await page.getByLabel('Files to import').setInputFiles(path);
  const start = performance.now();
  await expect(page.getByRole('alert')).toContainText('2 GB');
  report('Refusing a file of 2.2 GB', performance.now() - start, 'ms', { atMost: 1000 });
  rmSync(path);
});
