import { chooseFiles, expect, test } from '../support/app';

function log() {
  const rows = [1, 2].flatMap((day) =>
    [0, 1, 2].flatMap((repeat) => {
      const start = `2026-03-0${day} 10:0${repeat}:00,small`;
      return [
        `${start},Capital of Peru?,${day === 1 ? 'Lima' : 'Cusco'},`,
        `${start},"Quote ""Hamlet"", briefly","""To be,\nor not to be""",`,
        `${start},What is 6 × 7?,${repeat === 0 ? '42,' : ',timeout'}`,
      ];
    }),
  );
  const buffer = Buffer.from(['time,model,prompt,response,error', ...rows].join('\r\n'));
  return { name: 'log.csv', mimeType: 'text/csv', buffer };
}

test('a log with one answer a row is grouped, and split by day on request', async ({ page }) => {
  await chooseFiles(page, [log()]);
  const dialog = page.getByRole('dialog');
  await expect(dialog).toContainText('CSV: one answer a row');
  await expect(dialog).toContainText('Answers from 2 days were taken together');
  await expect(dialog).toContainText('Left 4 failed requests out of the scores');
  await dialog.getByLabel('Split answers').selectOption('day');
  await expect(dialog).toContainText('Days were taken in UTC');
  await dialog.getByRole('button', { name: 'Import', exact: true }).click();

  const grid = page.getByRole('table', { name: 'Prompts by models' });
  await expect(grid.getByRole('rowheader')).toHaveCount(1 + 3);
  const peru = grid.getByRole('row', { name: /Capital of Peru/ });
  await expect(peru).toContainText('Cusco');
  await page.getByLabel('Run', { exact: true }).selectOption('1');
  await expect(peru).toContainText('Lima');
});
