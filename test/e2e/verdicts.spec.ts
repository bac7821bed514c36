import { expect, expectAccessible } from '../support/app';
import { runPrompt, test, verdict } from '../support/probe-page';
import { BLUE_SKY } from '../support/runs';

const answers = (page) => page.getByRole('list', { name: 'Answers' });

test('answers that only their meaning can compare are grey wherever they show', async ({
  page,
  connect,
}) => {
  await connect((_, index) => BLUE_SKY[index % 3]);
  await runPrompt(page, 'Why is the sky blue?');
  await expect(verdict(page)).toContainText(/Not assessed.*8 were not assessed/);
  await expect(verdict(page).getByRole('button', { name: 'Check meaning' })).toBeVisible();
  await expect(page.getByRole('region', { name: 'Pairs' })).toContainText('not assessed');
  await expect(
    page.getByText(/Wilson|^(Stable|Wavering|Unsteady|Erratic)( \(\w+\))?$/),
  ).toHaveCount(0);
  await expectAccessible(page);

  await page.getByRole('link', { name: 'Open its series' }).click();
  await expect(page.getByRole('list', { name: 'Share in each band' })).toContainText(
    'Not assessed 100%',
  );
  await expect(
    page.locator('.badge').getByText(/^(Stable|Wavering|Unsteady|Erratic)( \(\w+\))?$/),
  ).toHaveCount(0);
  await page.goto('/#/probe?tab=history');
  await expect(page.getByRole('list', { name: 'Past runs' })).toContainText(
    /80% of pairs not assessed Check meaning.*Not assessed/,
  );
});

test('a run that is no longer steady is no longer called a ghost', async ({ page, connect }) => {
  const later = ['Nice', 'Metz', 'Lille', 'Brest', 'Dijon'];
  await connect(
    (_, index) => later[index - 5] ?? (index % 2 ? 'Lyon' : 'The capital of France is Lyon.'),
  );
  await page.getByLabel('Expected answer').fill('Paris');
  await runPrompt(page, 'What is the capital of France?');
  const ghost = page.getByText('The answers agree, but');
  await expect(ghost).toBeVisible();

  await page.getByRole('button', { name: 'Score again' }).click();
  await page.getByRole('dialog').getByLabel('Method').selectOption('jaccard');
  await page
    .getByRole('dialog')
    .getByRole('button', { name: /^Score/ })
    .click();
  await expect(verdict(page)).toContainText('Scored again');
  await expect(ghost).toBeHidden();
  await page.getByRole('button', { name: 'Show the original' }).click();
  await expect(ghost).toBeVisible();

  await page.getByRole('button', { name: 'Sample 5 more' }).click();
  await expect(verdict(page)).toContainText(/The 10 answers conflict.*Collapse/);
  await expect(ghost).toBeHidden();
  await page.getByRole('tab', { name: 'History' }).click();
  await expect(page.getByRole('list', { name: 'Past runs' })).toContainText(
    /%Erratic \(Collapse\)$/,
  );
});

test('mostly empty answers are a fault, however right the rest', async ({ page, connect }) => {
  await connect((_, index) => (index < 2 ? 'Paris' : ''));
  await page.getByLabel('Expected answer').fill('Paris');
  await runPrompt(page, 'What is the capital of France?');
  await expect(verdict(page)).toContainText(/answers came back empty.*Failed to measure/);
  await expect(page.getByRole('region', { name: 'Right?' })).toContainText('Not assessed');
  await expect(page.getByText('Stable', { exact: true })).toHaveCount(0);
});

test('shows tool calls with the text beside them', async ({ page, connect }) => {
  const call = { name: 'lookup_order', arguments: { order_id: '<b>A-1042</b>' } };
  await connect((_, index) => ({ chunks: [`One moment (${index}).`], toolCalls: [call] }));
  await runPrompt(page, 'Where is my order?');
  await expect(verdict(page)).toContainText('The 5 answers make the same tool call');
  await expect(answers(page)).toContainText(
    /One moment \(\d\)\.Tool call lookup_order.*<b>A-1042<\/b>/,
  );
});
