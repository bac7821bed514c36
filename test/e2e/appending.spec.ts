import { chooseFiles, expect, expectAccessible, test } from '../support/app';
import { dayCsv } from '../support/appending';

const asFiles = (texts) =>
  Object.entries(texts).map(([name, text]) => ({
    name,
    mimeType: 'text/csv',
    buffer: Buffer.from(text),
  }));
const button = (page, name) => page.getByRole('button', { name, exact: true });
const destinations = (page) => page.getByRole('list', { name: 'Where each series goes' });
const header = (page) => page.getByRole('main').locator('header').first();

async function choose(page, item) {
  await page.getByRole('button', { name: /^More for this/ }).click();
  await page.getByRole('menuitem', { name: item }).click();
}

async function confirm(page, action) {
  await button(page.getByRole('dialog'), action).click();
  await expect(page.getByRole('dialog')).toBeHidden();
}

test('days join, a rename holds, another model is announced, and the append is undone', async ({
  page,
}) => {
  await chooseFiles(
    page,
    asFiles({
      'tuesday.csv': dayCsv(3, [3000, 3100], 'gpt'),
      'monday.csv': dayCsv(2, [2000, 2100], 'gpt'),
    }),
  );
  await expect(destinations(page)).toContainText('monday.csv and tuesday.csv');
  await expect(destinations(page)).toContainText('Becomes the new series “gpt”.');
  await confirm(page, 'Import');
  await choose(page, 'Rename…');
  await page.getByRole('dialog').getByLabel('Name').fill('Production');
  await confirm(page, 'Rename');
  await page.reload();

  await choose(page, 'Append episodes…');
  const wednesday = `${dayCsv(4, [4000], 'gpt')}\n,4100,gpt\n2026-03-04,9000,claude`;
  await page.getByLabel('Files to import').setInputFiles(asFiles({ 'wednesday.csv': wednesday }));
  await expect(destinations(page)).toContainText('Appended to “Production”, after its 4 episodes.');
  await expect(destinations(page)).toContainText('1 episode has no time.');
  await page.getByLabel('claude Goes to').selectOption('Append to “Production”');
  await expect(destinations(page)).toContainText('Episodes of “claude” would join “Production”');
  await expectAccessible(page);
  await page.getByLabel('claude Goes to').selectOption('A new series');
  await expect(destinations(page)).toContainText('Becomes the new series “claude”.');
  await confirm(page, 'Import');
  await expect(header(page)).toContainText('Appended 3 episodes from wednesday.csv to 2 series.');

  await page
    .getByRole('region', { name: 'Fleet' })
    .getByRole('link', { name: 'Production' })
    .click();
  await expect(header(page)).toContainText('6 episodes · last at 2026-03-04');
  await page.reload();
  await choose(page, 'Undo last append…');
  await expect(page.getByRole('dialog')).toContainText('“claude” was made by it, and is deleted.');
  await expectAccessible(page);
  await confirm(page, 'Undo append');
  await expect(header(page)).toContainText('4 episodes · last at 2026-03-03');
  await expect(page.getByRole('link', { name: /claude/ })).toHaveCount(0);
});

test('logged answers of two days make a series a model, and their grid offers the undo', async ({
  page,
}) => {
  const day = (date, city) =>
    ['time,model,prompt,answer']
      .concat(
        ['gpt', 'gpt', 'claude', 'claude'].flatMap((model) => [
          `2026-03-0${date},${model},Capital?,${city}`,
          `2026-03-0${date},${model},Sum?,four`,
        ]),
      )
      .join('\n');
  await chooseFiles(page, asFiles({ 'b.csv': day(2, 'Paris'), 'a.csv': day(1, 'Paris') }));
  await expect(button(page, 'Makes 2 new series')).toBeInViewport();
  await confirm(page, 'Import');
  await expect(page.getByRole('heading', { name: 'gpt and claude' })).toBeVisible();

  await page.getByRole('main').getByRole('link', { name: 'Episodes' }).click();
  await choose(page, 'Append episodes…');
  const third = `${day(3, 'Lyon')}\n,gpt,Other?,a\n,gpt,Other?,a`;
  await page.getByLabel('Files to import').setInputFiles(asFiles({ 'c.csv': third }));
  await expect(button(page, 'Adds to 2 series')).toBeInViewport();
  await page.getByRole('button', { name: /^\d warnings?$/ }).click();
  await expect(page.getByText('1 episode has no time.')).toBeInViewport();
  await confirm(page, 'Import');
  await expect(page.getByRole('main')).toContainText('Lyon');
  await button(page, 'Undo…').click();
  await confirm(page, 'Undo append');
  await expect(page.getByRole('main')).toContainText('Paris');
  await expect(page.getByRole('main')).not.toContainText('Lyon');
});

test('a series without its time axis gets it back, and a merge is noted and undone', async ({
  page,
}) => {
  await chooseFiles(page, asFiles({ 'log.csv': `${dayCsv(2, [2000, 2100])}\n,2200` }));
  await page.getByLabel('Episodes without a time').selectOption('leave');
  await expect(destinations(page)).toContainText('“log” will have no time axis.');
  await confirm(page, 'Import');
  await expect(header(page)).toContainText('1 of its 3 episodes has no time.');
  await button(page, 'Restore time axis…').click();
  await confirm(page, 'Restore');
  await expect(header(page)).toContainText('3 episodes · last at 2026-03-02');

  await button(page, 'Add data').click();
  await page
    .getByLabel('Files to import')
    .setInputFiles(asFiles({ 'log (1).csv': dayCsv(2, [2000]) }));
  await button(page, 'Append there').click();
  await expect(destinations(page)).toContainText('Merged by time with the 3 episodes of “log”');
  await expect(destinations(page)).toContainText('1 episode repeats one that “log” already has.');
  await confirm(page, 'Import');
  await expect(header(page)).toContainText('4 episodes');
  await button(page, 'Undo…').click();
  await confirm(page, 'Undo append');
  await expect(header(page)).toContainText('3 episodes');
});
