import { expect } from './app';
import { verdict } from './probe-page';

export const SKY_PROMPT = 'Why is the sky blue?';
export const SKY_ANSWERS = [
  'Air molecules scatter short wavelengths of sunlight much more than long ones. Blue light has a short wavelength, so it reaches your eyes from all over the sky.',
  'Sunlight bounces off the gases in the atmosphere, and the shorter blue waves get bounced around far more than the longer red ones. As a result, you see blue coming from every direction.',
  'The sky looks blue because of Rayleigh scattering. Molecules in the air spread blue light across the sky more strongly than red light, since its wavelength is shorter.',
];

export const modelsSection = (page) => page.getByRole('region', { name: 'Models in this browser' });
export const modelFiles = (page) => page.getByLabel('Files of the meaning model');
export const checkMeaning = (page) => verdict(page).getByRole('button', { name: 'Check meaning' });

export async function addModel(page, files, appUrl = '/') {
  await page.goto(`${appUrl}#/settings`);
  await modelFiles(page).setInputFiles(files);
  await expect(modelsSection(page)).toContainText('In this browser:', { timeout: 120_000 });
}

export async function removeModel(page, appUrl = '/') {
  await page.goto(`${appUrl}#/settings`);
  await modelsSection(page).getByRole('button', { name: 'Remove' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Remove' }).click();
  await expect(page.getByRole('dialog')).toBeHidden();
}

export async function pasteAnswers(page, prompt, answers, appUrl = '/') {
  await page.goto(`${appUrl}#/probe?tab=paste`);
  await page.getByLabel('What was asked').fill(prompt);
  const clear = page.getByRole('button', { name: 'Clear the answers' });
  if (await clear.isVisible()) await clear.click();
  for (const [index, answer] of answers.entries()) {
    const field = page.getByLabel(`Answer ${index + 1}`, { exact: true });
    if (!(await field.isVisible()))
      await page.getByRole('button', { name: 'Add an answer' }).click();
    await field.fill(answer);
  }
  await expect(verdict(page)).toContainText(`${answers.length} answers`);
}

/** The keys in the models' database, and the files in the caches of their runtimes. */
export function storedModelParts(page) {
  return page.evaluate(async () => {
    const done = (request) =>
      new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await done(indexedDB.open('waver-models'));
    const parts = await done(
      database.transaction('workspace').objectStore('workspace').getAllKeys(),
    );
    database.close();
    for (const name of await caches.keys()) {
      if (!name.startsWith('waver-runtime-')) continue;
      parts.push(name, ...(await (await caches.open(name)).keys()).map(({ url }) => url));
    }
    return parts;
  });
}
