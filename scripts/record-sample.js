// Records the sample workspace's answers from real servers.
// Usage: node scripts/record-sample.js llamacpp=BASE_URL,MODEL ollama=BASE_URL,MODEL
import { writeFileSync } from 'node:fs';

const ROUNDS = 2;
const SETTINGS = {
  system: 'Answer in one short sentence.',
  samples: 5,
  temperature: 0.7,
  maxTokens: 32,
};
const PROMPTS = [
  { prompt: 'What is the capital of France?', expected: 'Paris' },
  { prompt: 'What is the capital of Australia?', expected: 'Canberra' },
  { prompt: 'How many legs does a spider have?', expected: '8' },
  { prompt: 'Which planet is closest to the Sun?', expected: 'Mercury' },
  { prompt: 'What is 17 times 23?', expected: '391' },
  { prompt: 'What is the capital of Turkey?', expected: 'Ankara' },
];

async function ask(baseUrl, model, prompt) {
  const start = Date.now();
  const messages = [
    { role: 'system', content: SETTINGS.system },
    { role: 'user', content: prompt },
  ];
  const { temperature, maxTokens: max_tokens } = SETTINGS;
  const response = await fetch(`${baseUrl}/chat/completions`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ model, messages, temperature, max_tokens }),
  });
  if (!response.ok) throw new Error(`${baseUrl} answered ${response.status}.`);
  const {
    choices,
    usage,
    model: servedModel,
    system_fingerprint: fingerprint,
  } = await response.json();
  return {
    text: choices[0].message.content,
    cutOff: choices[0].finish_reason === 'length',
    servedModel,
    fingerprint,
    latencyMs: Date.now() - start,
    prompt: usage.prompt_tokens,
    completion: usage.completion_tokens,
  };
}

const servers = process.argv.slice(2).map((argument) => argument.split(/[=,]/));
const rounds = [];
for (let round = 0; round < ROUNDS; round++) {
  const runs = [];
  for (const [preset, baseUrl, model] of servers) {
    for (const [index, { prompt }] of PROMPTS.entries()) {
      const replies = [];
      while (replies.length < SETTINGS.samples) replies.push(await ask(baseUrl, model, prompt));
      runs.push({ preset, model, prompt: index, time: Date.now(), replies });
    }
  }
  rounds.push(runs);
  console.log(`Recorded round ${round + 1} of ${ROUNDS}.`);
  const recording = { settings: SETTINGS, prompts: PROMPTS, rounds };
  writeFileSync('src/core/sample/recording.json', `${JSON.stringify(recording)}\n`);
}
