import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { callsIn } from '../../src/core/agreement/tool-calls';
import { expect, expectAccessible, test } from '../support/app';
import {
  addChatModel,
  button,
  chatFile,
  chatOffer,
  endpointField,
  expectFault,
  newSuite,
  runToEnd,
  setForm,
} from '../support/chat-page';
import { modelsSection, storedModelParts } from '../support/meaning-page';
import { monitorRows, startQuickCanary } from '../support/monitor-page';
import { verdict } from '../support/probe-page';
import { APP, LOOPBACK_ONLY, makeLaterRelease, startHost } from '../support/static-host';
import { toyGguf } from '../support/toy-gguf';

test.use(LOOPBACK_ONLY);

const POLICY =
  "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self' 'unsafe-inline'; img-src 'self' data:";
const textsOf = (answers) => [...new Set(answers)].sort();
const download = (page) => chatOffer(page).getByRole('button', { name: /^Download SmolLM2/ });

function requestsOf(context) {
  const urls = [];
  context.on('request', (request) => urls.push(request.url()));
  return (pattern) => urls.filter((url) => pattern.test(url));
}

test('the model is offered first, and its samples differ unless they have a seed', async ({
  page,
  context,
}) => {
  test.slow();
  const fetched = requestsOf(context);
  await page.goto('/');
  await page.getByRole('button', { name: /Try a model in this browser/ }).click();
  await expect(download(page)).toBeVisible();
  await expectAccessible(page);
  expect(fetched(/huggingface|-worker-|\.wasm/)).toEqual([]);

  await addChatModel(page, toyGguf());
  await expect(page.getByLabel('Prompt', { exact: true })).toHaveValue(/urgency/);
  await expect(page.getByRole('form', { name: 'Probe' })).toContainText(/A small model.*cap 48/);
  await setForm(page, { samples: 20 });
  expect(textsOf(await runToEnd(page))).toEqual(['high', 'low']);
  await expect(verdict(page)).toContainText('conflict');
  await setForm(page, { seed: 7 });
  expect(textsOf(await runToEnd(page))).toHaveLength(1);

  await setForm(page, {
    responseFormat: { type: 'json_schema', json_schema: { name: 'a', schema: { type: 'bogus' } } },
  });
  await expectFault(page, /could not take this request.*bogus/);
  await setForm(page, { responseFormat: undefined, prompt: 'x'.repeat(5000) });
  await expectFault(page, 'does not fit the context');
  await setForm(page, {
    prompt: 'Hello',
    tools: [{ type: 'function', function: { name: 'refund' } }],
  });
  await expectFault(page, 'no place for tools');

  await startQuickCanary(page);
  await expect(monitorRows(page)).toContainText('Active');
  expect(fetched(/^http(?!:\/\/127\.0\.0\.1)|compat|meaning-worker/)).toEqual([]);
});

test('a model whose template has tools calls them', async ({ page }) => {
  const call = { name: 'refund', arguments: { order: 7 } };
  const words = [`<tool_call>\n${JSON.stringify(call).replace(/[:,]/g, '$& ')}\n</tool_call>`];
  const metadata = { 'tokenizer.chat_template': readFileSync('test/live/tools.jinja', 'utf8') };
  await addChatModel(page, toyGguf({ words, metadata }));
  const parameters = { type: 'object', properties: { order: { type: 'integer' } } };
  await setForm(page, { tools: [{ type: 'function', function: { name: 'refund', parameters } }] });
  expect((await runToEnd(page)).map(callsIn)).toEqual(Array(5).fill([call]));
});

test('the runtime starts afresh once earlier prompts have piled up in it', async ({
  page,
  context,
}) => {
  await addChatModel(page, toyGguf());
  const fetched = requestsOf(context);
  const starts = [];
  for (const letter of 'abc') {
    await page.getByLabel('Prompt', { exact: true }).fill(letter.repeat(3000));
    expect(await runToEnd(page)).toHaveLength(5);
    starts.push(fetched(/\/wllama-.*wasm/).length);
  }
  expect(starts).toEqual([0, 0, 1]);
});

