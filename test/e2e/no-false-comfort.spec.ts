import { writeFileSync } from 'node:fs';
import { chooseFiles, expect, test } from '../support/app';

async function choose(page, info, name, text) {
  writeFileSync(info.outputPath(name), text);
  await chooseFiles(page, info.outputPath(name));
  return page.getByRole('dialog');
}

test('a missing quote in JSON leads to its line', async ({ page }, info) => {
  const episodes = ['ok', 'ok', 'slow', 'ok'].map((note) => ({ ci_out: 900, note }));
  const text = JSON.stringify({ episodes }, null, 2).replace('slow"', 'slow');
  const dialog = await choose(page, info, 'episodes.json', text);
  await expect(dialog).toContainText(/At line 13, episode 3, .* a quote is missing/);
  await dialog.getByRole('button', { name: 'Go to line' }).click();
  await expect(dialog.getByText('"note": "slow')).toBeVisible();
});

test('records beside a version are refused, and can be pointed at', async ({ page }, info) => {
  const runs = ['a', 'b'].map((said) => ({ question: 'Hi', said }));
  const dialog = await choose(page, info, 'runs.json', JSON.stringify({ version: 2, runs }));
  await expect(dialog).toContainText('a list of 2 records under "runs"');
  await expect(dialog.getByRole('list', { name: 'Record 1' })).toContainText('Hi');
});
