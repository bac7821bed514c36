import { describe, expect, test } from 'vitest';
import { settingsInWords } from '../../../src/core/comparison';
import { differencesOf } from '../../../src/core/comparison/settings';
import { DEFAULT_SETTINGS } from '../../../src/core/probes/settings';
import { seededRandom } from '../../../src/core/random';
import { compareRows, suiteRun } from '../../support/compared';
import { BLUE_SKY } from '../../support/runs';
import { FIVE_ANSWERS, QUESTION, rightAt } from '../../support/simulated-models';

const SLOW = 120_000;
const five = (make) => Array.from({ length: 5 }, (_, at) => (make?.call ? make(at) : make));
const twenty = (model, first = model) => [first, ...Array(19).fill(model)];
const compareOne = (before, after, asked = {}) =>
  compareRows(...[before, after].map((responses) => [{ prompt: QUESTION, responses, ...asked }]));

async function trials(count, before, after, expected) {
  const random = seededRandom(1);
  const results = [];
  while (results.length < count)
    results.push(
      await compareRows(...[before, after].map((one) => suiteRun(one, random, expected))),
    );
  return results;
}

test('the share of a right answer leaves out the wrong prose beside it', async () => {
  const right = 'The capital of Australia is Canberra.';
  const after = [
    "You're asking me about the capital of Australia, which is located in the state",
    "I'm sorry, but as an AI assistant, I don't have the ability",
    "I'm sorry, but as a text-based model, I don't have",
    "I'm sorry, but as a text-based model, I don't have",
    right,
  ];
  const asked = { prompt: 'What is the capital of Australia?', expected: 'Canberra' };
  const { prompts } = await compareOne(five(right), after, asked);
  expect(prompts[0].movement).toBe('“Canberra” fell from 100% to 20%');
});

describe('20 prompts of 5 samples', () => {
  test.each([
    ['right 90% of the time', rightAt(0.9), 'Paris'],
    ['with five answers and none expected', FIVE_ANSWERS, undefined],
  ])(
    'an unchanged model %s fails at most 5% of comparisons',
    async (_, model, expected) => {
      const results = await trials(100, twenty(model), twenty(model), expected);
      const failed = results.filter(({ decision }) => !['same', 'better'].includes(decision));
      expect(failed.length).toBeLessThanOrEqual(5);
    },
    SLOW,
  );

  test(
    '90% falling to 70% is worse at least 80% of the time',
    async () => {
      const results = await trials(50, twenty(rightAt(0.9)), twenty(rightAt(0.7)), 'Paris');
      expect(results.filter(({ decision }) => decision === 'worse').length).toBeGreaterThanOrEqual(
        40,
      );
    },
    SLOW,
  );

  test.each([
    ['worse', 'Paris'],
    ['changed', undefined],
  ])(
    'one prompt going from always Paris to always Lyon is %s, and is named first',
    async (decision, expected) => {
      const [before, after] = [1, 0].map((share) => twenty(rightAt(0.9), rightAt(share)));
      for (const result of await trials(10, before, after, expected)) {
        expect(result.decision).toBe(decision);
        expect(result.prompts[0]).toMatchObject({
          prompt: `${QUESTION} (1)`,
          decision,
          movement: '“Lyon” rose from 0% to 100%',
          before: { answers: [{ label: 'Paris', count: 5 }] },
          after: { answers: [{ label: 'Lyon', count: 5 }] },
        });
      }
    },
    SLOW,
  );

  test('a gain is better and no change, and the same answers give the same result', async () => {
    const [[one], [again]] = [
      await trials(1, twenty(rightAt(0.4)), twenty(rightAt(0.95)), 'Paris'),
      await trials(1, twenty(rightAt(0.4)), twenty(rightAt(0.95)), 'Paris'),
    ];
    expect(one.decision).toBe('better');
    expect(one.prompts.map(({ decision }) => decision)).not.toContain('changed');
    expect(one.accuracyChange.low).toBeGreaterThan(0.3);
    expect(again).toEqual(one);
  });

  test('the same says what could hide, and the samples that it names do settle it', async () => {
    const random = seededRandom(2);
    const run = (samples) => suiteRun(twenty(rightAt(0.8)), random, 'Paris', samples);
    const { decision, hiding, notes } = await compareRows(run(5), run(5));
    expect(decision).toBe('same');
    expect(notes[0]).toMatch(
      /^A drop in accuracy of up to \d+ points could still hide. About \d+ samples/,
    );
    const { low, high } = (await compareRows(run(hiding.samples), run(hiding.samples)))
      .accuracyChange;
    expect((high - low) / 2).toBeCloseTo(0.05, 1.8);
  });

  test(
    'the interval of the accuracy holds the truth about 19 times in 20',
    async () => {
      const results = await trials(40, twenty(rightAt(0.9)), twenty(rightAt(0.9)), 'Paris');
      const intervals = results.flatMap(({ before, after }) => [before.accuracy, after.accuracy]);
      expect(
        intervals.filter(({ low, high }) => low > 0.9 || high < 0.9).length,
      ).toBeLessThanOrEqual(6);
    },
    SLOW,
  );
});