test('two files of one name are two models, which a suite compares', async ({ page }) => {
  await addChatModel(page, toyGguf({ words: ['low'] }));
  await page.goto('/#/settings');
  await chatFile(page).setInputFiles(toyGguf({ words: ['high'] }));
  const removals = modelsSection(page).getByRole('button', { name: /^Remove toy@/ });
  await expect(removals).toHaveCount(2);
  await expect(page.getByRole('button', { name: /^Edit toy@/ })).toHaveCount(2);
  await expectAccessible(page);

  await newSuite(page, ['Charged twice?']);
  await page.getByRole('button', { name: /^Copy toy@/ }).click();
  await page.getByLabel('Listed models').locator('option:not(:checked):not([hidden])').click();
  await button(page, 'Add the column').click();
  await button(page, 'Run suite').click();
  await expect(page.getByRole('table', { name: 'Prompts by models' })).toContainText(/low.*high/);

  // A browser that needed the other build before its own update still has that one's files.
  await page.evaluate(async () => (await caches.open('waver-runtime-chat-compat')).add('icon.svg'));
  await page.goto('/#/settings');
  await button(page, 'Delete everything').click();
  await button(page.getByRole('dialog'), 'Delete everything').click();
  await expect(page.getByText('Everything was deleted.')).toBeVisible();
  expect(await storedModelParts(page)).toEqual([]);
});

test('an endpoint says that its model was removed in another tab, until the file is back', async ({
  page,
  context,
}) => {
  await addChatModel(page, toyGguf());
  const other = await context.newPage();
  await other.goto('/#/settings');
  await modelsSection(other)
    .getByRole('button', { name: /^Remove/ })
    .click();
  await button(other.getByRole('dialog'), 'Remove').click();
  await page.bringToFront();
  const warning = page.getByText('This endpoint’s model is not in this browser');
  await expect(warning).toBeVisible();
  await expectFault(page, 'Add the same file again');
  await chatFile(page).setInputFiles(toyGguf({ name: 'renamed.gguf' }));
  await expect(warning).toBeHidden();
  expect(await runToEnd(page)).toHaveLength(5);
  await expect(endpointField(page).getByRole('option')).toHaveCount(1);
});

test('the endpoint dialog offers this browser, and asks for no address or key', async ({
  page,
}) => {
  await page.goto('/#/probe');
  await button(page, 'Add an endpoint').click();
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Provider').selectOption('This browser');
  await expect(dialog.getByLabel(/API key|Base URL/)).toHaveCount(0);
  await button(dialog, 'Save').click();
  await expect(dialog).toContainText('Choose a model, or add one');
  await chatFile(dialog).setInputFiles(toyGguf());
  await expect(dialog.getByLabel('Model', { exact: true })).toHaveValue(/^toy@/);
  await button(dialog, 'Save').click();
  await expect(endpointField(page)).toHaveText(/^toy@\w{8} on This browser$/);
  expect(await runToEnd(page)).toHaveLength(5);
});

test('a file that is no chat model says why, and leaves nothing', async ({ page }) => {
  const toy = toyGguf();
  await page.goto('/#/probe');
  for (const [file, why] of [
    [{ ...toy, buffer: Buffer.from('<html>Not found</html>') }, 'is not a GGUF model'],
    [{ ...toy, buffer: toy.buffer.subarray(0, -5000) }, /cut short.*incomplete/],
    [toyGguf({ metadata: { 'llama.pooling_type': 1 } }), 'is an embedding model'],
    [toyGguf({ metadata: { 'tokenizer.chat_template': undefined } }), 'has no chat template'],
  ]) {
    await chatFile(page).setInputFiles(file);
    await expect(page.getByRole('alert')).toContainText(why);
    expect(await storedModelParts(page)).toEqual([]);
  }
});

