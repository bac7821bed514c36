import { readFileSync } from 'node:fs';
import { chooseFiles, expect, expectAccessible, test } from '../support/app';
import { startModelServer } from '../support/model-server';

const button = (page, name) => page.getByRole('button', { name, exact: true });

const suiteAt = (baseUrl) => `format: waver-suite
version: 1
name: Capitals
models:
  - { name: q8, baseUrl: "${baseUrl}", model: a, keyEnv: MY_KEY }
  - { name: q4, baseUrl: "${baseUrl}", model: b, keyEnv: MY_KEY }
settings: { samples: 2 }
prompts:
  - { prompt: Capital of Peru?, expected: Lima }
`;

async function drop(page, name, text) {
  const dataTransfer = await page.evaluateHandle(
    (file) => {
      const data = new DataTransfer();
      data.items.add(new File([file.text], file.name));
      return data;
    },
    { name, text },
  );
  await page.getByRole('main').dispatchEvent('drop', { dataTransfer });
}

async function exported(page, item) {
  await button(page, 'Export').click();
  const saving = page.waitForEvent('download');
  await page.getByRole('menuitem', { name: item }).click();
  return readFileSync(await (await saving).path(), 'utf8');
}

test('a dropped suite waits to be run, and its results come back as a grid', async ({ page }) => {
  const server = await startModelServer({ reply: () => 'Lima' });
  try {
    await page.goto('/#/suites');
    await expect(button(page, 'Import')).toBeVisible();
    await drop(page, 'bad.yaml', suiteAt(server.baseUrl).replace('expected', 'expcted'));
    await expect(page.getByRole('alert')).toContainText(/Line 9, prompts\[0\].*"expected"/);
    await drop(page, 'capitals.yaml', suiteAt(server.baseUrl));
    await expect(page.getByText('The import sent nothing')).toBeVisible();
    await expect(button(page, 'Enter the key')).toBeVisible();
    await expectAccessible(page);
    expect([...server.requests, ...server.listings]).toEqual([]);

    await button(page, 'Run suite').click();
    await expect.poll(() => server.requests.length).toBe(4);
    await expect(button(page, 'Run suite')).toBeEnabled();
    expect(await exported(page, 'Suite as YAML')).toContain('keyEnv: MY_KEY');
    await drop(page, 'night.jsonl', await exported(page, 'Results of this run'));
    await expect(page.getByText('Added the answers of q8 and q4')).toBeVisible();
    await expect(page).toHaveURL(/suites\?dataset=/);
    await expect(page.getByRole('table')).toContainText(/Capital of Peru.*Lima/);
  } finally {
    await server.close();
  }
});

test('the import of episodes leads a suite file to Suites, and the reverse', async ({ page }) => {
  const buffer = Buffer.from(suiteAt('https://example.com/v1'));
  await chooseFiles(page, { name: 'capitals.yaml', mimeType: 'text/yaml', buffer });
  await button(page, 'Import as a suite').click();
  await expect(page.getByText('Added the suite Capitals')).toBeVisible();
  await expect(page).toHaveURL(/suites\?suite=/);
  await page.getByRole('link', { name: 'All suites' }).click();
  await expect(page.getByText('Added the suite')).toBeHidden();
  await drop(page, 'episodes.csv', 'time,ci\n2026-03-01 10:00,8%');
  await expect(page.getByRole('dialog', { name: 'Import data' })).toContainText('episodes.csv');
});

test('a pasted row is offered as prompt and expected answer', async ({ page }) => {
  await page.goto('/#/suites');
  await button(page, 'New suite').click();
  const list = page.getByLabel('Or paste a list');
  const split = button(page, 'Add as prompt and expected answer');
  await list.fill('Hello, how are you?');
  await button(page, 'Add these').click();
  await expect(page.getByLabel('Prompt 1', { exact: true })).toHaveValue('Hello, how are you?');
  await list.fill('Capital of Peru?,Lima');
  await expect(split).toBeVisible();
  await expectAccessible(page);
  await split.click();
  await expect(page.getByLabel('Prompt 2', { exact: true })).toHaveValue('Capital of Peru?');
  await expect(page.getByLabel(/^Expected.* 2$/)).toHaveValue('Lima');

  const file = { name: 'a.csv', mimeType: 'text/csv', buffer: Buffer.from('Red,green,blue') };
  await page.getByLabel('File of prompts').setInputFiles(file);
  await button(page, 'Keep each line whole').click();
  await expect(page.getByLabel('Prompt 3', { exact: true })).toHaveValue('Red,green,blue');
});