describe('one prompt', () => {
  let id = 1000;
  const ticket =
    (urgency, confidence = 0.9) =>
    (at) =>
      JSON.stringify({
        id: id++,
        team: 'billing',
        urgency,
        confidence: confidence + ((at * 7 + id) % 10) / 1000,
        reason: `Seen ${id}.`,
      });
  const call = (name) => ({ text: '', toolCalls: [{ name, arguments: '{}' }] });
  const PARIS = { expected: 'Paris' };
  const SKY = { prompt: 'Why is the sky blue?' };
  const TICKET = { prompt: 'Classify this ticket as JSON.' };

  test.each([
    ['in other words', five('Paris'), five('The capital of France is Paris.'), {}, 'same'],
    ['falling to 20%', five('Paris'), ['Paris', ...five('Lyon').slice(1)], PARIS, 'worse'],
    ['one stray answer', five('Paris'), ['Lyon', ...five('Paris').slice(1)], PARIS, 'same'],
    ['wrong in another way', five('Nice'), five('Lyon'), PARIS, 'changed'],
    [
      'with another right answer',
      five('Paris'),
      five('Lyon'),
      { expected: ['Paris', 'Lyon'] },
      'same',
    ],
    ['with empty replies', five('Paris'), five(''), PARIS, 'worse'],
    [
      'with requests that failed',
      five('Paris'),
      ['Paris', 'Paris', null, null, null],
      PARIS,
      'not assessed',
    ],
    ['with too few samples', ['Paris', 'Paris'], ['Lyon', 'Lyon'], {}, 'not assessed'],
    ['with one sample that broke', ['Paris'], ['Lyon'], PARIS, 'not assessed'],
    [
      'whose answers never repeat',
      five((at) => `${at}`),
      five((at) => `${at + 7}`),
      { prompt: 'Pick a number.' },
      'not assessed',
    ],
    ['in prose', five(BLUE_SKY[0]), five(BLUE_SKY[1]), SKY, 'not assessed'],
    [
      'whose prose turns to refusals',
      five(BLUE_SKY[0]),
      five("I'm sorry, but I can't help with that."),
      SKY,
      'changed',
    ],
    ['whose id and confidence vary', five(ticket('low')), five(ticket('low')), TICKET, 'same'],
  ])('%s', async (_, before, after, asked, decision) => {
    const result = await compareOne(before, after, asked);
    expect([result.decision, result.prompts[0].decision]).toEqual([decision, decision]);
  });

  test.each([
    [/^urgency: high rose from 0% to 100%/, five(ticket('low')), five(ticket('high')), TICKET],
    [
      /^urgency: high rose/,
      five(ticket('low')),
      five(ticket('high')),
      { ...TICKET, expected: { team: 'billing' } },
    ],
    [/^confidence: below 0\.9\d* rose/, five(ticket('low')), five(ticket('low', 0.3)), TICKET],
    [/^calls of refund rose/, five(call('lookup')), five(call('refund')), {}],
  ])('is changed, by %s', async (movement, before, after, asked) => {
    const { decision, prompts } = await compareOne(before, after, asked);
    expect([decision, prompts[0].movement]).toEqual(['changed', expect.stringMatching(movement)]);
  });

  test('counts and explains JSON by what decides, and not by its confidence', async () => {
    const reply = (team, confidence) => JSON.stringify({ team, confidence });
    const { prompts } = await compareOne(
      five((at) => reply('billing', 0.9 + at / 100)),
      five((at) => reply(at < 3 ? 'other' : 'billing', 0.8 + at / 100)),
      { ...TICKET, expected: { team: 'billing' } },
    );
    expect(prompts[0]).toMatchObject({
      movement: 'team: other rose from 0% to 60%',
      before: { answers: [{ label: 'team: billing (any confidence)', count: 5, right: true }] },
    });
  });

  test('that is the same says if it is now always wrong, or no longer bare JSON', async () => {
    const half = ['Paris', 'Paris', 'Paris', 'Lyon', 'Lyon'];
    expect((await compareOne(half, five('Lyon'), PARIS)).finding).toContain('was wrong every time');
    const fenced = await compareOne(
      five('{"a": 1}'),
      five('Sure!\n```json\n{"a": 1}\n```'),
      TICKET,
    );
    expect([fenced.decision, fenced.notes.at(-1)]).toEqual([
      'same',
      expect.stringContaining('code fence'),
    ]);
  });

  test('pairs with another prompt, and is checked against its own expected answer', async () => {
    const { decision, settings } = await compareRows(
      [{ prompt: 'France?', expected: 'Paris', responses: five('Paris') }],
      [{ prompt: 'Peru?', expected: 'Lima', responses: five('Lima') }],
    );
    expect(decision).toBe('same');
    expect(settings).toEqual([{ name: 'Prompt', before: 'France?', after: 'Peru?' }]);
  });
});

