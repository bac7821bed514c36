import { chooseFiles, expect, test } from '../support/app';
import { startModelServer } from '../support/model-server';
import { addEndpoint, band, runPrompt } from '../support/probe-page';

const markup = (word) => `<img src=x data-markup><b data-markup>${word}`;

async function expectText(page, text) {
  await expect(page.getByRole('main')).toContainText(text);
  await expect(page.locator('[data-markup]')).toHaveCount(0);
}

test('markup in the names of a series and a rule stays text', async ({ page }) => {
  const [series, rule] = [markup('series'), markup('rule')];
  const buffer = Buffer.from('ci_out\n1000\n60000\n60000\n');
  await chooseFiles(page, { name: `${series}.csv`, mimeType: 'text/csv', buffer });
  await page.getByRole('button', { name: 'Import', exact: true }).click();
  await expect(page.getByRole('dialog')).toBeHidden();
  await expectText(page, series);

  await page.getByRole('link', { name: 'Rules', exact: true }).click();
  await page.getByLabel('Name', { exact: true }).fill(rule);
  await page.getByRole('textbox', { name: 'Condition' }).fill('ci > 50%');
  await page.getByRole('button', { name: 'Save', exact: true }).click();
  await expect(page.getByRole('button', { name: 'Version 2' })).toBeVisible();
  await expectText(page, rule);

  await page.goto('/#/timeline');
  await page.getByText('Replay the rules on imported data').click();
  await expectText(page, series);
  await expectText(page, rule);
});

test('markup in an answer stays text', async ({ page }) => {
  const answer = markup('answer');
  const server = await startModelServer({ reply: () => answer });
  await addEndpoint(page, { baseUrl: server.baseUrl });
  await runPrompt(page, 'Write some HTML');
  await expect(band(page)).toHaveText('Stable');
  await server.close();
  await expectText(page, answer);
  await page.reload();
  await expectText(page, answer);
});
