import { expect } from './app';
import { copiedRun } from './probe-page';

export const PATIENTLY = { timeout: 400_000 };

export const button = (page, name) => page.getByRole('button', { name, exact: true });
export const chatOffer = (page) => page.getByRole('group', { name: 'Get the chat model' });
export const chatFile = (page) => page.getByLabel('File of the chat model');
export const endpointField = (page) => page.getByLabel('Endpoint', { exact: true });

export async function addChatModel(page, file, appUrl = '/') {
  await page.goto(`${appUrl}#/probe`);
  await chatFile(page).setInputFiles(file);
  await expect(endpointField(page)).toContainText('This browser', PATIENTLY);
}

/** Presses Run, and gives the usable answers of the run once it has ended. */
export async function runToEnd(page) {
  const before = page.url();
  await button(page, 'Run').click();
  await page.waitForURL(({ href }) => href !== before && href.includes('run='), PATIENTLY);
  return (await copiedRun(page)).responses;
}

export async function expectFault(page, why) {
  await button(page, 'Run').click();
  await expect(page.getByRole('tabpanel')).toContainText(why);
  await expect(button(page, 'Run')).toBeEnabled();
  await page.waitForURL(/run=/);
}

/** Puts settings into the probe form, and reloads. */
export async function setForm(page, settings) {
  await page.evaluate((changes) => {
    const form = JSON.parse(localStorage.getItem('waver-probe-form'));
    Object.assign(form.state.settings, changes);
    localStorage.setItem('waver-probe-form', JSON.stringify(form));
  }, settings);
  await page.reload();
  await expect(endpointField(page)).toBeVisible();
}

export async function newSuite(page, prompts) {
  await page.getByRole('link', { name: 'Suites', exact: true }).click();
  await button(page, 'New suite').click();
  await page.getByLabel('Name', { exact: true }).fill('Tickets');
  await page.getByLabel('Or paste a list').fill(prompts.join('\n'));
  await button(page, 'Save').click();
}
