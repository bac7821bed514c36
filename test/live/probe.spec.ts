import { expect, test } from '../support/app';
import {
  addEndpoint,
  chart,
  copiedRun,
  runPrompt,
  thresholdCheck,
  verdict,
} from '../support/probe-page';

const { WAVER_LIVE_URL: baseUrl, WAVER_LIVE_MODEL: model, WAVER_LIVE_KEY: key } = process.env;
const FULL_SCALE = 65535;

test.beforeAll(() => {
  if (baseUrl && model) return;
  throw new Error(
    'Set WAVER_LIVE_URL (such as http://127.0.0.1:8080/v1) and WAVER_LIVE_MODEL, and WAVER_LIVE_KEY if the server needs a key. docs/probing.md shows how to start one.',
  );
});

for (const prompt of [
  'What is the capital of France?',
  'Invent a name for a cat, in one sentence.',
]) {
  test(`a real model's run reaches its chart and threshold check: ${prompt}`, async ({ page }) => {
    await addEndpoint(page, { baseUrl, model, key });
    await page.locator('summary', { hasText: 'Settings' }).click();
    await page.getByRole('button', { name: 'Classic' }).click();
    await runPrompt(page, prompt);
    await expect(verdict(page)).toBeVisible({ timeout: 540_000 });
    expect(await page.getByRole('alert').allInnerTexts()).toEqual([]);

    const { responses, scores } = await copiedRun(page);
    const ci = Math.round(scores.reduce((sum, score) => sum + score) / scores.length) / FULL_SCALE;
    const percent = `${(ci * 100).toFixed(1)}%`;
    const headline = await verdict(page).getByRole('heading').innerText();
    console.log(
      JSON.stringify({ model, prompt, responses, scores, ci: percent, headline }, null, 2),
    );
    expect(responses).toHaveLength(3);
    await expect(verdict(page)).toContainText(percent);

    await page.getByRole('link', { name: 'Open its series' }).click();
    await page.reload();
    await expect(chart(page)).toBeVisible();
    await expect(thresholdCheck(page)).toContainText(ci > 0.45 ? percent : /no alerts/i);
    console.log(
      `Threshold check: ${(await thresholdCheck(page).innerText()).replace(/\s+/g, ' ')}`,
    );
  });
}
