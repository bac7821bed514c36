import { expect, test } from 'vitest';
import { readEpisodes } from '../../../src/core/formats/read';
import { read, rowsOf } from './reading';

const COUNT = 200;
const many = (make) =>
  Array.from({ length: COUNT }, (_, at) => ({ ...make(at), log: 'x'.repeat(3000) }));
const completion = () => ({
  object: 'chat.completion',
  model: 'm',
  choices: [{ message: { content: 'a' } }],
});
const result = (at) => ({
  provider: { id: 'm' },
  prompt: { raw: `q${at}` },
  response: { output: 'a' },
});
const sample = (at) => ({ id: at, epoch: 1, input: `q${at}`, output: { completion: 'a' } });
const series = (at) => ({ metric: { job: `j${at}` }, value: [1.8e9, '1'] });

// The keys that tell the format come after the list.
test.each([
  ['promptfoo', { results: { results: many(result), timestamp: '2026-03-01T10:00:00Z' } }],
  ['Inspect', { samples: many(sample), eval: { task: 't', model: 'm' }, version: 2 }],
  ['OpenAI', { data: many(completion), object: 'list' }],
  ['Prometheus', { data: { result: many(series), resultType: 'vector' } }],
])('%s gives the same in slices as whole', async (name, document) => {
  const text = JSON.stringify(document, null, 1);
  const { format, rows } = await read(text);
  expect([format, rows.length]).toEqual([expect.stringContaining(name), COUNT]);
  // A list's items are each parsed whole.
  const small = JSON.stringify([document], (key, value) => (key === 'log' ? undefined : value));
  expect(rows).toEqual((await read(small)).rows);
});

/** A source with 260 MB of records, which is more than a document that is read whole may have. */
function longSource(before, make, after) {
  const log = Buffer.from(`{"log":"${'x'.repeat(2 ** 20)}",`);
  async function* slices() {
    yield Buffer.from(before);
    for (let at = 0; at < 260; at++) {
      yield log;
      yield Buffer.from(JSON.stringify(make(at)).slice(1) + (at < 259 ? ',' : after));
    }
  }
  return { size: 0, slices };
}

test.each([
  ['{"samples":[', sample, '],"eval":{"task":"t","model":"m"}}', {}],
  ['{"page":{"calls":[', (ms) => ({ ms }), ']}}', { valueField: 'ms', jsonPath: 'page.calls' }],
])(
  'the list in %s may pass the limit on what is read whole',
  { timeout: 120_000 },
  async (before, make, after, choices) => {
    const outcome = await readEpisodes(longSource(before, make, after), choices);
    expect(outcome.ok ? rowsOf(outcome.reading.series).length : outcome.refusal).toBe(260);
  },
);