test.describe('without JSPI', () => {
  /** Serves a copy of the app whose workers lack JSPI. */
  function hostWithoutJspi(folder) {
    cpSync(APP, folder, { recursive: true });
    const assets = readdirSync(`${folder}/assets`).map((name) => `${folder}/assets/${name}`);
    for (const path of assets.filter((each) => /\/(main|chat-worker)-[^/]*\.js$/.test(each)))
      writeFileSync(path, `delete WebAssembly.Suspending;${readFileSync(path, 'utf8')}`);
    return { assets, started: startHost(folder) };
  }

  test('the other build runs, from the same host', async ({ page, context }, { outputDir }) => {
    const fetched = requestsOf(context);
    const host = await hostWithoutJspi(outputDir).started;
    try {
      await addChatModel(page, toyGguf(), host.url);
      expect(await runToEnd(page)).toHaveLength(5);
    } finally {
      host.stop();
    }
    expect(fetched(/\/compat-wllama-.*wasm/)).not.toEqual([]);
    expect(fetched(/^http(?!:\/\/127\.0\.0\.1)|\/wllama-/)).toEqual([]);
  });

  test('a browser that cannot compile it is told so before the download', async ({ context }, {
    outputDir,
  }) => {
    const fetched = requestsOf(context);
    const { assets, started } = hostWithoutJspi(outputDir);
    writeFileSync(
      assets.find((path) => /compat-wllama-.*wasm$/.test(path)),
      'of a later kind',
    );
    const [host, page] = [await started, await context.newPage()];
    try {
      await page.goto(`${host.url}#/probe`);
      await download(page).click();
      await expect(page.getByRole('alert')).toContainText('This browser cannot run');
      expect(fetched(/huggingface/)).toEqual([]);
    } finally {
      host.stop();
    }
  });
});

test('a browser without WebAssembly is told so, and offered no download', async ({ page }) => {
  await page.addInitScript(() => delete globalThis.WebAssembly);
  await page.goto('/#/probe');
  await expect(page.getByText('This browser cannot run a model')).toBeVisible();
  await expect(download(page)).toBeHidden();
});

test('a host that forbids the runtime is named before the download', async ({ context }) => {
  const fetched = requestsOf(context);
  const host = await startHost(APP, { 'Content-Security-Policy': POLICY });
  // The usual page would fail the test for the very violation that it is about.
  const page = await context.newPage();
  try {
    await page.goto(`${host.url}#/probe`);
    await download(page).click();
    await expect(page.getByRole('alert')).toContainText(/cannot run.*blob:/);
    expect(fetched(/huggingface/)).toEqual([]);
  } finally {
    host.stop();
  }
});

test.describe('with a service worker', () => {
  test.use({ serviceWorkers: 'allow' });

  test('under a sub-path and the documented policy, the model works offline after an update', async ({
    page,
  }, { outputDir }) => {
    cpSync(APP, outputDir, { recursive: true });
    const host = await startHost(outputDir, {
      'Content-Security-Policy': `${POLICY}; worker-src 'self' blob:; connect-src 'self' blob: https:`,
    });
    try {
      await addChatModel(page, toyGguf(), host.url);
      await page.waitForFunction(() => navigator.serviceWorker.controller);
      makeLaterRelease(outputDir);
      await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
      await expect(page.getByText('A new version of Waver is ready')).toBeVisible();
    } finally {
      host.stop();
    }
    for (const next of [() => page.reload(), () => button(page, 'Update').click()]) {
      await Promise.all([page.waitForEvent('load'), next()]);
      await expect(endpointField(page)).toBeVisible();
      expect(await runToEnd(page)).toHaveLength(5);
    }
    const runtime = (await storedModelParts(page)).filter((part) => part.startsWith('http'));
    expect(runtime.map((url) => /-2\.\w+$/.test(url))).toEqual([true, true]);
  });
});
