import { expect, expectAccessible, test } from '../support/app';
import { startModelServer } from '../support/model-server';
import { addEndpoint, runPrompt, verdict } from '../support/probe-page';

const PROMPT = 'What is the capital of France?';

test('a model that is swapped cleanly has CI 0, drift 1 and then a confirmed ghost', async ({
  page,
}) => {
  let served = { chunks: ['Paris'], model: 'atlas-1' };
  const server = await startModelServer({ reply: () => served });
  const asBefore = page.getByRole('region', { name: 'As before?' });
  const runAgain = async (episode) => {
    await runPrompt(page, PROMPT);
    await expect(page.getByText(new RegExp(`· run\\s${episode}`))).toBeVisible();
  };

  await addEndpoint(page, server);
  await runAgain(1);
  await expect(asBefore).toContainText('Not set up');
  await page.getByRole('button', { name: 'Pin as baseline' }).click();
  await expect(asBefore).toContainText('Baseline');

  served = { chunks: ['Lyon'], model: 'atlas-2' };
  await runAgain(2);
  await expect(verdict(page)).toContainText(/(^|\D)0\.0%/);
  await expect(asBefore).toContainText(/Changed.*Shift of 100\.0%/);
  await expect(asBefore).toContainText(/by luck \(the p-value\) is 0\.\d%\.$/);
  await expect(page.getByText('The served model changed from atlas-1 to atlas-2.')).toBeVisible();
  await expect(page.getByText('Possibly wrong (ghost suspect).')).toBeVisible();
  await runAgain(3);
  await runAgain(4);
  await expect(page.getByText('Steadily wrong (ghost).')).toBeVisible();
  await expectAccessible(page);

  await page.getByRole('link', { name: 'Open its series' }).click();
  await expect(page.getByRole('img', { name: /^Model in view: Served model/ })).toBeVisible();
  await expect(
    page.getByRole('row', { name: /4 .*Steadily wrong \(ghost\) streak 3/ }),
  ).toBeVisible();
  await server.close();
});

test('answers that agree but miss the expected one are wrong, and a suspect', async ({ page }) => {
  const server = await startModelServer({ reply: () => 'It is Lyon.' });
  await addEndpoint(page, server);
  await page.getByLabel('Expected answer').fill('Paris');
  await runPrompt(page, PROMPT);
  await expect(page.getByRole('region', { name: 'Right?' })).toContainText(
    'Wrong0% right: 0 of 5 match “Paris”.',
  );
  await expect(page.getByText('Possibly wrong (ghost suspect).')).toBeVisible();
  await server.close();
});
