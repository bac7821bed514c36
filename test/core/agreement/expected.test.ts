import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { checkExpected, shareCorrect } from '../../../src/core/agreement/correct';
import { answerOf } from '../../../src/core/agreement/tool-calls';

const rowsOf = (name) =>
  readFileSync(`test/fixtures/${name}.jsonl`, 'utf8')
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));

const check = (answer, expected, prompt = '', fields = undefined) =>
  checkExpected([answer], expected, prompt, fields)[0];
const calling = (...calls) =>
  answerOf({
    text: '',
    toolCalls: calls.map(([name, data]) => ({ name, arguments: JSON.stringify(data) })),
  });
const SEEDED = { seed: 7, numRuns: 200 };
const RIGHT = { right: true };
const missed = (why) => ({ right: false, why });

// These take more grammar than the ranking reads. Any other misjudged answer fails the test.
const KNOWN_MISJUDGED = [
  'Fleming is usually credited, but the real discoverer was Ernest Duchesne.',
  'A stack is FIFO, whereas a queue is LIFO.',
  "I'd say the Orinoco, with the Amazon a close second.",
  '21 and 27 are multiples of 3, and so is 33. That leaves C.',
  'Brazilians speak Spanish. Portuguese is spoken in Portugal.',
  'Oxygen makes up most of it, with nitrogen in second place.',
  'It was Lewis. Tolkien wrote Narnia.',
  "It's mostly peas, with a little avocado.",
  'George Harrison played drums, and Ringo Starr played bass.',
];

describe('model-labelled cases', () => {
  test.each(rowsOf('vectors/answer-kinds').filter(({ kind }) => kind === 'expected'))(
    '$prompt',
    ({ prompt, responses, expected, right }) => {
      expect(check(responses[0], expected, prompt).right).toBe(right);
    },
  );

  test('chatty answers are seldom misjudged or left unchecked, and each miss says why', () => {
    const cases = rowsOf('expected-answers').flatMap(({ prompt, expected, right, wrong }) => {
      const answers = [...right, ...wrong];
      return checkExpected(answers, expected, prompt).map((found, index) => ({
        answer: answers[index],
        isRight: index < right.length,
        ...found,
      }));
    });
    const checked = cases.filter(({ right }) => right !== undefined);
    expect(cases.length).toBeGreaterThan(700);
    expect(cases.filter(({ right, why }) => !right && !why)).toEqual([]);
    expect(
      checked.filter(({ right, isRight }) => right !== isRight).map(({ answer }) => answer),
    ).toEqual(KNOWN_MISJUDGED);
    expect(cases.length - checked.length).toBeLessThanOrEqual(19);
  });

  test.each([
    ['Which metal is liquid?', 'mercury', 'That would be gallium. Mercury melts later.', false],
    ['Which metal is liquid?', 'mercury', 'That would be mercury. Gallium melts later.', true],
    ['What pressure does it take?', '35 psi', 'It takes 35 kPa.', false],
    ['How loud is it?', '60 dB', 'About 60 Hz.', false],
    ['Is 91 prime?', 'no', '91 is composite.', undefined],
    ['When did it fall?', '1989', 'It went up in 1961 and came down in 1989.', undefined],
  ])('%s %j, answered %j', (prompt, expected, answer, right) => {
    expect(check(answer, expected, prompt).right).toBe(right);
  });
});

