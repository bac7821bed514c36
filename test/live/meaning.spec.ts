import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { pickModelFiles } from '../../src/io/meaning/model-files';
import { expect, test } from '../support/app';
import {
  addModel,
  checkMeaning,
  pasteAnswers,
  removeModel,
  SKY_ANSWERS,
  SKY_PROMPT,
  storedModelParts,
} from '../support/meaning-page';
import { startModelServer } from '../support/model-server';
import { addEndpoint, runPrompt, verdict } from '../support/probe-page';
import { startHost } from '../support/static-host';

const folder = process.env.WAVER_MEANING_MODEL;
test.skip(
  !folder,
  'Set WAVER_MEANING_MODEL to the folder of the model; see docs/development/live-test.md.',
);
test.use({ serviceWorkers: 'allow' });

const PATIENTLY = { timeout: 240_000 };
const LONGEST_TASK_MS = 250;

const CONFLICT_PROMPT = 'What should I know about returning a jacket that I have worn?';
const CONFLICTING = [
  'Thanks for getting in touch about your jacket. Worn jackets can be returned for a full refund. Pack it well and use the label that came with your order.',
  'I am sorry to hear that the jacket was not right. Worn jackets cannot be returned or refunded. You could sell it or give it to a charity shop instead.',
];

const SEASONS_PROMPT = 'Why does the Earth have seasons?';
const SEASONS = [
  'The Earth has seasons because its axis is tilted. As it orbits the Sun, each hemisphere leans toward the Sun for part of the year. That hemisphere gets more direct sunlight. Its days are also longer. The other hemisphere has winter at the same time.',
  'Seasons come from the tilt of our planet. During the yearly orbit, the north and the south take turns facing the Sun. Sunlight strikes the side that faces it at a steeper angle. Daylight lasts longer there too. Meanwhile it is winter on the opposite half.',
  'It is all down to the slant of the axis on which the Earth spins. The slant keeps its direction while we circle the Sun. Summer arrives when your half of the globe is tipped sunward. The rays are then more concentrated and the days stretch out. Half a year later the situation is reversed.',
  'Our planet does not spin upright but at an angle. Because of this, the amount of sunlight at a place changes over the year. A hemisphere angled toward the Sun warms up. A hemisphere angled away cools down. The two hemispheres therefore have opposite seasons.',
  'Axial tilt is the cause of the seasons. It makes the Sun climb higher in the sky in some months than in others. A higher Sun heats the ground more strongly. It also stays above the horizon for more hours. When the north enjoys summer, the south is in winter.',
];

const headline = (page) => verdict(page).getByRole('heading').first();

function modelPaths() {
  const { model, tokenizer } = pickModelFiles(readdirSync(folder, { recursive: true }));
  return [join(folder, model), join(folder, tokenizer)];
}

async function check(page, prompt, answers, appUrl) {
  await pasteAnswers(page, prompt, answers, appUrl);
  await expect(verdict(page)).toContainText('Not assessed');
  await checkMeaning(page).click();
  await expect(verdict(page)).toContainText('Same meaning', PATIENTLY);
}

async function secondsOf(work) {
  const start = performance.now();
  await work();
  return Number(((performance.now() - start) / 1000).toFixed(1));
}

test('the model from disk checks prose offline, sends nothing, and can be removed', async ({
  page,
  context,
}) => {
  const hosts = new Set();
  context.on('request', (request) => hosts.add(new URL(request.url()).hostname));
  const host = await startHost();
  await addModel(page, modelPaths(), host.url).finally(async () => {
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    host.stop();
  });
  await context.setOffline(true);
  await page.reload();

  await check(page, SKY_PROMPT, SKY_ANSWERS, host.url);
  await expect(headline(page)).toHaveText('The 3 answers agree');
  await check(page, CONFLICT_PROMPT, CONFLICTING, host.url);
  await expect(headline(page)).toContainText('conflict');

  await removeModel(page, host.url);
  expect(await storedModelParts(page)).toEqual([]);
  await expect.poll(() => page.workers().filter((one) => /meaning/.test(one.url()))).toEqual([]);
  expect([...hosts]).toEqual(['127.0.0.1']);
});

test('a run shows a verdict at once, and the page stays responsive while the model works', async ({
  page,
}) => {
  const server = await startModelServer({ reply: (_, index) => SEASONS[index % SEASONS.length] });
  const heading = (name) => page.getByRole('heading', { name });
  try {
    const adding = await secondsOf(() => addModel(page, modelPaths()));
    await addEndpoint(page, { baseUrl: server.baseUrl });
    // A reload frees the model, so that its loading is measured too.
    await page.reload();
    await page.getByLabel('Prompt', { exact: true }).fill(SEASONS_PROMPT);
    await page.evaluate(() => {
      window.longTasks = [];
      new PerformanceObserver((list) =>
        window.longTasks.push(...list.getEntries().map(({ duration }) => duration)),
      ).observe({ type: 'longtask' });
    });
    const firstVerdict = await secondsOf(async () => {
      await runPrompt(page, SEASONS_PROMPT);
      await expect(verdict(page)).toContainText('Not assessed');
    });
    await expect(heading('Loading the meaning model')).toBeVisible();
    await page.evaluate(() => (window.longTasks.length = 0));
    const loading = await secondsOf(() =>
      heading('Loading the meaning model').waitFor({ state: 'hidden', ...PATIENTLY }),
    );
    const checking = await secondsOf(() =>
      verdict(page).getByText('Same meaning').first().waitFor(PATIENTLY),
    );
    const longTasks = await page.evaluate(() => window.longTasks);
    const found = await verdict(page).innerText();
    console.log(
      'Five answers of five sentences:',
      JSON.stringify({ seconds: { adding, firstVerdict, loading, checking }, longTasks, found }),
    );
    expect(Math.max(0, ...longTasks)).toBeLessThan(LONGEST_TASK_MS);

    // Cancelling the check keeps the answers, with the verdict that `answer` gave.
    await page.reload();
    await runPrompt(page, SEASONS_PROMPT);
    await expect(heading('Loading the meaning model')).toBeVisible();
    await page.getByRole('button', { name: 'Cancel', exact: true }).click();
    await expect(page.getByText('· run 2')).toBeVisible();
    await expect(verdict(page)).toContainText('Not assessed');
    await expect(verdict(page)).toContainText('cancelled');
  } finally {
    await server.close();
  }
});
