import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { chooseFiles, expect, test } from '../support/app';

const model = process.env.WAVER_MEANING_MODEL;
test.skip(!model, 'Set WAVER_MEANING_MODEL to the folder of the meaning model.');

const ROW = {
  prompt: 'Why is the sky blue?',
  responses: [
    'The sky is blue because air molecules scatter blue light more than red light.',
    'Molecules in the air scatter blue light more strongly than red, which makes the sky look blue.',
  ],
};

test('an import by meaning gets the model from disk, and goes on by itself', async ({ page }) => {
  const buffer = Buffer.from(JSON.stringify(ROW));
  await chooseFiles(page, { name: 'sky.json', mimeType: 'application/json', buffer });
  const dialog = page.getByRole('dialog');
  await expect(dialog.getByText(/rests on wording/)).toBeVisible();
  await dialog.getByLabel('Compare answers by').selectOption('meaning');
  const files = readdirSync(model).filter((name) => /\.onnx$|^tokenizer\.json$/.test(name));
  await dialog
    .getByLabel('Files of the meaning model')
    .setInputFiles(files.map((name) => join(model, name)));
  const accept = dialog.getByRole('button', { name: 'Import', exact: true });
  await expect(accept).toBeEnabled({ timeout: 120_000 });
  await expect(dialog.getByText(/rests on wording/)).toBeHidden();
  await accept.click();
  await expect(page.getByText('Stable').first()).toBeVisible();
});