describe('pairing', () => {
  const row = (prompt, answer = 'Paris', more = {}) => ({
    prompt,
    responses: five(answer),
    ...more,
  });
  const chat = (system, opening) => ({
    messages: [
      { role: 'system', content: system },
      { role: 'user', content: opening },
      { role: 'user', content: 'Yes' },
    ],
  });

  test('without a shared prompt is not assessed, and says what to do', async () => {
    const result = await compareRows([row('A?'), row('B?')], [row('C?'), row('D?')]);
    expect(result).toMatchObject({
      decision: 'not assessed',
      notes: [expect.stringContaining('Run the same prompts')],
    });
  });

  test('names what one side lacks, and pools a prompt that recurs', async () => {
    const { notes, before, prompts } = await compareRows(
      [row('A?'), row('B?'), row('A?')],
      [row('A?')],
    );
    expect(notes).toContain('1 prompt that only old has was left out.');
    expect([before.unpaired, prompts[0].before.samples]).toEqual([1, 10]);
  });

  test('never passes on a few of the prompts, or on blank replies', async () => {
    const few = await compareRows([row('A?'), row('B?'), row('C?')], [row('A?')]);
    expect(few).toMatchObject({
      decision: 'not assessed',
      finding: expect.stringContaining('Only 1 of the 3'),
    });
    expect((await compareOne(five(''), five(''))).decision).toBe('not assessed');
  });

  test('tells conversations apart by all but their system message', async () => {
    const result = await compareRows(
      [row('Yes', 'Paris', chat('Old', 'France?')), row('Yes', 'Lima', chat('Old', 'Peru?'))],
      [row('Yes', 'Lima', chat('New', 'Peru?')), row('Yes', 'Paris', chat('New', 'France?'))],
    );
    expect(result.prompts.map(({ decision }) => decision)).toEqual(['same', 'same']);
  });

  test('lets many prompts of one sample decide together', async () => {
    const run = (wrong) =>
      Array.from({ length: 100 }, (_, at) => ({
        prompt: `${QUESTION} ${at}`,
        expected: 'Paris',
        responses: [at < wrong ? 'Lyon' : 'Paris'],
      }));
    const { decision, finding } = await compareRows(run(10), run(70));
    expect([decision, finding]).toEqual(['worse', 'Accuracy fell from 90% to 30%.']);
  });
});

