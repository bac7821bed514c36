import { expect } from './app';
import { verdict } from './probe-page';

export const PATIENTLY = { timeout: 400_000 };

export const chatOffer = (page) => page.getByRole('group', { name: 'Get the chat model' });
export const chatFile = (page) => page.getByLabel('File of the chat model');
export const runButton = (page) => page.getByRole('button', { name: 'Run', exact: true });

export async function addChatModel(page, file, appUrl = '/') {
  await page.goto(`${appUrl}#/probe`);
  await chatFile(page).setInputFiles(file);
  await expect(page.getByLabel('Endpoint', { exact: true })).toContainText(
    'This browser',
    PATIENTLY,
  );
}

/** Runs the form, and gives the run once it is stored. */
export async function runToEnd(page) {
  await runButton(page).click();
  await expect(runButton(page)).toBeDisabled();
  await expect(runButton(page)).toBeEnabled(PATIENTLY);
  await expect(verdict(page)).toBeVisible();
}
