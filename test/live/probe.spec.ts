import { callsIn } from '../../src/core/agreement/tool-calls';
import { expect, paste, scoreChart, test } from '../support/app';
import {
  addEndpoint,
  band,
  copiedRun,
  runPrompt,
  thresholdCheck,
  verdict,
} from '../support/probe-page';

const {
  WAVER_LIVE_URL: baseUrl,
  WAVER_LIVE_MODEL: model,
  WAVER_LIVE_KEY: key,
  WAVER_LIVE_EMBEDDING_URL: embeddingUrl,
  WAVER_LIVE_EMBEDDING_MODEL: embeddingModel,
} = process.env;
const FULL_SCALE = 65535;
const OPEN_PROMPT = 'Invent a name for a cat, in one sentence.';

test.skip(!baseUrl || !model, 'Set WAVER_LIVE_URL and WAVER_LIVE_MODEL to probe a server.');

/** Few and short answers, since the model may be on a CPU. */
async function keepSmall(page) {
  await page.locator('summary', { hasText: 'Settings' }).click();
  await page.getByLabel('Samples', { exact: true }).fill('3');
  await page.getByLabel('Token cap').fill('60');
}

async function runRequest(page, body) {
  await page.getByLabel('Prompt', { exact: true }).focus();
  await paste(page, JSON.stringify(body));
  await expect(page.getByRole('button', { name: 'Undo' })).toBeVisible();
  await page.getByRole('button', { name: 'Run', exact: true }).click();
}

/** Runs a prompt, or a whole request body, and checks that every answer was scored. */
async function probe(page, prompt) {
  if (typeof prompt === 'string') await runPrompt(page, prompt);
  else await runRequest(page, prompt);
  await expect(verdict(page)).toBeVisible({ timeout: 540_000 });
  expect(await page.getByRole('alert').allInnerTexts()).toEqual([]);

  const { method, responses, scores } = await copiedRun(page);
  const ci = Math.round(scores.reduce((sum, score) => sum + score) / scores.length) / FULL_SCALE;
  const percent = `${(ci * 100).toFixed(1)}%`;
  const headline = await verdict(page).getByRole('heading').first().innerText();
  console.log(
    JSON.stringify(
      {
        model,
        method,
        prompt: prompt.messages?.at(-1).content ?? prompt,
        responses,
        scores,
        ci: percent,
        headline,
      },
      null,
      2,
    ),
  );
  expect(responses).toHaveLength(3);
  expect(scores).not.toContain(null);
  await expect(verdict(page)).toContainText(percent);
  return { method, responses, ci, percent };
}

for (const prompt of ['What is the capital of France?', OPEN_PROMPT]) {
  test(`a real model's run reaches its chart and threshold check: ${prompt}`, async ({ page }) => {
    await addEndpoint(page, { baseUrl, model, key });
    await keepSmall(page);
    const { method, ci, percent } = await probe(page, prompt);
    expect(method).toBe('answer');

    await page.getByRole('link', { name: 'Open its series' }).click();
    await page.reload();
    await expect(scoreChart(page)).toBeVisible();
    await expect(thresholdCheck(page)).toContainText(ci > 0.45 ? percent : /no alerts/i);
    console.log(
      `Threshold check: ${(await thresholdCheck(page).innerText()).replace(/\s+/g, ' ')}`,
    );
  });
}

const objectOf = (properties) => ({
  type: 'object',
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
});
const orderTool = (name, description) => ({
  type: 'function',
  function: { name, description, parameters: objectOf({ order_id: { type: 'integer' } }) },
});

/** A turn in which the tool was called. A small model needs the examples to call one itself. */
const earlierTurn = (order) => [
  { role: 'user', content: `Where is order ${order}?` },
  {
    role: 'assistant',
    content: null,
    tool_calls: [
      {
        id: `call0${order}`,
        type: 'function',
        function: { name: 'lookup_order', arguments: `{"order_id": ${order}}` },
      },
    ],
  },
  { role: 'tool', tool_call_id: `call0${order}`, content: 'shipped' },
  { role: 'assistant', content: 'It has shipped.' },
];

test("a real model's tool calls are its answers", async ({ page }) => {
  await addEndpoint(page, { baseUrl, model, key });
  await keepSmall(page);
  const { responses } = await probe(page, {
    messages: [
      ...[1203, 8850].flatMap(earlierTurn),
      { role: 'user', content: 'Where is order 4417?' },
    ],
    tools: [
      orderTool('lookup_order', 'Finds where an order is.'),
      orderTool('issue_refund', 'Refunds an order.'),
    ],
    tool_choice: 'required',
    temperature: 0.2,
  });
  const call = { name: 'lookup_order', arguments: { order_id: 4417 } };
  expect(responses.map(callsIn)).toEqual([[call], [call], [call]]);
  await expect(band(page)).toHaveText('Stable');
  await expect(page.getByRole('list', { name: 'Answers' })).toContainText('lookup_order');
});

test('a real model is held to a JSON schema, and compared field by field', async ({ page }) => {
  const fields = { team: ['billing', 'shipping', 'technical'], urgency: ['low', 'high'] };
  const schema = objectOf({ team: { enum: fields.team }, urgency: { enum: fields.urgency } });
  await addEndpoint(page, { baseUrl, model, key });
  await keepSmall(page);
  // The prompt names no field, so only the schema can have put them into the answers.
  const { responses, ci } = await probe(page, {
    messages: [{ role: 'user', content: 'Classify this ticket: I was charged twice for March.' }],
    response_format: { type: 'json_schema', json_schema: { name: 'ticket', strict: true, schema } },
  });
  const tickets = responses.map((text) => JSON.parse(text));
  for (const { team, urgency, ...rest } of tickets) {
    expect(fields.team).toContain(team);
    expect(fields.urgency).toContain(urgency);
    expect(rest).toEqual({});
  }
  expect(ci > 0).toBe(new Set(tickets.map(({ team, urgency }) => team + urgency)).size > 1);
  await expect(page.getByRole('region', { name: 'What varies' })).toContainText('urgency');
});

test("a real embedding model scores a real model's answers", async ({ page }) => {
  if (!embeddingUrl || !embeddingModel) {
    const reason =
      'Set WAVER_LIVE_EMBEDDING_URL and WAVER_LIVE_EMBEDDING_MODEL to test embeddings.';
    console.log(`Skipped. ${reason}`);
    test.skip(true, reason);
  }
  await addEndpoint(page, { baseUrl, model, key });
  const endpoint = page.getByLabel('Endpoint', { exact: true });
  const probed = await endpoint.inputValue();
  await page.getByRole('button', { name: 'Manage endpoints' }).click();
  await page.getByRole('menuitem', { name: 'Add another' }).click();
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Provider').selectOption('Custom');
  await dialog.getByLabel('Base URL').fill(embeddingUrl);
  await dialog.getByLabel('Model', { exact: true }).fill(embeddingModel);
  await dialog.getByRole('button', { name: 'Save' }).click();
  await expect(endpoint).not.toHaveValue(probed);
  const scorer = await endpoint.inputValue();
  await endpoint.selectOption(probed);

  await keepSmall(page);
  await page.getByLabel('Method', { exact: true }).selectOption('embedding');
  await page.getByLabel('Compared at').selectOption(scorer);
  const { method, responses, ci } = await probe(page, OPEN_PROMPT);
  expect(method).toBe('embedding');
  expect(ci > 0).toBe(new Set(responses.map((text) => text.trim().toLowerCase())).size > 1);
});
