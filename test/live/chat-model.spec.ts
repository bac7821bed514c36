import { expect, test } from '../support/app';
import {
  addChatModel,
  button,
  endpointField,
  newSuite,
  PATIENTLY,
  runToEnd,
  setForm,
} from '../support/chat-page';
import { monitorRows, startMonitor } from '../support/monitor-page';
import { copiedRun, verdict } from '../support/probe-page';
import { startHost } from '../support/static-host';

const file = process.env.WAVER_CHAT_MODEL;
test.skip(!file, 'Set WAVER_CHAT_MODEL to a GGUF file; see docs/development/live-test.md.');
test.use({ serviceWorkers: 'allow' });

async function secondsOf(work) {
  const start = performance.now();
  await work();
  return Math.round((performance.now() - start) / 1000);
}

test('three clicks lead to a verdict, nothing leaves the machine, and it works offline', async ({
  page,
  context,
}) => {
  const hosts = new Set();
  context.on('request', (request) =>
    hosts.add(new URL(request.url().replace(/^blob:/, '')).hostname),
  );
  async function runAndReport(name) {
    const seconds = await secondsOf(async () => {
      await button(page, 'Run').click();
      await expect(verdict(page)).toBeHidden();
      await expect(verdict(page)).toBeVisible(PATIENTLY);
    });
    await expect(verdict(page).getByRole('heading').first()).not.toContainText(
      /No verdict|Not assessed/,
    );
    const { responses } = await copiedRun(page);
    expect(responses).toHaveLength(5);
    console.log(`${name}, ${seconds} s:`, responses);
  }

  const host = await startHost();
  try {
    await page.goto(host.url);
    await page.getByRole('button', { name: /Try a model in this browser/ }).click();
    const choosing = page.waitForEvent('filechooser');
    await button(page, 'Choose a file…').click();
    const adding = await secondsOf(async () => {
      await (await choosing).setFiles(file);
      await expect(endpointField(page)).toContainText('This browser', PATIENTLY);
    });
    await runAndReport(`Added in ${adding} s. The first verdict`);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
  } finally {
    host.stop();
  }
  await context.setOffline(true);
  await page.reload();
  await expect(verdict(page)).toBeVisible();
  await runAndReport('Offline after a reload');
  expect([...hosts]).toEqual(['127.0.0.1']);
});

test('an answer streams and can be cancelled, and then samples differ and follow a schema', async ({
  page,
}) => {
  await addChatModel(page, file);
  await setForm(page, { prompt: 'Write a long story about a fox.', maxTokens: 1000 });
  await button(page, 'Run').click();
  await expect(page.getByText('Loading the model').first()).toBeVisible();
  await expect(
    page
      .getByRole('tabpanel')
      .getByText(/^(?!Write a long).*\bthe\b.*\band\b/is)
      .first(),
  ).toBeVisible(PATIENTLY);
  await button(page, 'Cancel').click();
  await expect(button(page, 'Run')).toBeEnabled();

  await page.getByLabel('Prompt', { exact: true }).fill('Is water wet? Answer in one word.');
  await page.locator('summary', { hasText: 'Settings' }).click();
  await page.getByLabel('Token cap').fill('6');
  const seconds = await secondsOf(() => runToEnd(page));
  console.log(`The run after a cancel took ${seconds} s.`);

  await setForm(page, { prompt: 'Invent a name for a fox.', temperature: 1.5, samples: 4 });
  expect(new Set(await runToEnd(page)).size).toBeGreaterThan(1);

  const schema = { enum: ['yes', 'no'] };
  const responseFormat = { type: 'json_schema', json_schema: { name: 'reply', schema } };
  await setForm(page, { responseFormat, samples: 2, maxTokens: 16, temperature: 0.7 });
  const answers = await runToEnd(page);
  expect(answers.map((text) => schema.enum.includes(JSON.parse(text)))).toEqual([true, true]);
});

test('a suite and a monitor ask the model', async ({ page }) => {
  await addChatModel(page, file);
  await setForm(page, { samples: 2, maxTokens: 8 });
  await startMonitor(page, { everySeconds: 3600 });
  await monitorRows(page).getByRole('link').first().waitFor();
  await page.getByRole('tab', { name: 'History' }).click();
  await expect(page.getByRole('tabpanel')).toContainText('charged twice', PATIENTLY);
  await expect(page.getByRole('tabpanel')).not.toContainText('Fault');

  await newSuite(page, [
    'Is "Great screen, but it broke" positive or negative? Answer in one word.',
  ]);
  await button(page, 'Run suite').click();
  const grid = page.getByRole('table', { name: 'Prompts by models' });
  await expect(grid.getByRole('link', { name: /^Series/ })).toBeVisible(PATIENTLY);
  await expect(
    grid
      .getByRole('cell')
      .filter({ hasText: /positive|negative/i })
      .last(),
  ).toBeVisible();
  await expect(grid).not.toContainText('Fault');
});
