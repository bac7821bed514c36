import { unwatchedTask } from '../../src/core/task';
import { expect, expectAccessible, test } from '../support/app';
import { importInto } from '../support/episodes';
import { runOf } from '../support/runs';
import { startApi } from '../support/workspace';

const TEMPLATE = 'Classify this support ticket by category and urgency. Reply in JSON.\n\nTicket: ';
const THINGS = ['parasol', 'bench', 'hammock', 'table', 'lantern', 'grill'];

async function backupOfSixtyPrompts() {
  const { api } = await startApi();
  for (let index = 0; index < 60; index++) {
    const prompt = `${TEMPLATE}My ${THINGS[index % 6]} from order ${4100 + index} came two weeks late and with a part missing. My number is C${index}X.`;
    const answers = index % 25 === 20 ? ['billing', 'shipping'] : ['shipping', 'shipping'];
    await api.probes.save(runOf({ time: Date.now(), prompt, answers }));
  }
  await importInto(api, 'series,latency\neurope,1\neurope,2\nasia,3\nasia,4');
  const { file } = await api.backup.write(unwatchedTask());
  return { name: 'backup.waver', mimeType: '', buffer: Buffer.from(await file.arrayBuffer()) };
}

test('one of sixty like prompts is found by a word near its end, and a fold outlasts a reload', async ({
  page,
}) => {
  await page.goto('/#/settings');
  await page.getByLabel('Backup file').setInputFiles(await backupOfSixtyPrompts());
  await page
    .getByRole('dialog')
    .getByRole('button', { name: /restore$/i })
    .click();
  await expect(page.getByText('The backup was restored')).toBeVisible();
  await page.goto('/#/episodes');
  const list = page.getByRole('navigation', { name: 'Datasets' });
  const toggle = list.getByRole('button', { name: 'Series of m on Local' });
  await expect(list.getByText('2 to look at')).toBeVisible();
  await toggle.press('Enter');
  await page.reload();
  await expect(list.getByRole('link', { name: /order 4145/ })).toBeVisible();
  await expectAccessible(page);

  await list.getByRole('searchbox').fill('c37x');
  await expect(list.getByText('1 of 62 series')).toBeVisible();
  await list.getByRole('link', { name: /C37X/ }).click();
  await expect(page.getByRole('heading', { level: 1 })).toContainText('order 4137');
});
