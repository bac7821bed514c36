import fc from 'fast-check';
import { expect, test } from 'vitest';
import { read } from './reading';

// These follow from the episodes before a prompt's own, so they are no score of that prompt.
const CARRIED = /^(ci_ema_out|al_out|warn|ghost_.*)$/;

const ANSWERS = [
  'Paris',
  'paris.',
  'Lyon',
  'It is Paris, on the Seine.',
  'The capital is not Paris.',
  'I cannot help with that.',
  'Many say Lyon, which is larger than it looks, although Paris is the seat of the government.',
  'yes',
  'No.',
  42,
  '41.9',
  '{"city": "Paris", "why": "It has the parliament."}',
  '{"city": "Lyon"}',
  '{"city": ',
  '```py\nprint(1)\n```',
  { tool_calls: [{ name: 'lookup', arguments: { city: 'Paris' } }] },
  { refusal: 'No.' },
  '',
];

const row = (prompts) =>
  fc.record({
    model: fc.constantFrom('small', 'large'),
    prompt: fc.constantFrom(...prompts),
    response: fc.constantFrom(...ANSWERS),
    expected: fc.constantFrom(null, null, 'Paris', 'Paris', 'Paris', 'Paris', 'Paris', 'Paris'),
    error: fc.constantFrom(null, null, null, null, 'timeout', 'overloaded'),
    finish_reason: fc.constantFrom('stop', 'stop', 'length'),
    time: fc.integer({ min: 1_770_000_000, max: 1_770_200_000 }),
    latency_ms: fc.double({ min: 0, max: 5000, noNaN: true }),
    cost: fc.double({ min: 0, max: 1, noNaN: true }),
  });

const shuffled = (rows) =>
  rows.chain((all) =>
    fc.tuple(fc.constant(all), fc.shuffledSubarray(all, { minLength: all.length })),
  );

async function scoresOf(rows, choices) {
  const reading = await read(rows.map((each) => JSON.stringify(each)).join('\n'), choices);
  const asked = reading.series.flatMap(({ answers }) => answers.rows);
  return Object.fromEntries(
    reading.rows.map((episode, index) => [
      `${episode.series}, ${asked[index].prompt}, ${episode.time}`,
      Object.fromEntries(Object.entries(episode).filter(([name]) => !CARRIED.test(name))),
    ]),
  );
}

const choices = fc.record({
  method: fc.constantFrom('answer', 'answer', 'jaccard', 'length', 'fingerprint'),
  split: fc.constantFrom(undefined, 'day'),
});

async function holdsFor(rows, numRuns, someChoices = choices) {
  await fc.assert(
    fc.asyncProperty(shuffled(rows), someChoices, async ([before, after], chosen) => {
      expect(await scoresOf(after, chosen)).toEqual(await scoresOf(before, chosen));
    }),
    { numRuns },
  );
}

test("shuffling the rows changes no prompt's score", { timeout: 120_000 }, async () => {
  const prompts = ['Capital of France?', 'Is it Paris?', 'Answer as JSON.'];
  await holdsFor(fc.array(row(prompts), { minLength: 1, maxLength: 40, size: 'max' }), 150);
});

test('nor does it where a prompt has more answers than are scored', async () => {
  const rows = fc.array(row(['Capital of France?']), { minLength: 450, maxLength: 600 });
  await holdsFor(rows, 4, fc.constant({}));
});
