import { expect, expectAccessible } from '../support/app';
import { band, runPrompt, test } from '../support/probe-page';

test('Paris and then Lyon is a change with no set-up, until it is accepted', async ({
  page,
  connect,
}) => {
  let city = 'Paris';
  await connect(() => city);
  for (let episode = 1; episode <= 4; episode++) {
    if (episode === 4) city = 'Lyon';
    await runPrompt(page, 'What is the capital of France?');
    await expect(page.getByText(new RegExp(`· run\\s${episode}`))).toBeVisible();
  }
  const change = page.getByRole('region', { name: 'Answers changed' });
  await expect(change).toContainText('Since run 4, Lyon rose from 0% to 100%.');
  await expect(band(page)).toHaveText('Changed');

  await page.getByRole('link', { name: 'See the answers over time' }).click();
  await expect(page.getByRole('img', { name: /Lyon: 0%, then 100%/ })).toBeVisible();
  await expectAccessible(page);
  await change.getByRole('button', { name: 'Accept as the new normal' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Accept' }).click();
  await expect(change).toBeHidden();
  await page.reload();
  await expect(page.getByText('Accepted as the new normal.')).toBeVisible();
});