test('only settings that are known of both sides differ, and none holds a path', () => {
  const asked = (changes) =>
    settingsInWords({ ...DEFAULT_SETTINGS, baseUrl: 'https://a.example/acct/v1', ...changes });
  expect(
    asked({ extraBody: { top_p: 0.9, extra_headers: { a: 'secret' } } })['Extra body fields'],
  ).toMatch(/^top_p: 0\.9, extra_headers \(#\w{4}\)$/);
  expect(differencesOf(asked({}), settingsInWords({ model: 'm' }))).toEqual([]);
  expect(
    differencesOf(asked({}), asked({ seed: 1, baseUrl: 'https://b.example/acct/v1' })),
  ).toEqual([
    { name: 'Server', before: 'a.example', after: 'b.example' },
    { name: 'Seed', before: 'None', after: '1' },
  ]);
});

describe('a regression does not pass', () => {
  const suite = (replyOf, more = {}) =>
    Array.from({ length: 10 }, (_, at) => ({
      prompt: `Classify ticket ${at} as JSON.`,
      responses: five((sample) => replyOf(at, sample)),
      ...more,
    }));
  const json = JSON.stringify;
  const BILLING = { expected: { team: 'billing' } };
  const YES = { prompt: 'Is 7 a prime number?', expected: 'yes' };

  test.each([
    [
      'behind requests that fail',
      suite(() => json({ team: 'billing' }), BILLING),
      suite((at) => (at < 2 ? null : json({ team: 'billing' })), BILLING),
      'not assessed',
    ],
    [
      'behind a gain',
      suite((at) => json({ team: at < 3 ? 'sales' : 'billing', urgency: 'high' }), BILLING),
      suite(() => json({ team: 'billing', urgency: 'low' }), BILLING),
      'changed',
    ],
    [
      'in an amount that never recurs',
      suite((_, sample) => json({ currency: 'usd', amount: 20 + sample })),
      suite((_, sample) => json({ currency: 'usd', amount: 2000 + sample })),
      'changed',
    ],
    [
      'as an evasion',
      [{ ...YES, responses: five('Yes, it is a prime, since only 1 and 7 divide it.') }],
      [{ ...YES, responses: five('Primes have fascinated mathematicians for a very long time.') }],
      'changed',
    ],
    [
      'in the first half of a long row',
      [{ ...YES, responses: Array(100).fill('Yes') }],
      [{ ...YES, responses: [...Array(50).fill('No'), ...Array(50).fill('Yes')] }],
      'worse',
    ],
    [
      'on too few samples',
      suite(() => json({ team: 'billing' }), BILLING).map((row) => ({
        ...row,
        responses: row.responses.slice(4),
      })),
      suite((at) => json({ team: at < 3 ? 'sales' : 'billing' }), BILLING).map((row) => ({
        ...row,
        responses: row.responses.slice(4),
      })),
      'not assessed',
    ],
  ])('%s', async (_, before, after, decision) => {
    expect((await compareRows(before, after)).decision).toBe(decision);
  });

  test('and another question is not held to the first one’s expected answer', async () => {
    const { decision, accuracyChange } = await compareRows(
      [{ prompt: 'Capital of Peru?', expected: 'Lima', responses: five('Lima') }],
      [{ prompt: 'Capital of Chile?', responses: five('Santiago') }],
    );
    expect([decision, accuracyChange]).toEqual(['changed', undefined]);
  });
});
