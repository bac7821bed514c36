import { expect, test } from '../support/app';
import { report, timeEach, watchLongTasks } from '../support/measure';
import { startModelServer } from '../support/model-server';
import { addEndpoint } from '../support/probe-page';

const PATIENTLY = { timeout: 600_000 };
const button = (page, name) => page.getByRole('button', { name, exact: true });

/** Runs a suite of `size` prompts on two columns, and returns the milliseconds of each action. */
async function timeGrid(page, size) {
  const prompts = Array.from({ length: size }, (_, index) => ({
    prompt: `Ticket ${index}: my invoice shows the wrong amount.`,
    expected: { team: 'billing' },
  }));
  await page.goto('/#/suites?tab=edit');
  await page.getByLabel('Name', { exact: true }).fill(`Suite of ${size}`);
  await page.getByLabel('Samples').fill('2');
  await page.getByLabel('File of prompts').setInputFiles({
    name: 'prompts.json',
    mimeType: 'application/json',
    buffer: Buffer.from(JSON.stringify(prompts)),
  });
  await expect(page.getByText(/^Added/)).toBeVisible();
  const editor = await timeEach({
    key: () => page.getByLabel('Prompt 1', { exact: true }).press('x'),
  });
  await button(page, 'Save').click();
  await page.getByRole('button', { name: /^Copy/ }).click();
  await button(page, 'Add the column').click();
  await expect(page.getByRole('dialog')).toBeHidden();
  await button(page, 'Run suite').click();
  const verdict = page.getByRole('group', { name: 'Verdict' });
  await expect(verdict).toBeVisible(PATIENTLY);

  const rows = page.locator('a.suite-cell');
  const open = async () => {
    await page.reload();
    await rows.first().waitFor(PATIENTLY);
  };
  const opening = await timeEach({ open }, 3);
  await expect(verdict).toBeVisible(PATIENTLY);
  const search = async () => {
    await page.getByRole('searchbox').fill('nowhere');
    await rows.first().waitFor({ state: 'hidden' });
    await page.getByRole('searchbox').fill('billing');
    await rows.first().waitFor();
  };
  return { ...editor, ...opening, ...(await timeEach({ search })) };
}

test('a suite of 1,000 prompts against one of 100', async ({ page }) => {
  const server = await startModelServer({
    reply: (_, index) => JSON.stringify({ team: index % 11 === 0 ? 'sales' : 'billing' }),
  });
  const longestTask = await watchLongTasks(page);
  await addEndpoint(page, { baseUrl: server.baseUrl });
  const small = await timeGrid(page, 100);
  const large = await timeGrid(page, 1000);
  await server.close();
  for (const [name, label, atMost] of [
    ['key', 'a key in the editor', 3],
    ['open', 'opening the grid', 10],
    ['search', 'two searches', 3],
  ]) {
    report(`${label}, 1,000 prompts`, large[name], 'ms');
    report(`${label}, against 100 prompts`, large[name] / small[name], 'times', { atMost });
  }
  report('longest task on the page', await longestTask(), 'ms');
});
