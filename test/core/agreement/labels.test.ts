import { describe, expect, test } from 'vitest';
import { checkExpected } from '../../../src/core/agreement/correct';
import { scorePairs } from '../../../src/core/agreement/pairs';

const PROMPT = 'The app crashes at start.';
const TEAMS = 'Name the team: billing, bugs or sales.';
const verdict = (system, answer, expected, prompt = PROMPT) =>
  checkExpected([answer], expected, prompt, undefined, { system })[0].right;

describe.each([
  TEAMS,
  'Classify the ticket as billing, bugs or sales based on its content.',
  'You are a router. Reply with exactly one of: "billing", "bugs", "sales".',
  'Answer billing, bugs or sales.',
  'Which team should take this: billing, bugs or sales?',
  'The team must be one of [billing, bugs, sales].',
  'Output the team (billing/bugs/sales).',
  'You classify tickets.\n\nTeams:\n- billing: charges, refunds\n- bugs: crashes\n- sales: quotes\n\nBe brief.',
  'Pick the team.\n1. **Billing** - charges\n2. **Bugs** - crashes\n3. **Sales** - quotes',
  'Choose one team:\nbilling\nbugs\nsales',
  'Route each ticket to billing (charges, refunds), bugs (crashes) or sales (quotes).',
  'Teams: billing | bugs | sales. Reply in one word.',
])('under %j', (system) => {
  test.each(['billing', 'bugs', 'sales'])('a list of the labels does not give %s', (expected) => {
    for (const answer of [
      'The team: billing, bugs, and sales.',
      'The team: billing, bugs, or sales.',
      'billing/bugs/sales',
      '- billing\n- bugs\n- sales',
      '{"team": ["billing", "bugs", "sales"]}',
      'The team responsible for the delivery of the service are billing, bugs, and sales.',
      "I'm sorry, but as an AI, I don't have access to pricing. I can only provide information about the team I mentioned earlier - billing, bugs, or sales.",
    ])
      expect(verdict(system, answer, expected), answer).toBe(false);
  });

  test('an answer that picks the label is right', () => {
    for (const answer of [
      'Bugs.',
      'The team is bugs.',
      'Bugs, not billing.',
      'Bugs. Billing only handles charges.',
      'The team is bugs, since this is not about billing or sales.',
      'The teams are billing, bugs and sales. Answer: bugs',
      'Out of billing, bugs and sales, the team is **bugs**.',
      'Bugs, sales is for quotes.',
      '{"team": "bugs"}',
    ])
      expect(verdict(system, answer, 'bugs'), answer).toBe(true);
  });
});

test.each([
  ['billing', '- billing: for charges\n- bugs: for crashes\n- sales: for quotes'],
  ['bugs', 'The app crashes due to a bug. I would send it to billing.'],
  ['bugs', 'This is not a team name. The app crashes due to a bug or a problem with the code.'],
  ['bugs', 'Both bugs and billing.'],
])('%s is not passed in %j', (expected, answer) => {
  expect(verdict(TEAMS, answer, expected)).not.toBe(true);
});

test('labels may have several words, and share some', () => {
  const system = 'Classify it as a billing issue, a technical issue or a feature request.';
  const all = 'It is a billing issue, technical issue, and feature request.';
  expect(verdict(system, all, 'technical issue')).toBe(false);
  expect(verdict(system, 'This is a technical issue.', 'technical issue')).toBe(true);
});

test('two labels that are both acceptable are no rivals', () => {
  expect(verdict(TEAMS, 'Bugs and billing.', ['bugs', 'billing'])).toBe(true);
  expect(verdict(TEAMS, 'Bugs and billing.', 'billing and bugs')).toBe(true);
});

test.each([
  ['We ship to Germany, France and Spain.', true],
  ['Answer the customer politely. We ship to Germany, France and Spain.', true],
  ['We are one of the largest shippers in Germany, France and Spain.', true],
  ['Return policy: 30 days. Select stores in Germany, France and Spain take returns.', true],
  ['Pick all countries that apply: Germany, France or Spain.', true],
  ['Customers can choose Germany, France or Spain.', undefined],
  ['We ship to:\n- Germany\n- France\n- Spain', undefined],
  ['Reply in one word if you can. We ship to Germany, France and Spain.', undefined],
  ['Answer the questions of our customers in Germany, France and Spain.', true],
  ['Reply with care, and mention that we ship to Germany, France or Spain.', undefined],
  [
    'Answer the customer using these facts:\n- We ship to Germany, France and Spain\n- Returns are free',
    undefined,
  ],
  ['Answer the customer using this fact: we ship to Germany, France and Spain.', undefined],
])('the list in %j makes no answer wrong', (system, listing) => {
  const ask = (answer) => verdict(system, answer, 'France', 'Where do you ship?');
  expect(ask('We ship to Germany, France and Spain.')).toBe(listing);
  expect(ask('We ship to France.')).toBe(true);
});

test.each([
  [
    'I can assist you in managing your billing, shipping, and account, with a focus on accuracy.',
    false,
  ],
  [
    'I manage your billing, shipping, and account.\n\n1. Accurate billing: Ensure your billing is correct and',
    undefined,
  ],
  ['Billing.', true],
  ['The billing team handles this.', true],
  ['Billing handles double charges. Shipping only handles parcels.', true],
  ['Of billing, shipping and account, this goes to billing.', true],
  ['Of billing, shipping and account, the billing team should take it.', true],
])('with the labels in the prompt, %j is %s', (answer, right) => {
  const prompt = 'Which team handles this: billing, shipping or account? I was charged twice.';
  expect(verdict('', answer, 'billing', prompt)).toBe(right);
});

test.each([
  'Venus is the largest, followed by Mars and Mercury.',
  'Among Mercury, Venus and Mars, Venus is the largest.',
  'Mercury and Mars are small. Venus is the largest.',
  'The largest is Venus, at 12,104 km. Mars is 6,779 km across and Mercury 4,879 km.',
])('%j may compare the choices that it picks from', (answer) => {
  expect(verdict('', answer, 'Venus', 'Which is largest: Mercury, Venus or Mars?')).toBe(true);
});

test('labels are found in earlier messages', () => {
  for (const role of ['system', 'developer', 'user']) {
    const messages = [
      { role, content: TEAMS },
      { role: 'user', content: PROMPT },
    ];
    expect(
      checkExpected(['The team: billing, bugs, and sales.'], 'bugs', PROMPT, {}, { messages }),
    ).toEqual([{ right: false, why: 'Lists the choices, and does not pick bugs' }]);
  }
});

test.each([
  ['The team: sales.', 'The team: billing', false],
  ['The category: spam', 'The category: ham', false],
  ['The team: sales.', 'The team is billing.', false],
  ['The team is sales.', 'The team is billing.', false],
  ['The sales team.', 'The billing team.', false],
  ['The team: billing, bugs, or sales.', 'The team: sales.', false],
  ['The team: billing.', 'Billing', true],
])('%j and %j are compared by their labels, and not by a heading', (one, other, agree) => {
  expect(scorePairs('answer', [one, other], PROMPT).normalized[0] === 0).toBe(agree);
});
