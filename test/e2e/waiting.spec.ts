import { expect } from '../support/app';
import { band, runPrompt, test } from '../support/probe-page';

const answers = (page) => page.getByRole('list', { name: 'Answers' });

test('a server that hangs says so, until it answers', async ({ page, connect }) => {
  let resolve;
  const promise = new Promise((settle) => (resolve = settle));
  await connect(() => promise);
  await runPrompt(page, 'Capital of France?');
  await expect(answers(page)).toContainText(/No answer from the server for \d+ seconds/);
  resolve('Paris');
  await expect(band(page)).toHaveText('Stable');
  await expect(answers(page)).not.toContainText('No answer from');
});

test('a wait that an error names is shown, and can be cancelled', async ({ page, connect }) => {
  await connect(() => ({ status: 429, body: { error: 'Please retry after 45 seconds.' } }));
  await runPrompt(page, 'Capital of France?');
  await expect(answers(page)).toContainText('Waiting 45 seconds before retry 1 of 3.');
  await page.getByRole('button', { name: 'Cancel' }).click();
  await expect(answers(page)).not.toContainText('Waiting 45');
});

test("llama.cpp's preset offers both of its ports", async ({ page }) => {
  await page.goto('/#/probe');
  await page.getByRole('button', { name: 'Add an endpoint' }).click();
  await page.getByLabel('Provider').selectOption('llama.cpp');
  await expect(page.getByLabel('Base URL')).toHaveValue('http://localhost:9931/v1');
  await page.getByRole('button', { name: 'Use http://localhost:8080/v1' }).click();
  await expect(page.getByLabel('Base URL')).toHaveValue('http://localhost:8080/v1');
});
