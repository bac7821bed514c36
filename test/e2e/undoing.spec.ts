import { chooseFiles, expect, expectAccessible, importText, test } from '../support/app';
import { dayCsv } from '../support/appending';

const button = (within, name) => within.getByRole('button', { name, exact: true });
const CIS = Array.from({ length: 24 }, (_, hour) => (hour % 6 < 3 ? 0.1 : 0.5 + hour / 100));

/** Leaves the page time to move its rows between the clicks, as a hand does. */
async function doubleClick(page, control) {
  await control.hover();
  for (const clickCount of [1, 2]) {
    await page.mouse.down({ clickCount });
    await page.mouse.up({ clickCount });
    await expect(button(page, 'Undo')).toBeVisible();
  }
}

test('incidents are deleted one at a time, come back, and keep their episodes', async ({
  page,
}) => {
  await importText(page, dayCsv(3, CIS));
  const episodes = page.url();
  await page.goto('/#/rules');
  const tuning = page.getByRole('region', { name: 'Tuning' });
  const dialog = page.getByRole('dialog');
  const starts = tuning.getByRole('rowheader');
  await button(tuning, 'Import incidents…').click();
  await dialog.getByRole('textbox', { name: 'Incidents' }).fill('start,end\n4,6\n10,12\n16,18');
  await button(dialog, 'Import').click();
  await expect(starts).toHaveCount(3);

  await doubleClick(page, button(tuning, 'Delete the incident from Episode 4'));
  await expect(starts).toHaveText(['Episode 10', 'Episode 16']);
  await expectAccessible(page);
  await button(tuning, 'Delete all…').click();
  await button(dialog, 'Delete').click();
  await expect(tuning).toContainText('Deleted 2 incidents.');
  await button(tuning, 'Undo').dblclick();
  await expect(starts).toHaveText(['Episode 10', 'Episode 16']);
  await button(tuning, 'Undo').click();
  await expect(starts).toHaveText(['Episode 4', 'Episode 10', 'Episode 16']);

  await page.goto(episodes);
  await page.getByRole('button', { name: /^More for this/ }).click();
  await page.getByRole('menuitem', { name: 'Append episodes…' }).click();
  const buffer = Buffer.from(dayCsv(2, CIS));
  await page
    .getByLabel('Files to import')
    .setInputFiles({ name: 'a.csv', mimeType: 'text/csv', buffer });
  await button(dialog, 'Import').click();
  await expect(dialog).toBeHidden();
  await page.goto('/#/rules');
  await expect(starts).toHaveText(['Episode 28', 'Episode 34', 'Episode 40']);
});

test('a double click removes one pasted answer, which can be put back', async ({ page }) => {
  await page.goto('/#/probe?tab=paste');
  await button(page, 'Add an answer').click();
  await button(page, 'Add an answer').click();
  const answer = (number) => page.getByLabel(`Answer ${number}`, { exact: true });
  for (const [at, text] of ['Lima', 'Cusco', 'Quito', 'Lima'].entries())
    await answer(at + 1).fill(text);
  await doubleClick(page, button(page, 'Remove number 1'));
  await expect(answer(1)).toHaveValue('Cusco');
  await button(page, 'Clear the answers').click();
  await button(page, 'Undo').click();
  await button(page, 'Undo').click();
  await expect(answer(1)).toHaveValue('Lima');
  await expect(answer(4)).toHaveValue('Lima');
});

test('so it is with the prompts, rewordings and messages of a suite', async ({ page }) => {
  await page.goto('/#/suites');
  await button(page, 'New suite').click();
  const field = (name) => page.getByLabel(name, { exact: true });
  const expectOneUndone = async (name, second) => {
    const [first, next] = [await field(name).inputValue(), await field(second).inputValue()];
    await doubleClick(page, button(page, `Remove ${name.toLowerCase()}`));
    await expect(field(name)).toHaveValue(next);
    await button(page, 'Undo').click();
    await expect(field(name)).toHaveValue(first);
  };
  await field('Prompt 1').fill('Peru?');
  for (const number of [1, 2]) {
    await button(page, 'Add a prompt').click();
    await field(`Prompt ${number + 1}`).fill(`Question ${number}`);
    await button(page, 'Add a rewording to row 1').click();
    await field(`Rewording ${number} of row 1`).fill(`Wording ${number}`);
  }
  await expectOneUndone('Prompt 1', 'Prompt 2');
  await expectOneUndone('Rewording 1 of row 1', 'Rewording 2 of row 1');

  await button(page, 'Conversation and tools of row 1').click();
  await page.locator('summary', { hasText: 'Conversation' }).click();
  for (const number of [2, 3]) {
    await button(page, 'Add a message').click();
    await field(`Message ${number}`).fill(`Turn ${number}`);
  }
  await expectOneUndone('Message 1', 'Message 2');
});

test('so it is with the files of an import', async ({ page }) => {
  const files = [2, 3, 4].map((day) => ({
    name: `${day}.csv`,
    mimeType: 'text/csv',
    buffer: Buffer.from(dayCsv(day, CIS)),
  }));
  await chooseFiles(page, files);
  const bins = page.getByRole('button', { name: /^Remove \d\.csv/ });
  await expect(page.getByRole('dialog')).toContainText('72 episodes');
  await doubleClick(page, bins.first());
  await expect(bins).toHaveCount(2);
  await button(page, 'Undo').click();
  await expect(bins).toHaveCount(3);
});
