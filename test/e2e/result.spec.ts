import { expect, expectAccessible } from '../support/app';
import { copiedRun, runPrompt, test, thresholdCheck, verdict } from '../support/probe-page';

const HANG = { chunks: ['Hm'], end: 'hang' };
const SKY = [
  'Air molecules scatter short wavelengths of sunlight far more strongly than long ones.',
  'Rayleigh scattering spreads that colour across the whole atmosphere, so we see it everywhere.',
];
const press = (scope, name) => scope.getByRole('button', { name, exact: true }).click();
const groups = (page) => page.getByRole('region', { name: 'Groups' });

test('groups the answers, and grows the run but not its episode', async ({ page, connect }) => {
  let hanging = false;
  await connect((_, index) => (hanging ? HANG : index === 0 ? 'Lyon' : 'Paris'));
  await runPrompt(page, 'Capital of France?');
  await expect(groups(page)).toContainText(/Paris, 4 of 5.*Lyon, 1 of 5.*38% to 96%/);

  await press(page, 'Sample 5 more');
  await expect(groups(page)).toContainText('Paris, 9 of 10');
  await expect(page.getByText('keeps the score of the first 5')).toBeVisible();
  await expectAccessible(page);

  hanging = true;
  await press(page, 'Sample 5 more');
  await expect(page.getByText('Sampling: 10 of 15 done')).toBeVisible();
  await press(page, 'Stop adding');
  await expect(groups(page)).toContainText('Paris, 9 of 10');
  await page.reload();
  await expect(verdict(page)).toContainText('20.0%');
  await page.getByRole('link', { name: 'Open its series' }).click();
  await expect(thresholdCheck(page)).toContainText('1 run');
  await expect(page.getByText('40.0%').first()).toBeVisible();
});

test('offers a judge where only wording was compared', async ({ page, connect }) => {
  let judgement = HANG;
  const server = await connect((_, index) => (index < 5 ? SKY[index % 2] : judgement));
  await runPrompt(page, 'Why is the sky blue?');
  await expect(verdict(page)).toContainText('Not assessed');
  await press(page, 'Score again');
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Method').selectOption('judge');
  await expect(dialog).toContainText('up to 1 request');
  await dialog.getByLabel('Compared at').selectOption({ index: 1 });
  await press(dialog, 'Score');
  await expect(dialog.getByRole('progressbar')).toBeVisible();
  await press(dialog, 'Cancel');

  judgement = 'Bananas';
  await press(dialog, 'Score');
  await expect(dialog.getByRole('alert')).toBeVisible();
  judgement = 'SAME';
  await press(dialog, 'Score');
  await expect(verdict(page)).toContainText(
    /The 5 answers agree.*Scored again.*Method: Judge, with/,
  );
  await expect(groups(page)).toContainText('5 of 5');

  await press(page, 'Score again');
  await dialog.getByLabel('Method').selectOption('length');
  await press(dialog, 'Score');
  await expect(verdict(page)).toContainText(
    /Scored again.*series keeps the first score.*Method: Length/,
  );
  expect(await copiedRun(page)).toMatchObject({ method: 'length' });
  await press(page, 'Show the original');
  await expect(verdict(page)).toContainText('Not assessed');
  expect(server.requests.filter(({ prompt }) => prompt === 'Why is the sky blue?')).toHaveLength(5);
});

test('scores pasted answers with no endpoint, and diffs a pair by keyboard', async ({ page }) => {
  await page.goto('/#/probe');
  await page.getByRole('link', { name: /Paste answers/ }).click();
  await page.getByLabel('What was expected').fill('It is safe.');
  await press(page, 'Split one paste');
  await page.getByLabel('All the answers').fill('It is safe.\nIt is not safe.\nIt is safe!');
  await press(page, 'Add');
  await expect(groups(page)).toContainText('2 of 3');
  await expect(page.getByRole('list', { name: 'Answers' }).getByRole('listitem')).toHaveText([
    /Right.*Group A/,
    /Wrong.*Group B/,
    /Right.*Group A/,
  ]);
  const added = page.getByRole('group', { name: 'Word diff' }).locator('ins');
  await expect(added).toHaveText('not');
  await page.getByRole('gridcell', { name: 'Answers 1 and 2' }).focus();
  await page.keyboard.press('ArrowRight');
  await page.keyboard.press('Enter');
  await expect(added).toHaveText('!');
  await expect(page.getByRole('grid').locator('[tabindex="0"]')).toBeFocused();
  await expectAccessible(page);

  await page.getByRole('tab', { name: 'History' }).click();
  await page.getByRole('tab', { name: 'Paste answers' }).click();
  await page.getByRole('textbox', { name: 'Answer 2' }).fill('It is safe.');
  await expect(verdict(page)).toContainText('The 3 answers agree');
});
