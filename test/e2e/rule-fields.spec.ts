import { expect, expectAccessible, importText, test } from '../support/app';

const field = (page, name) => page.getByLabel(name, { exact: true });
const button = (page, name) => page.getByRole('button', { name, exact: true });
const condition = (page) => page.getByRole('textbox', { name: 'Condition' });

async function retype(page, name, text) {
  await field(page, name).selectText();
  await page.keyboard.type(text);
}

test('write a rule in everyday words and numbers, and discard what cannot be read', async ({
  page,
}) => {
  await importText(page, 'latency_ms\n100\n31000\n120');
  await page.goto('/#/rules?rule=new');
  await condition(page).fill('latency_ms above 400');
  await button(page, 'Use >').click();
  await retype(page, 'For', '3 episodes');
  await retype(page, 'Value', '29,00');
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(button(page, 'Save')).toBeDisabled();
  await page.keyboard.type('0');
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(button(page, 'Version 1')).toBeVisible();
  await page.reload();
  await expect(condition(page)).toHaveText('latency_ms > 29000');
  await expect(field(page, 'Name')).toHaveValue('latency_ms above 29,000');
  await expect(field(page, 'For')).toHaveValue('3');

  await retype(page, 'Value', '30x');
  await page.reload();
  await expect(field(page, 'Value')).toHaveValue('30x');
  await page.getByText('More options').click();
  const until = page.getByLabel(/^Valid until/);
  await until.focus();
  await page.keyboard.type('0102');
  await expect(page.getByText('Finish the date and time')).toBeVisible();
  await expectAccessible(page);
  await button(page, 'Discard').click();
  await expect(field(page, 'Value')).toHaveValue('29000');
  expect(await until.evaluate((input) => input.validity.badInput)).toBe(false);
  await expect(button(page, 'Discard')).toBeDisabled();
});
