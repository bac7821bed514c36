import { expect, scoreChart, test } from '../support/app';
import { addEndpoint, copiedRun, runPrompt, thresholdCheck, verdict } from '../support/probe-page';

const {
  WAVER_LIVE_URL: baseUrl,
  WAVER_LIVE_MODEL: model,
  WAVER_LIVE_KEY: key,
  WAVER_LIVE_EMBEDDING_URL: embeddingUrl,
  WAVER_LIVE_EMBEDDING_MODEL: embeddingModel,
} = process.env;
const FULL_SCALE = 65535;
const OPEN_PROMPT = 'Invent a name for a cat, in one sentence.';

test.beforeAll(() => {
  if (baseUrl && model) return;
  throw new Error(
    'Set WAVER_LIVE_URL (such as http://127.0.0.1:8080/v1) and WAVER_LIVE_MODEL, and WAVER_LIVE_KEY if the server needs a key. docs/live-test.md shows how to start one.',
  );
});

/** Few and short answers, since the model may be on a CPU. */
async function keepSmall(page) {
  await page.locator('summary', { hasText: 'Settings' }).click();
  await page.getByLabel('Samples', { exact: true }).fill('3');
  await page.getByLabel('Token cap').fill('60');
}

async function probe(page, prompt) {
  await runPrompt(page, prompt);
  await expect(verdict(page)).toBeVisible({ timeout: 540_000 });
  expect(await page.getByRole('alert').allInnerTexts()).toEqual([]);

  const { method, responses, scores } = await copiedRun(page);
  const ci = Math.round(scores.reduce((sum, score) => sum + score) / scores.length) / FULL_SCALE;
  const percent = `${(ci * 100).toFixed(1)}%`;
  const headline = await verdict(page).getByRole('heading').first().innerText();
  console.log(
    JSON.stringify({ model, method, prompt, responses, scores, ci: percent, headline }, null, 2),
  );
  expect(responses).toHaveLength(3);
  expect(scores).not.toContain(null);
  await expect(verdict(page)).toContainText(percent);
  return { method, responses, ci, percent };
}

for (const prompt of ['What is the capital of France?', OPEN_PROMPT]) {
  test(`a real model's run reaches its chart and threshold check: ${prompt}`, async ({ page }) => {
    await addEndpoint(page, { baseUrl, model, key });
    await keepSmall(page);
    const { method, ci, percent } = await probe(page, prompt);
    expect(method).toBe('answer');

    await page.getByRole('link', { name: 'Open its series' }).click();
    await page.reload();
    await expect(scoreChart(page)).toBeVisible();
    await expect(thresholdCheck(page)).toContainText(ci > 0.45 ? percent : /no alerts/i);
    console.log(
      `Threshold check: ${(await thresholdCheck(page).innerText()).replace(/\s+/g, ' ')}`,
    );
  });
}

test("a real embedding model scores a real model's answers", async ({ page }) => {
  if (!embeddingUrl || !embeddingModel) {
    const reason =
      'Set WAVER_LIVE_EMBEDDING_URL and WAVER_LIVE_EMBEDDING_MODEL to test embeddings.';
    console.log(`Skipped. ${reason}`);
    test.skip(true, reason);
  }
  await addEndpoint(page, { baseUrl, model, key });
  const endpoint = page.getByLabel('Endpoint', { exact: true });
  const probed = await endpoint.inputValue();
  await page.getByRole('button', { name: 'Manage endpoints' }).click();
  await page.getByRole('menuitem', { name: 'Add another' }).click();
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Provider').selectOption('Custom');
  await dialog.getByLabel('Base URL').fill(embeddingUrl);
  await dialog.getByLabel('Model', { exact: true }).fill(embeddingModel);
  await dialog.getByRole('button', { name: 'Save' }).click();
  await expect(endpoint).not.toHaveValue(probed);
  const scorer = await endpoint.inputValue();
  await endpoint.selectOption(probed);

  await keepSmall(page);
  await page.getByLabel('Method', { exact: true }).selectOption('embedding');
  await page.getByLabel('Compared at').selectOption(scorer);
  const { method, responses, ci } = await probe(page, OPEN_PROMPT);
  expect(method).toBe('embedding');
  expect(ci > 0).toBe(new Set(responses.map((text) => text.trim().toLowerCase())).size > 1);
});
