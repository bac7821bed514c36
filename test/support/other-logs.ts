/** Made-up logs of the same six calls, in the shapes of tracing tools that Waver has no reader for. */

export const CALLS = [
  ['Which city is the capital of France?', 'Paris'],
  ['Which planet is the largest?', 'Jupiter'],
  ['Which city is the capital of France?', 'Paris'],
  ['Which planet is the largest?', 'Saturn'],
  ['Which city is the capital of France?', undefined],
  ['Which planet is the largest?', 'Jupiter'],
].map(([prompt, answer], index) => ({
  prompt,
  answer,
  messages: [{ role: 'user', content: prompt }],
  completion: answer && {
    choices: [{ index: 0, message: { role: 'assistant', content: answer } }],
  },
  time: new Date(Date.UTC(2026, 2, 1, 10, index)),
  index,
}));

export const asLines = (records) => records.map((record) => JSON.stringify(record)).join('\n');

export function asTable(records, delimiter = ',') {
  const cell = (value) =>
    `"${(typeof value === 'object' ? JSON.stringify(value) : String(value ?? '')).replaceAll('"', '""')}"`;
  const rows = [Object.keys(records[0]), ...records.map(Object.values)];
  return rows.map((row) => row.map(cell).join(delimiter)).join('\r\n');
}

export const OBSERVATIONS = CALLS.map(({ messages, answer, time, index }) => ({
  id: `obs-${index}`,
  type: 'GENERATION',
  startTime: time.toISOString(),
  model: 'small-1',
  modelParameters: { temperature: 0.7 },
  input: messages,
  output: answer ? { role: 'assistant', content: answer } : null,
  usage: { input: 14, output: 2 },
  level: answer ? 'DEFAULT' : 'ERROR',
  latency: 0.4 + index / 10,
}));

export const LANGFUSE_PAGE = JSON.stringify(
  { data: OBSERVATIONS, meta: { page: 1, limit: 50, totalItems: 6 } },
  null,
  2,
);

export const LITELLM = asLines(
  CALLS.map(({ messages, completion, time }) => ({
    call_type: 'acompletion',
    status: completion ? 'success' : 'failure',
    startTime: time / 1000,
    model: 'small-1',
    prompt_tokens: 14,
    messages,
    response: completion ?? {},
  })),
);

export const LANGSMITH_RUNS = JSON.stringify(
  CALLS.map(({ messages, completion, time }) => ({
    run_type: 'llm',
    start_time: time.toISOString(),
    inputs: { messages, stream: false },
    outputs: completion ?? null,
    error: completion ? null : 'Timed out',
    extra: { metadata: { ls_model_name: 'small-1' } },
  })),
);

export const HELICONE_TABLE = asTable(
  CALLS.map(({ messages, completion, time }) => ({
    request_created_at: time.toISOString(),
    request_body: { model: 'small-1', messages },
    response_body: completion ?? { error: { message: 'Overloaded' } },
    response_status: completion ? 200 : 503,
  })),
);

const attribute = (key, stringValue) => ({ key, value: { stringValue } });
const inParts = (role, content) => JSON.stringify([{ role, parts: [{ type: 'text', content }] }]);

export const OPEN_TELEMETRY = JSON.stringify({
  resourceSpans: [CALLS.slice(0, 3), CALLS.slice(3)].map((calls) => ({
    scopeSpans: [
      {
        spans: calls.map(({ prompt, answer, time }) => ({
          startTimeUnixNano: `${time.getTime()}000000`,
          attributes: [
            attribute('gen_ai.request.model', 'small-1'),
            attribute('gen_ai.input.messages', inParts('user', prompt)),
            ...(answer ? [attribute('gen_ai.output.messages', inParts('assistant', answer))] : []),
          ],
        })),
      },
    ],
  })),
});

export const HOME_MADE = CALLS.map(({ prompt, answer, time }) => ({
  'Logged [UTC]': time.toISOString(),
  'we.sent': prompt,
  "bot's words": answer ?? '',
  engine: 'small-1',
}));
