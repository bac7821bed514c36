import { dragAcross, expect, expectAccessible, importText, test } from '../support/app';
import { addCi1tRules } from '../support/rules-page';

// A spike of 60% at episode 6, and 80% from episode 21 to 25.
const CI = Array.from({ length: 40 }, (_, index) =>
  index === 5 ? 60 : index >= 20 && index < 25 ? 80 : 10,
);

test('a threshold is dragged, scored against an incident and explained', async ({ page }) => {
  await addCi1tRules(page);
  await importText(page, `ci\n${CI.join('%\n')}%`);
  await expect(page.getByRole('img', { name: 'Rules in view: Firing, Critical' })).toBeVisible();
  await page.getByRole('link', { name: 'Rules', exact: true }).click();
  const line = (name) =>
    page.getByRole('table', { name: 'Saved against draft' }).getByRole('row', { name });
  await expect(line(/^Firings/).getByRole('cell')).toHaveText(['2', '2']);

  const chart = page.getByRole('img', { name: 'ci as a line' });
  await page.getByRole('button', { name: 'Mark an incident' }).click();
  const { x, y, width, height } = await chart.boundingBox();
  await page.mouse.move(x + width * 0.47, y + 12);
  await page.mouse.down();
  await page.mouse.move(x + width * 0.62, y + 12, { steps: 3 });
  await page.mouse.up();
  await expect(line(/^False/).getByRole('cell')).toHaveText(['1', '1']);

  const handle = page.getByRole('slider', { name: 'Threshold' });
  const grip = await handle.boundingBox();
  await page.mouse.move(grip.x + 200, grip.y + grip.height / 2);
  await page.mouse.down();
  await page.mouse.move(grip.x + 200, grip.y + grip.height / 2 - (height - 16) * 0.2, { steps: 4 });
  await page.mouse.up();
  await expect(handle).toHaveText('↑ 65%');
  await expect(line(/^Firings/).getByRole('cell')).toHaveText(['2', '1']);
  await expect(line(/^False/).getByRole('cell')).toHaveText(['1', '0']);
  await expect(line(/^Caught/).getByRole('cell')).toHaveText(['1', '1']);
  await handle.press('ArrowUp');
  await expect(handle).toHaveText('↑ 66%');

  await dragAcross(page, chart, 0.55, 0.55);
  await expect(page.getByRole('region', { name: 'Why' })).toContainText(
    /Episode 2\d.*ci > 66%true.*ci80\.00%/,
  );
  await page.mouse.move(0, 0);
  await expectAccessible(page);
});
