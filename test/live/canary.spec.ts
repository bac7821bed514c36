import { CANARY_PROMPTS } from '../../src/core/canary';
import { expect, test } from '../support/app';
import { startModelServer } from '../support/model-server';
import { monitorRows, startQuickCanary } from '../support/monitor-page';
import { addEndpoint } from '../support/probe-page';

const {
  WAVER_LIVE_URL: usualUrl,
  WAVER_LIVE_SWAP_URL: swapUrl,
  WAVER_LIVE_MODEL: model,
  WAVER_LIVE_KEY: key,
} = process.env;
const LEARNING = 10;
const QUIET = 30;
const SWAPPED = 3;

test.skip(!usualUrl || !swapUrl, 'Set WAVER_LIVE_SWAP_URL to a server of the model’s q8 copy.');

test('the canary is quiet for 30 rounds, and fires within 3 of a swap to q8', async ({ page }) => {
  test.setTimeout(1_200_000);
  // Round 0 is the check before the canary starts. The relay keeps a round waiting at `stopAt`.
  const relay = { round: -1, url: usualUrl, stopAt: LEARNING + QUIET + 1, goOn: () => {} };
  const server = await startModelServer({
    async reply({ body, prompt }) {
      if (prompt === CANARY_PROMPTS[0] && ++relay.round === relay.stopAt)
        await new Promise<void>((resolve) => (relay.goOn = resolve));
      const response = await fetch(`${relay.url}/chat/completions`, {
        method: 'POST',
        headers: {
          'content-type': 'application/json',
          ...(key && { authorization: `Bearer ${key}` }),
        },
        body: JSON.stringify(body),
      });
      return { status: response.status, body: await response.text() };
    },
  });
  const reached = () => expect.poll(() => relay.round, { timeout: 1_000_000 }).toBe(relay.stopAt);
  const serveFor = async (url, rounds) => {
    Object.assign(relay, { url, stopAt: relay.stopAt + rounds });
    relay.goOn();
    await reached();
  };
  try {
    await addEndpoint(page, { baseUrl: server.baseUrl, model });
    await startQuickCanary(page);
    await reached();
    await expect(monitorRows(page)).toContainText('within their usual noise');

    await serveFor(swapUrl, SWAPPED);
    const sentence = monitorRows(page).getByText(`Since run ${LEARNING + QUIET + 1},`);
    await expect(sentence).toBeVisible();
    console.log(await sentence.textContent());

    await serveFor(usualUrl, 2);
    await expect(monitorRows(page)).toContainText('within their usual noise');
    await monitorRows(page).getByRole('link', { name: model }).click();
    await page.getByRole('button', { name: 'Export' }).click();
    const download = page.waitForEvent('download');
    await page.getByRole('menuitem', { name: 'Whole series as CSV' }).click();
    const csv = Buffer.concat(await (await (await download).createReadStream()).toArray());
    const [head, ...rows] = csv.toString().trim().split(/\r?\n/);
    const column = (name) => rows.map((row) => row.split(',')[head.split(',').indexOf(name)]);
    console.log(`logprob_distance: ${column('logprob_distance').join(' ')}`);
    expect(column('answers_changed').join('')).toBe(`${'0'.repeat(LEARNING + QUIET)}00110`);
  } finally {
    await server.close();
  }
});