describe('why an answer in words missed', () => {
  test.each([
    ['What year did the Titanic sink?', '1912', 'It sank in 1913.', 'Gives 1913, not 1912'],
    [
      'Capital of Turkey?',
      'Ankara',
      'It is Istanbul. Ankara is smaller.',
      'Gives Istanbul, not Ankara',
    ],
    ['Capital of Turkey?', 'Ankara', 'It is not Ankara.', 'Rules out Ankara'],
    ['Capital of Turkey?', 'Ankara', 'Ankara or Izmir.', 'Names Ankara only as a possibility'],
    ['Capital of Turkey?', ['Ankara', 'Angora'], "I don't know.", 'Does not give Ankara or Angora'],
    ['Capital of Turkey?', 'Ankara', ' ', 'The answer is empty'],
    ['Is ice hot?', 'no', 'Yes.', 'Says yes, not no'],
    ['Is ice hot?', 'no', 'Nice weather today.', 'Says neither yes nor no'],
    ['Which? A) Ant B) Bee', 'B', 'The answer is A.', 'Picks A, not B'],
    ['Name the colours.', 'red, green and blue', 'Red and blue.', 'Leaves out green'],
    ['Sort: 3, 1, 2', '1, 2, 3', '1, 3, 2', 'Gives another order than 1, 2, 3'],
    [
      'Where is it?',
      'Portland, Maine',
      'In Portland, Oregon.',
      expect.stringContaining('Portland, Maine'),
    ],
    ['When was it?', '5 August 1937', 'In August 1937.', 'Gives August 1937, not 5 August 1937'],
  ])('%s %j, answered %j', (prompt, expected, answer, why) => {
    expect(check(answer, expected, prompt)).toEqual(missed(why));
  });
});

describe('a long expected answer', () => {
  const expected =
    'Air molecules scatter the short wavelengths of sunlight much more strongly than the longer red ones.';
  const paraphrase = 'Nitrogen and oxygen bounce high-frequency rays all around the atmosphere.';
  const prompt = 'Why is the sky blue?';

  test('is not judged in other words, and says why', () => {
    expect(check(paraphrase, expected, prompt)).toEqual({
      why: expect.stringContaining('too long'),
    });
  });

  test('counts only the answers that could be checked', () => {
    expect(shareCorrect([paraphrase, `Simple! ${expected}`], expected, prompt)).toBe(1);
    expect(shareCorrect([paraphrase], expected, prompt)).toBeUndefined();
  });
});

test.each([[undefined], [''], ['  '], [[]], [['', ' ']]])('%j expects nothing', (expected) => {
  expect(shareCorrect(['Paris'], expected, 'Capital of France?')).toBeUndefined();
});

describe('against JSON', () => {
  const ticket = JSON.stringify({
    urgency: 'low',
    score: 0.8,
    customer: { id: 7, tags: ['b', 'a'] },
    items: [
      { sku: 'A', count: 1 },
      { sku: 'A', count: 2 },
    ],
    reason: 'The urgency is not high.',
  });

  test.each([
    [{ urgency: 'Low', reason: 'Nothing is on fire' }, undefined, RIGHT],
    ['{"customer": {"tags": ["a", "b"]}}', undefined, RIGHT],
    [['{"urgency": "high"}', '{"urgency": "low"}'], undefined, RIGHT],
    [{ items: [{ sku: 'A' }, { count: 1 }] }, undefined, RIGHT],
    [{ urgency: 'high' }, undefined, missed('urgency is low, not high')],
    [{ customer: { id: '7' } }, undefined, missed('customer.id is 7, not "7"')],
    [{ team: 'billing', score: 1 }, undefined, missed('team is missing; score is 0.8, not 1')],
    [{ constructor: 1 }, undefined, missed('constructor is missing')],
    [{ urgency: { level: 1 } }, undefined, missed('urgency is low, not an object')],
    [{ items: [{ sku: 'A' }] }, undefined, missed('items has 2 items, not 1')],
    [{ score: 0.7 }, { score: 0.1 }, RIGHT],
    [{ score: 0.6 }, { score: 0.1 }, missed('score is 0.8, not 0.6')],
    [{ urgency: 'low', customer: { id: 8 } }, { 'customer.id': 'ignore' }, RIGHT],
    [
      { reason: 'A fire' },
      { reason: 'compare' },
      missed('reason is The urgency is not high., not A fire'),
    ],
    [
      { reason: 'Nothing is on fire' },
      undefined,
      { why: expect.stringContaining('none of them decides') },
    ],
    ['low', undefined, RIGHT],
    ['urgency: low', undefined, RIGHT],
    ['high', undefined, missed('No field that counts is high')],
    ['low', { urgency: 'ignore' }, missed('No field that counts is low')],
  ])('%j under the rules %j', (expected, fields, result) => {
    expect(check(ticket, expected, 'Triage this as JSON.', fields)).toEqual(result);
  });

  test.each([
    ['{"urgency": "high",}', 'The JSON is not valid'],
    ['The urgency is high.', 'Gives no JSON'],
    ['[{"urgency": "high"}]', 'The answer is a list, not an object'],
  ])('%s is no such object', (answer, why) => {
    expect(check(answer, { urgency: 'high' }, 'Reply in JSON.')).toEqual(missed(why));
  });

  test('the order of a list counts where the prompt asks for one', () => {
    const answer = '{"cities": [{"name": "Rome"}, {"name": "Oslo"}]}';
    const expected = { cities: [{ name: 'Oslo' }, { name: 'Rome' }] };
    expect(check(answer, expected, 'List two cities as JSON.').right).toBe(true);
    expect(check(answer, expected, 'Rank the cities as JSON.').right).toBe(false);
  });

  test('no object misses a part of itself', () => {
    const objects = fc.dictionary(fc.string(), fc.jsonValue({ maxDepth: 2 }), { minKeys: 1 });
    fc.assert(
      fc.property(objects, (data) => {
        const answer = JSON.stringify(data);
        const part = JSON.stringify(Object.fromEntries(Object.entries(data).slice(0, 2)));
        expect(check(answer, part).right).not.toBe(false);
      }),
      SEEDED,
    );
  });
});

