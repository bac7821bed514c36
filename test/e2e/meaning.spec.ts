import { cpSync } from 'node:fs';
import { expect, expectAccessible } from '../support/app';
import {
  addModel,
  checkMeaning,
  modelFiles,
  modelsSection,
  pasteAnswers,
  removeModel,
  SKY_ANSWERS,
  SKY_PROMPT,
  storedModelParts,
} from '../support/meaning-page';
import { runPrompt, test, verdict } from '../support/probe-page';
import { APP, LOOPBACK_ONLY, makeLaterRelease, startHost } from '../support/static-host';
import { toyModelFiles } from '../support/toy-model';

test.use(LOOPBACK_ONLY);

const button = (page, name) => page.getByRole('button', { name, exact: true });
const sky = (_, index) => SKY_ANSWERS[index % SKY_ANSWERS.length];
const BY_MEANING = 'Same meaning';

test('one click offers the model, checks a run once it is there, and the result lasts', async ({
  page,
  context,
  connect,
}) => {
  const fetched = [];
  context.on('request', (request) => fetched.push(request.url()));
  await connect(sky);
  await runPrompt(page, SKY_PROMPT);
  await expect(verdict(page)).toContainText('Not assessed');
  await checkMeaning(page).click();
  const dialog = page.getByRole('dialog');
  await expect(dialog.getByRole('button', { name: 'Download (96.0 MB)' })).toBeVisible();
  await expectAccessible(page);
  expect(fetched.filter((url) => /huggingface|meaning-worker|\.wasm/.test(url))).toEqual([]);

  const [model, tokenizer] = toyModelFiles();
  await modelFiles(page).setInputFiles(model);
  await expect(dialog.getByRole('alert')).toContainText('lack tokenizer.json');
  await modelFiles(page).setInputFiles(tokenizer);
  await expect(verdict(page)).toContainText(BY_MEANING);
  await expect(verdict(page)).not.toContainText('Not assessed');

  await page.getByRole('button', { name: 'Always check meaning' }).click();
  await expect(page.getByText('The form now has this probe')).toBeVisible();
  await page.getByRole('button', { name: 'Run', exact: true }).click();
  await expect(page.getByText('The form now has this probe')).toBeHidden();
  await expect(verdict(page)).toContainText(BY_MEANING);

  await removeModel(page);
  expect(await storedModelParts(page)).toEqual([]);
  await page.goto('/#/probe?tab=history');
  await page.reload();
  await expect(page.getByRole('tabpanel')).toContainText('scored by meaning');
  await expect(page.getByRole('tabpanel')).not.toContainText('Not assessed');
});

test('the model is the default for a new probe, and leaves an existing series alone', async ({
  page,
  connect,
}) => {
  await connect(sky);
  await runPrompt(page, SKY_PROMPT);
  await expect(verdict(page)).toContainText('Not assessed');
  await addModel(page, toyModelFiles());
  await page.goto('/#/probe');
  await page.locator('summary', { hasText: 'Settings' }).click();
  const method = page.getByLabel('Method', { exact: true });
  const prompt = page.getByLabel('Prompt', { exact: true });
  await expect(method).toHaveValue('answer');

  await runPrompt(page, 'What makes the sky look blue?');
  await expect(method).toHaveValue('meaning');
  await expect(verdict(page)).toContainText(BY_MEANING);
  await prompt.fill(SKY_PROMPT);
  await expect(method).toHaveValue('answer');

  // A series by meaning keeps its method without the model, and says what is missing.
  await removeModel(page);
  await page.goto('/#/probe');
  await runPrompt(page, 'What makes the sky look blue?');
  await expect(verdict(page)).toContainText('Not assessed');
  await expect(verdict(page)).toContainText('The meaning model is not installed');
});

test('files that are no such model, and downloads that fail, leave nothing and say why', async ({
  page,
  context,
}) => {
  const [model, tokenizer] = toyModelFiles();
  const junk = (file) => ({ ...file, buffer: Buffer.from('<html>Not found</html>') });
  const alert = modelsSection(page).getByRole('alert');
  await page.goto('/#/settings');
  for (const [files, why] of [
    [[junk(model), tokenizer], 'could not be loaded as a model'],
    [[model, junk(tokenizer)], 'is not a tokenizer'],
    [toyModelFiles({ blind: true }), 'not an entailment model'],
  ]) {
    await modelFiles(page).setInputFiles(files);
    await expect(alert).toContainText(why);
    expect(await storedModelParts(page)).toEqual([]);
  }

  const download = modelsSection(page).getByRole('button', { name: /^Download \(96/ });
  const headers = { 'access-control-allow-origin': '*' };
  const asked = [];
  let answer;
  await context.route('https://huggingface.co/**', (route) => {
    asked.push(route.request());
    return answer(route);
  });
  for (const [reply, why] of [
    [(route) => route.abort(), 'could not be reached'],
    [(route) => route.fulfill({ status: 404, headers }), 'answered 404'],
    [(route) => route.fulfill({ headers, body: Buffer.alloc(8_656_624) }), 'wrong SHA-256 hash'],
  ]) {
    answer = reply;
    await download.click();
    await expect(alert).toContainText(why);
  }
  await expectAccessible(page);
  answer = () => {};
  await download.click();
  await expect(modelsSection(page)).toContainText('Downloading 0 of 96 MB');
  await button(page, 'Cancel').click();
  await expect(download).toBeEnabled();
  expect(await storedModelParts(page)).toEqual([]);
  expect(asked[0].url()).toMatch(/\/resolve\/[0-9a-f]{40}\/tokenizer\.json$/);
  expect(asked[0].headers().referer ?? '').toBe('');
});

test('other tabs see the model come, and Delete everything removes it', async ({
  page,
  context,
}) => {
  const other = await context.newPage();
  await other.goto('/#/settings');
  await addModel(page, toyModelFiles());
  await expect(modelsSection(other)).toContainText('chosen from disk');
  await button(page, 'Delete everything').click();
  await button(page.getByRole('dialog'), 'Delete everything').click();
  await expect(modelsSection(other).getByRole('button', { name: /^Download \(96/ })).toBeVisible();
  await expect(page.getByText('Everything was deleted.')).toBeVisible();
  expect(await storedModelParts(page)).toEqual([]);
});

test.describe('with a service worker', () => {
  test.use({ serviceWorkers: 'allow' });

  test('under a sub-path and a strict policy, the model works offline after an update', async ({
    page,
  }, { outputDir }) => {
    cpSync(APP, outputDir, { recursive: true });
    const host = await startHost(outputDir, {
      'Content-Security-Policy':
        "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; connect-src 'self' http: https:",
    });
    try {
      await addModel(page, toyModelFiles(), host.url);
      await page.waitForFunction(() => navigator.serviceWorker.controller);
      makeLaterRelease(outputDir);
      await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
      await expect(page.getByText('A new version of Waver is ready')).toBeVisible();
    } finally {
      host.stop();
    }
    for (const next of [() => page.reload(), () => button(page, 'Update').click()]) {
      await Promise.all([page.waitForEvent('load'), next()]);
      await pasteAnswers(page, SKY_PROMPT, SKY_ANSWERS, host.url);
      await checkMeaning(page).click();
      await expect(verdict(page)).toContainText(BY_MEANING);
    }
    const runtime = (await storedModelParts(page)).filter((part) => part.startsWith('http'));
    expect(runtime.map((url) => /-2\.\w+$/.test(url))).toEqual([true, true]);
  });
});
