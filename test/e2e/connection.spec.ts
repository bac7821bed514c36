import { test as base, expect, expectAccessible } from '../support/app';
import { embeddingsReply, startModelServer } from '../support/model-server';
import { addEndpoint, band, copiedRun, runPrompt, verdict } from '../support/probe-page';

const PROMPT = 'Capital of France?';
const ANSWERS = ['Paris', 'Paris', 'The City of Light', 'Paris', 'Lyon'];

const test = base.extend({
  /** Starts a scripted server and adds it as the endpoint. */
  connect: async ({ page }, use) => {
    let server;
    await use(async (options, address = (baseUrl) => baseUrl) => {
      server = await startModelServer({ reply: () => 'Paris', ...options });
      await addEndpoint(page, { baseUrl: address(server.baseUrl) });
      return server;
    });
    await server?.close();
  },
});

async function chooseScorer(page, method, modelLabel) {
  await page.locator('summary', { hasText: 'Settings' }).click();
  await page.getByLabel('Method', { exact: true }).selectOption(method);
  await page.getByLabel('Compared at').selectOption({ index: 1 });
  await page.getByLabel(modelLabel).fill('scorer');
}

/** One server for both: the probed model says `ANSWERS`, and `score` replies for the scorer. */
const withScorer = (score) => ({
  reply: (request, index) => (request.body.model === 'scorer' ? score(request) : ANSWERS[index]),
});

test('a server that is down is called that', async ({ page, connect }) => {
  const server = await connect();
  await server.close();
  await runPrompt(page, PROMPT);
  await expect(page.getByRole('alert')).toContainText(
    `Nothing answered at ${new URL(server.baseUrl).origin}: the server is down`,
  );
  await expect(verdict(page)).toContainText('Failed to measure');
  await expectAccessible(page);
});

test("a server that refuses CORS is told this page's origin", async ({ page, connect }) => {
  const server = await connect({ cors: false });
  await runPrompt(page, PROMPT);
  await expect(page.getByRole('alert')).toContainText('is up but does not allow calls');
  await expect(page.getByRole('alert')).toContainText(
    `Access-Control-Allow-Origin: ${new URL(page.url()).origin}`,
  );
  expect(server.requests).toEqual([]);
});

test('a missing /v1 is suggested', async ({ page, connect }) => {
  const server = await connect(
    { reply: () => ({ status: 404, body: '404 page not found' }) },
    (baseUrl) => new URL(baseUrl).origin,
  );
  await runPrompt(page, PROMPT);
  await expect(page.getByRole('alert')).toContainText(`Try ${server.baseUrl} as the base URL.`);
});

test('a refused parameter is swapped, and the swap is shown', async ({ page, connect }) => {
  const refusal = {
    status: 400,
    body: { error: { param: 'max_tokens', code: 'unsupported_parameter' } },
  };
  const server = await connect({ reply: ({ body }) => ('max_tokens' in body ? refusal : 'Paris') });
  await runPrompt(page, PROMPT);
  await expect(band(page)).toHaveText('Stable');
  await expect(
    page.getByText('refused max_tokens, so max_completion_tokens was sent instead'),
  ).toBeVisible();
  expect(server.requests.filter(({ body }) => body.max_completion_tokens)).toHaveLength(5);
});

test('a rate limit is waited out, and costs no sample', async ({ page, connect }) => {
  const limited = { status: 429, headers: { 'retry-after': '1' } };
  const server = await connect({ reply: (_, index) => (index ? 'Paris' : limited) });
  await runPrompt(page, PROMPT);
  await expect(band(page)).toHaveText('Stable');
  expect((await copiedRun(page)).responses).toEqual(Array(5).fill('Paris'));
  expect(server.requests).toHaveLength(6);
});

test('a probe by judge asks about each pair of distinct answers', async ({ page, connect }) => {
  const server = await connect(
    withScorer(({ prompt }) => (prompt.includes('Lyon') ? 'DIFFERENT' : 'SAME')),
  );
  await chooseScorer(page, 'judge', 'Judging model');
  await expect(page.getByText('5 requests, and up to 10 to compare')).toBeVisible();
  await runPrompt(page, PROMPT);
  await expect(verdict(page)).toContainText('40.0%');
  expect(await copiedRun(page)).toMatchObject({ method: 'judge' });
  expect(server.requests).toHaveLength(5 + 3);
  await expectAccessible(page);
});

test('a judge that gives no verdict is a fault, with the reason', async ({ page, connect }) => {
  await connect(withScorer(() => 'France is lovely.'));
  await chooseScorer(page, 'judge', 'Judging model');
  await runPrompt(page, PROMPT);
  await expect(verdict(page)).toContainText('Failed to measure');
  await expect(page.getByText('The judge gave no clear verdict')).toBeVisible();
});

test('a probe by embedding sends the distinct answers once', async ({ page, connect }) => {
  const server = await connect(
    withScorer((request) =>
      embeddingsReply(request, (text) => (text === 'Lyon' ? [3, 4] : [1, 0])),
    ),
  );
  await chooseScorer(page, 'embedding', 'Embedding model');
  await runPrompt(page, PROMPT);
  await expect(verdict(page)).toContainText('16.0%');
  expect(await copiedRun(page)).toMatchObject({ method: 'embedding' });
  expect(server.requests.slice(5)).toMatchObject([
    { path: '/v1/embeddings', body: { input: { length: 3 } } },
  ]);
});
