import { memoryBackend } from '../../src/io/storage/memory-backend';
import { singleTab } from '../../src/io/storage/tabs';
import { ImportCalls } from '../../src/workspace/series/import/import-calls';
import { RuleCalls } from '../../src/workspace/rules';
import { InboxCalls } from '../../src/workspace/timeline/inbox-calls';
import { TimelineCalls } from '../../src/workspace/timeline/timeline-calls';
import { WatchCalls } from '../../src/workspace/alerts/watch-calls';
import { openWorkspace } from '../../src/workspace/workspace';
import { chooseFiles, expect, test } from '../support/app';
import { percentile, report, timeEach, timeToPaint } from '../support/measure';
import { watchedSeries } from '../support/watched-series';
import { addCi1tRules } from '../support/rules-page';

const FIRINGS = 100_000;
const SERIES = 4;

/** One breach in every five episodes, of either severity. */
const ciAt = (index) => (index % 5 === 1 ? (index % 35 === 1 ? 0.8 : 0.5) : 0.1);

test('zooming a timeline of 100,000 replayed firings', async ({ page }) => {
  await addCi1tRules(page);
  const rows = Array.from({ length: FIRINGS * 5 }, (_, at) => {
    const index = Math.floor(at / SERIES);
    const time = new Date(Date.UTC(2026, 0, 1, 0, index)).toISOString();
    return `model-${at % SERIES},${time},${Math.round(ciAt(index) * 65535)},100,0`;
  });
  const buffer = Buffer.from(`series,time,ci_out,ci_ema_out,al_out\n${rows.join('\n')}`);
  await chooseFiles(page, { name: 'many.csv', mimeType: 'text/csv', buffer });
  await page.getByRole('button', { name: 'Import', exact: true }).click({ timeout: 120_000 });
  await page.waitForURL(/episodes/);
  await page.getByRole('link', { name: /^Timeline/ }).click();
  await page.getByRole('link', { name: /Replay the rules/ }).click();
  await expect(page.getByText('100,000 firings in view')).toBeVisible({ timeout: 60_000 });
  await page.waitForTimeout(3000);

  // The axis is drawn from the worker's answer, together with the lanes.
  const frame = page.getByRole('group', { name: /^Charts/ });
  const delays = [];
  for (const name of ['Zoom in', 'Zoom out', 'Zoom in', 'Zoom out']) {
    for (let step = 0; step < 10; step++)
      delays.push(await timeToPaint(page.getByRole('button', { name }), frame));
  }
  report('Timeline zoom to paint, 100,000 firings, median', percentile(delays, 0.5), 'ms');
  report('  95th percentile', percentile(delays, 0.95), 'ms', { atMost: 100 });
});

test('the worker’s part, over 100,000 stored live firings', async () => {
  const workspace = await openWorkspace(memoryBackend(), singleTab());
  const api = {
    imports: new ImportCalls(workspace),
    inbox: new InboxCalls(workspace),
    timeline: new TimelineCalls(workspace),
    watch: new WatchCalls(workspace),
    rules: new RuleCalls(workspace),
  };
  const { append } = await watchedSeries(api);
  await append(Array.from({ length: FIRINGS * 5 }, (_, index) => ciAt(index)));
  const page = { offset: 0, size: 12 };
  const view = (to) =>
    api.timeline.view(
      {},
      { axis: 'episode', range: { from: 1, to }, bins: 1000 },
      { lanes: page, firings: page },
    );
  expect(await workspace.store.history.count('firings', 'series')).toBe(FIRINGS);

  const start = performance.now();
  expect((await view(FIRINGS * 5)).firings.total).toBe(FIRINGS);
  const indexing = performance.now() - start;
  report('Indexing 100,000 live firings', indexing, 'ms');
  const afterQuietEpisode = (ask) => async () => {
    await append([0.1]);
    await ask();
  };
  const { lanes, inbox } = await timeEach({
    lanes: afterQuietEpisode(() => view(FIRINGS * 5)),
    inbox: afterQuietEpisode(() => api.inbox.count()),
  });
  report('A quiet episode and a new view', lanes, 'ms');
  report('  against indexing', lanes / indexing, 'x', { atMost: 0.25 });
  report('A quiet episode and the inbox’s count', inbox, 'ms');
  const { all, tenth } = await timeEach({
    all: () => view(FIRINGS * 5),
    tenth: () => view(FIRINGS / 2),
  });
  report('A view of them all', all, 'ms', { atMost: 100 });
  report('A view of a tenth', tenth, 'ms', { atMost: 100 });
});
