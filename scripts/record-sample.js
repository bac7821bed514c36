// Records the sample's answers through llama-server, and keeps every answer as it came.
// Usage: node scripts/record-sample.js LLAMA_SERVER FOLDER
// The folder holds smollm2-360M-Q8_0.gguf, smollm2-360M-Q4_0.gguf and smollm2-135M-Q8_0.gguf.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const TICKETS = {
  payment: [
    'My card was declined at checkout, but the money has left my bank.',
    'Could you send me the invoice for order 48213?',
    'I cancelled in March and you are still charging me. Stop it now!',
    'Can I pay by bank transfer instead of by card?',
    'I was promised a refund two weeks ago and have not seen it.',
  ],
  delivery: [
    'Tracking says delivered, but there is nothing at my door.',
    'Do you ship to Norway, and how long does it take?',
    'My order is a week late and the wedding is on Saturday!',
    'Please leave the parcel with my neighbour at number 12.',
    'The courier brought two of my three boxes.',
  ],
  login: [
    'The password reset email never arrives.',
    'I am locked out of my account and have a demo in an hour!',
    'How do I turn on two-factor authentication?',
    'I have a new phone and cannot get my sign-in code.',
    'Can I sign in with Google instead of a password?',
  ],
  bug: [
    'The search page has been blank since the last update.',
    'Exporting to PDF gives error 500. Our whole team is blocked!',
    'In dark mode the menu text is black on black.',
    'The Android app freezes whenever I upload a photo.',
    'Sorting by date puts the items in the wrong order.',
  ],
};
const WATCHED = { prompt: 'The app crashes when I open settings.', expected: { topic: 'bug' } };
const ROUNDS = { before: 12, after: 6 };

const EXAMPLES = [
  ['Where is my package? No rush.', 'delivery', 'low'],
  ['You overcharged my card, refund it now!', 'payment', 'high'],
  ['How do I change my password?', 'login', 'low'],
  ['The app shows an error and we cannot work!', 'bug', 'high'],
  ['The courier lost my parcel and I need it today!', 'delivery', 'high'],
];
const SCHEMA = {
  type: 'object',
  properties: { topic: { enum: Object.keys(TICKETS) }, urgency: { enum: ['low', 'high'] } },
  required: ['topic', 'urgency'],
  additionalProperties: false,
};
const SETTINGS = {
  system: [
    'Say what the support ticket is about, as JSON. The topic is delivery, payment, login or bug. The urgency is low or high.',
    ...EXAMPLES.map(
      ([ticket, topic, urgency]) => `Ticket: ${ticket}\n${JSON.stringify({ topic, urgency })}`,
    ),
  ].join('\n\n'),
  samples: 5,
  temperature: 0.3,
  maxTokens: 32,
  responseFormat: { type: 'json_schema', json_schema: { name: 'ticket', schema: SCHEMA } },
};

const [llamaServer, folder] = process.argv.slice(2);
if (!folder) throw new Error('Usage: node scripts/record-sample.js LLAMA_SERVER FOLDER');

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

async function ask(address, model, prompt) {
  const start = Date.now();
  const response = await fetch(`${address}/v1/chat/completions`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({
      model,
      messages: [
        { role: 'system', content: SETTINGS.system },
        { role: 'user', content: prompt },
      ],
      temperature: SETTINGS.temperature,
      max_tokens: SETTINGS.maxTokens,
      response_format: SETTINGS.responseFormat,
    }),
  });
  if (!response.ok) throw new Error(`${model} answered ${response.status}.`);
  const { choices, usage } = await response.json();
  return {
    text: choices[0].message.content,
    cutOff: choices[0].finish_reason === 'length',
    latencyMs: Date.now() - start,
    tokens: [usage.prompt_tokens, usage.completion_tokens],
  };
}

/** Serves one file under the name `servedAs`, and takes one run of each prompt. */
async function record({ size, quantisation, servedAs, port }, prompts) {
  const address = `http://127.0.0.1:${port}`;
  const file = join(folder, `smollm2-${size}-${quantisation}.gguf`);
  const flags = `--alias ${servedAs} --host 127.0.0.1 --port ${port} -t 1 -np 1 -c 1024`;
  const server = spawn(llamaServer, ['-m', file, ...flags.split(' ')], { stdio: 'ignore' });
  const exit = once(server, 'exit');
  try {
    while (!(await fetch(`${address}/health`).catch(() => undefined))?.ok) {
      if (server.exitCode !== null) throw new Error(`llama-server could not serve ${file}.`);
      await sleep(500);
    }
    const { build_info: build } = await (await fetch(`${address}/props`)).json();
    const runs = [];
    for (const { prompt } of prompts) {
      const replies = [];
      while (replies.length < SETTINGS.samples) replies.push(await ask(address, servedAs, prompt));
      runs.push({ time: Date.now(), replies });
      console.log(`${servedAs}, ${size}: run ${runs.length} of ${prompts.length}`);
    }
    return { model: `SmolLM2-${size}-Instruct`, quantisation, servedAs, build, runs };
  } finally {
    server.kill();
    await exit;
  }
}

async function recordQuantisation(quantisation, prompts) {
  const servedAs = `SmolLM2-360M-${quantisation}`;
  return record({ size: '360M', quantisation, servedAs, port: await freePort() }, prompts);
}

/** A smaller model takes over the address and the name of a larger one. */
async function recordSwap() {
  const served = { quantisation: 'Q8_0', servedAs: 'ticket-router', port: await freePort() };
  const before = await record({ ...served, size: '360M' }, Array(ROUNDS.before).fill(WATCHED));
  const after = await record({ ...served, size: '135M' }, Array(ROUNDS.after).fill(WATCHED));
  return { ...WATCHED, before, after };
}

// The topics take turns, so that the top of the grid shows all of them.
const prompts = TICKETS.bug.flatMap((_, index) =>
  Object.entries(TICKETS).map(([topic, texts]) => ({ prompt: texts[index], expected: { topic } })),
);
const [swap, ...columns] = await Promise.all([
  recordSwap(),
  ...['Q8_0', 'Q4_0'].map((quantisation) => recordQuantisation(quantisation, prompts)),
]);
writeFileSync(
  new URL('../src/core/sample/recording.json', import.meta.url),
  `${JSON.stringify({ settings: SETTINGS, suite: { prompts, columns }, swap })}\n`,
);
