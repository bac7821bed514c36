import { expect, expectAccessible, paste } from '../support/app';
import { endless } from '../support/model-server';
import { monitorRows, startMonitor } from '../support/monitor-page';
import { runPrompt, test, verdict } from '../support/probe-page';

const LOOP = 'and so it goes round, ';
const button = (scope, name) => scope.getByRole('button', { name, exact: true });
const answers = (page) => page.getByRole('list', { name: 'Answers' }).getByRole('listitem');
const drawnLength = (page) => page.evaluate(() => document.body.textContent.length);
const firstOfFiveRunsAway = (_, index) =>
  index % 5 === 0 ? { chunks: endless(LOOP.repeat(5000)) } : 'Paris';

async function copiedLength(page, scope) {
  await button(scope, 'Copy all').click();
  await expect(button(scope, 'Copied')).toBeVisible();
  return page.evaluate(async () => (await navigator.clipboard.readText()).length);
}

test('Cancel ends endless streams, of which only a page is drawn', async ({ page, connect }) => {
  let open = 0;
  await connect(() => {
    open++;
    const first = [LOOP.repeat(40_000)];
    return { chunks: endless(LOOP.repeat(20), { first, onEnd: () => open-- }), delayMs: 22 };
  });
  await runPrompt(page, 'Go on');
  await expect(answers(page).nth(2)).toContainText(/1–10,000 of [\d,]{7,} characters/);
  expect(await drawnLength(page)).toBeLessThan(40_000);
  await button(page, 'Cancel').click();
  await expect(page.getByText('Cancelled.')).toBeVisible();
  await expect.poll(() => open).toBe(0);

  await button(answers(page).first(), 'Show all').click();
  expect(await copiedLength(page, answers(page).first())).toBeGreaterThanOrEqual(880_000);
});

test('an answer is cut off at the limit, and a run and a monitor say so', async ({
  page,
  connect,
}) => {
  await connect(firstOfFiveRunsAway);
  await runPrompt(page, 'Capital of France?');
  await expect(verdict(page)).toContainText('The 4 usable answers');
  await expect(page).toHaveURL(/run=/);
  await page.reload();
  await expect(page.getByText('1 of 5 too long, and not scored.')).toBeVisible();
  await expect(page.getByText('Only the text up to the cut')).toBeHidden();

  const first = answers(page).first();
  await expect(page.getByText('limit of 2,000,000 characters')).toBeVisible();
  await expect(first).toContainText('Too long');
  await button(first, 'Show all').click();
  await button(first, 'Last page').click();
  await expect(first).toContainText('1,990,001–2,000,000 of 2,000,000 characters');
  expect(await copiedLength(page, first)).toBe(2_000_000);
  expect(await drawnLength(page)).toBeLessThan(20_000);
  await expectAccessible(page);

  await startMonitor(page, { everySeconds: 3600 });
  await expect(monitorRows(page)).toContainText('1 of 5 answers too long, and not scored.');
});

test('a suite marks the prompt whose answer ran away', async ({ page, connect }) => {
  await connect(firstOfFiveRunsAway);
  await page.getByRole('link', { name: 'Suites', exact: true }).click();
  await button(page, 'New suite').click();
  await page.getByLabel('Name', { exact: true }).fill('Capitals');
  await page.getByLabel('Prompt 1', { exact: true }).fill('France?');
  await button(page, 'Save').click();
  await button(page, 'Run suite').click();
  await expect(page.getByRole('table', { name: 'Prompts by models' })).toContainText(
    '1 of 5 too long',
  );
  await expect(page.getByText('1 of 5 answers too long, and not scored.')).toBeVisible();
});

test('the diff of long pasted answers opens where they differ', async ({ page }) => {
  await page.goto('/#/probe?tab=paste');
  for (const [index, city] of ['Paris', 'Lyon'].entries()) {
    await page.getByLabel(`Answer ${index + 1}`, { exact: true }).focus();
    await paste(page, `${LOOP.repeat(10_300)}to ${city} ${LOOP.repeat(1000)}`);
  }
  const diff = page.getByRole('group', { name: 'Word diff' });
  await expect(diff.locator('del')).toHaveText('Paris');
  await expect(diff.locator('ins')).toHaveText('Lyon');
  await diff.scrollIntoViewIfNeeded();
  await expect(diff.locator('del')).toBeInViewport();
  expect(await drawnLength(page)).toBeLessThan(40_000);
  await expectAccessible(page);
});