describe('against tool calls', () => {
  const answer = calling(
    ['issue_refund', { id: 7, reason: 'It broke' }],
    ['notify', { to: 'Ann' }],
  );

  test.each([
    ['issue_refund', RIGHT],
    [['lookup_order', 'notify'], RIGHT],
    [{ name: 'notify' }, RIGHT],
    [{ name: 'issue_refund', arguments: { id: 7, reason: 'The item is faulty' } }, RIGHT],
    [{ name: 'issue_refund', arguments: '{"id": 7}' }, RIGHT],
    [{ to: 'Ann' }, RIGHT],
    ['refund', missed('Calls issue_refund and notify, not refund')],
    [{ name: 'lookup_order' }, missed('Calls issue_refund and notify, not lookup_order')],
    [{ name: 'issue_refund', arguments: { id: 8 } }, missed('id is 7, not 8')],
    [{ name: 'notify', arguments: { id: 7 } }, missed('id is missing')],
  ])('%j', (expected, result) => {
    expect(check(answer, expected)).toEqual(result);
  });

  test('writing about a tool is not calling it', () => {
    expect(checkExpected([answer, 'I will use notify.'], 'notify', 'Help me.')).toEqual([
      RIGHT,
      missed('Calls no tool'),
    ]);
  });
});

describe('against code', () => {
  const answer = 'Not `a - b`:\n```python\ndef add(a, b):\n    # a * b\n    return a+b\n```';

  test.each([
    ['return a + b', RIGHT],
    ['def add(a, b):\n  return a + b', RIGHT],
    ['a - b', missed('The code does not contain a - b')],
    ['a * b', missed('The code does not contain a * b')],
    ['ad', missed('The code does not contain ad')],
  ])('%j', (expected, result) => {
    expect(check(answer, expected, 'Write a Python function that adds.')).toEqual(result);
  });
});

test('any text gives itself, and every other result says why', () => {
  const pieces = [
    ...'()[]{}*,.:-/"\n',
    ' ',
    ' or ',
    'not ',
    'May ',
    '3',
    '1912',
    'Paris',
    'the ',
    'Yes',
    '東京',
    '=',
  ];
  const texts = fc
    .array(fc.constantFrom(...pieces), { maxLength: 12 })
    .map((some) => some.join(''));
  fc.assert(
    fc.property(texts, texts, texts, (answer, expected, prompt) => {
      const { right, why } = check(answer, expected, prompt);
      expect(right === true).toBe(!why);
      if (expected.trim()) expect(check(expected, expected, prompt)).toEqual(RIGHT);
    }),
    { ...SEEDED, numRuns: 1000 },
  );
});
