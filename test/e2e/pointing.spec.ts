import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { chooseFiles, expect, expectAccessible, test } from '../support/app';
import { CALLS, LANGFUSE_PAGE } from '../support/other-logs';

test('a Langfuse page is pointed at and imported, and the copied command reads the same', async ({
  page,
}, info) => {
  const file = info.outputPath("March's traces.json");
  writeFileSync(file, LANGFUSE_PAGE);
  await chooseFiles(page, file);
  const dialog = page.getByRole('dialog');
  await expect(dialog.getByText('JSON: one answer a row')).toBeVisible();
  await dialog.getByText('Point at the fields').click();
  await expect(dialog.getByRole('list', { name: 'Record 1' })).toContainText(CALLS[0].prompt);
  await expectAccessible(page);

  await dialog.getByRole('button', { name: 'Use these fields' }).click();
  await dialog.getByRole('button', { name: 'output.content: Use as' }).click();
  await page.getByRole('menuitem', { name: 'Answer', exact: true }).click();
  await expect(dialog.getByLabel('Answer', { exact: true })).toHaveValue('output.content');
  await expect(dialog.getByText('JSON: answers, by the chosen fields')).toBeVisible();
  await expectAccessible(page);

  await dialog.getByRole('button', { name: 'Copy command' }).click();
  await expect(dialog.getByRole('button', { name: 'Copied' })).toBeVisible();
  const command = await page.evaluate(() => navigator.clipboard.readText());
  const printed = execFileSync('sh', ['-c', `waver() { node "$WAVER" "$@"; }; ${command}`], {
    cwd: dirname(file),
    env: { ...process.env, WAVER: resolve('dist/cli/waver.js') },
    encoding: 'utf8',
  });
  const episodes = printed
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(episodes).toMatchObject([
    { series: 'small-1', ci_out: 0, failed: expect.closeTo(1 / 3) },
    { series: 'small-1', failed: 0 },
  ]);
  const rows = dialog.getByRole('table', { name: 'First rows' }).locator('tbody tr');
  await expect(rows).toContainText(
    episodes.map(({ ci_out }) => `${(ci_out / 655.35).toFixed(1)}%`),
  );

  await dialog.getByRole('button', { name: 'Import', exact: true }).click();
  await expect(dialog).toBeHidden();
  for (const { prompt } of CALLS.slice(0, 2))
    await expect(page.getByText(prompt).first()).toBeVisible();
});
