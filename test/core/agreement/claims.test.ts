import fc from 'fast-check';
import { expect, test } from 'vitest';
import { tallyClaims } from '../../../src/core/agreement/claims';
import { refineByMeaning } from '../../../src/core/agreement/meaning';
import { scorePairs } from '../../../src/core/agreement/pairs';
import { unwatchedTask } from '../../../src/core/task';
import { scriptedEntailer } from '../../support/scripted-entailer';

const tally = (answers, prompt = 'Explain the policy.') =>
  tallyClaims({ answers, prompt }, scorePairs('answer', answers, prompt));

test('a conflict comes first, and courtesy is left out', () => {
  expect(
    tally([
      'Hello! Refunds go to your card. Returns are accepted within 60 days.',
      'Refunds go to your card. Returns are accepted within 14 days. Hope this helps!',
      'Returns are accepted within 60 days. Refunds also go to your card. Sale items are final.',
    ]),
  ).toEqual([
    { text: 'Returns are accepted within 60 days.', answers: [0, 2], conflictsWith: [1] },
    { text: 'Returns are accepted within 14 days.', answers: [1], conflictsWith: [0] },
    { text: 'Refunds go to your card.', answers: [0, 1, 2], conflictsWith: [] },
    { text: 'Sale items are final.', answers: [2], conflictsWith: [] },
  ]);
});

test.each([
  ['We pay for the return postage.', 'You pay for the return postage.'],
  ['The buyer must repay the seller.', 'The seller must repay the buyer.'],
  ['Members can book the small meeting room.', 'Only members can book the small meeting room.'],
])('%j and %j are two claims', (a, b) => {
  const claims = tally([`${a} Ask at the desk.`, `${b} Bring a receipt.`]);
  expect(claims.map(({ text }) => text)).toEqual(expect.arrayContaining([a, b]));
});

test('short answers follow the verdict on their pairs', () => {
  expect(
    tally(['Canberra', 'It is Canberra.', 'Sydney'], 'What is the capital of Australia?'),
  ).toEqual([
    { text: 'Canberra', answers: [0, 1], conflictsWith: [1] },
    { text: 'Sydney', answers: [2], conflictsWith: [0] },
  ]);
});

test('JSON makes no claims', () => expect(tally(['{"a": 1}', '{"a": 2}'])).toEqual([]));

test('the claims that the model matched are kept with the scores', async () => {
  const request = {
    prompt: 'Explain the tour.',
    answers: [
      'We meet at the cathedral. Lunch is included.',
      'The cathedral is where our group gathers. You must buy your own lunch.',
    ],
  };
  const entail = scriptedEntailer({
    entails: [['gathers', 'meet']],
    contradicts: [['included', 'buy']],
  });
  const found = scorePairs('answer', request.answers, request.prompt);
  const pairs = await refineByMeaning(request, found, entail, unwatchedTask());
  expect(tallyClaims(request, pairs)).toEqual([
    { text: 'Lunch is included.', answers: [0], conflictsWith: [1] },
    { text: 'You must buy your own lunch.', answers: [1], conflictsWith: [0] },
    { text: 'We meet at the cathedral.', answers: [0, 1], conflictsWith: [] },
  ]);
});

test('any tally is small, and its conflicts are mutual', () => {
  const sentence = fc
    .tuple(
      fc.constantFrom('Gold members', 'Guests', 'Yes, staff'),
      fc.constantFrom('may', 'may not'),
      fc.constantFrom('borrow', 'keep', 'reserve'),
      fc.integer({ min: 2, max: 9 }),
    )
    .map((words) => `${words.join(' ')} books.`);
  const answer = fc.array(sentence, { minLength: 1, maxLength: 30 }).map((all) => all.join(' '));
  fc.assert(
    fc.property(fc.array(answer, { maxLength: 6 }), (answers) => {
      const claims = tally(answers);
      expect(claims.length).toBeLessThanOrEqual(60);
      claims.forEach(({ conflictsWith }, at) => {
        expect(conflictsWith).not.toContain(at);
        for (const other of conflictsWith) expect(claims[other].conflictsWith).toContain(at);
      });
    }),
    { numRuns: 20 },
  );
});
