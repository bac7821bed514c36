import { readFile } from 'node:fs/promises';
import { expect, expectAccessible, importText, test } from '../support/app';

const five = (answer) => Array(5).fill(answer);
const lines = (rows) => rows.map((row) => JSON.stringify(row)).join('\n');
const verdict = (page) => page.getByRole('region', { name: 'Verdict' });
const moved = (page) => page.getByRole('list', { name: 'Changed beyond noise' });

test('compares the recorded answers of two models, and reports on them', async ({ page }) => {
  const rows = [
    ['old', 'France?', 'Lyon', 'Paris'],
    ['old', 'Italy?', 'Rome', 'Rome'],
    ['old', 'Peru?', 'Lima', 'Lima'],
    ['new', 'Italy?', 'It is Rome.', 'Rome'],
    ['new', 'France?', 'Paris', 'Paris'],
  ].map(([model, prompt, answer, expected]) => ({
    ...{ model, prompt, expected },
    responses: five(answer),
  }));
  await importText(page, lines(rows));
  await page.getByRole('link', { name: 'See the comparison' }).click();
  await expect(verdict(page)).toContainText(/Better.*50% to 100%.*1 prompt that only old has/);
  await expect(moved(page).getByRole('listitem')).toHaveText([/France.*5×Lyon.*5×Paris/]);

  await page.getByRole('button', { name: 'Swap the two' }).press('Enter');
  await expect(verdict(page).getByRole('heading')).toHaveText('Worse');
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Copy as Markdown' }).click();
  await expect(page.getByRole('button', { name: 'Copied' })).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(/^## Worse.*France/s);
  const saving = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Download report' }).click();
  const html = await readFile(await (await saving).path(), 'utf8');

  await page.getByText('No difference found (1)').click();
  await page.getByRole('listitem').filter({ hasText: 'Italy?' }).getByRole('link').first().click();
  await expect(page.getByRole('tabpanel', { name: 'Result' })).toContainText('It is Rome.');
  await page.goBack();
  await expect(page.getByText('Italy?')).toBeVisible();

  const report = await page.context().newPage();
  await report.setViewportSize({ width: 390, height: 800 });
  await report.setContent(html);
  await expect(report.getByRole('heading', { level: 2 })).toHaveText('Worse');
  expect(await report.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  await expectAccessible(report);
});

test('compares two runs of one import, from a link of an earlier release', async ({ page }) => {
  const rows = ['Paris', 'Lyon'].flatMap((answer, day) =>
    Array.from({ length: 25 }, (_, index) => ({
      ...{ model: 'm', time: `2026-05-0${day + 1}T00:${10 + index}:00Z` },
      ...{ prompt: `Capital ${index + 1}?`, expected: 'Paris', responses: five(answer) },
    })),
  );
  await importText(page, lines(rows));
  await page.goto('/#/probe?tab=compare');
  for (const [index, side] of ['Before', 'After'].entries()) {
    await page.getByLabel(side, { exact: true }).selectOption({ index: 1 });
    await page.getByLabel(`Run ${side.toLowerCase()}`).selectOption({ index: 2 - index });
  }
  await expect(verdict(page)).toContainText(/Worse.*25 of 25 prompts/);
  await page.getByRole('button', { name: 'Next page' }).click();
  await page.reload();
  await expect(moved(page).getByRole('listitem')).toHaveCount(5);
});
