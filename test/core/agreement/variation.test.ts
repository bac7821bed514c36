import { expect, test } from 'vitest';
import { scorePairs } from '../../../src/core/agreement/pairs';
import { answerOf } from '../../../src/core/agreement/tool-calls';
import { distinctionOf, variationOf } from '../../../src/core/agreement/variation';

function variation(prompt, given, fields) {
  const answers = given.map((each) => (typeof each === 'string' ? each : JSON.stringify(each)));
  return variationOf({ prompt, answers, fields }, scorePairs('answer', answers, prompt, fields));
}
const rowsOf = ({ fields }) =>
  fields.map(
    ({ path, state, values }) =>
      `${path} ${state}: ${values.map(({ text, answers }) => `${text} ${answers.length}`).join(', ')}`,
  );
const call = (name, data) =>
  answerOf({ text: '', toolCalls: [{ name, arguments: JSON.stringify(data) }] });

test('lists the fields that part the answers first, with their values and counts', () => {
  const found = variation(
    'As JSON.',
    [
      { team: 'billing', reason: 'Charged twice.', urgency: 'low', score: 0.7 },
      { team: 'Billing', reason: 'Paid two times.', urgency: 'high', score: 0.75 },
      { team: 'billing', reason: 'Charged twice.', urgency: 'high', score: 0.7, id: '7' },
      '{"team": "bil',
      'I cannot help with that.',
    ],
    { score: 0.1 },
  );
  expect(rowsOf(found)).toEqual([
    '(form) differs: JSON 3, Invalid JSON 1, No JSON 1',
    'urgency differs: high 2, low 1',
    'id differs: undefined 2, "7" 1',
    'reason allowed: Charged twice. 2, Paid two times. 1',
    'score allowed: 0.7 2, 0.75 1',
    'team steady: billing 3',
  ]);
  expect([0, 3].map((answer) => distinctionOf([answer], found))).toEqual([
    'urgency: low, id: missing',
    'Invalid JSON',
  ]);
});

test('counts an argument only among the answers that call its tool', () => {
  const found = variation('Help.', [
    call('lookup', { id: 1 }),
    call('lookup', { id: 1 }),
    call('refund', { id: 1 }),
    'Sorry to hear that.',
  ]);
  expect(rowsOf(found)).toEqual([
    '(tool) differs: lookup 2, refund 1, No tool call 1',
    'lookup.id steady: 1 2',
    'refund.id steady: 1 1',
  ]);
});

test('one changed item of a list is one row', () => {
  const items = (first) => [
    { kind: first, name: 'Ann' },
    { kind: 'man', name: 'Bob' },
  ];
  const found = variation('As JSON.', [items('girl'), items('woman')]);
  expect(rowsOf(found).filter((row) => row.includes('differs'))).toEqual([
    '[0].kind differs: girl 1, woman 1',
  ]);
});

test('shows code as a diff from the most common version, without comments', () => {
  const code = (operator, comment) =>
    `\`\`\`python\nimport a\nimport b\n# ${comment}\nimport c\ndef free(total):\n    return total ${operator} 50\n\`\`\``;
  const found = variation('Write it.', [code('>', 'one'), code('>=', 'two'), code('>=', 'three')]);
  expect(found.versions.map(({ answers }) => answers)).toEqual([[1, 2], [0]]);
  expect(found.versions[1].diff.map(({ change, text }) => `${change} ${text.trim()}`)).toEqual([
    'gap ',
    'same import c',
    'same def free(total):',
    'removed return total >= 50',
    'added return total > 50',
  ]);
  expect(distinctionOf([1, 2], found)).toBe('return total >= 50');
});

test('shows conflicting claims, and leaves short answers to their groups', () => {
  const { claims } = variation('Can I return it?', [
    'Yes, within 60 days.',
    'Yes, within 14 days.',
    'Yes, within 60 days.',
  ]);
  expect(claims).toEqual([
    { text: 'Yes, within 60 days.', answers: [0, 2], conflictsWith: [1] },
    { text: 'Yes, within 14 days.', answers: [1], conflictsWith: [0] },
  ]);
  expect(variation('What is the capital of France?', ['Paris', 'Lyon'])).toBeUndefined();
});

test('says that a tool was called twice, and labels a group by what its answers share', () => {
  const refund = (amount) => call('refund', { amount });
  const twice = variation('Help.', [refund(5), `${refund(5)}\n${refund(5)}`]);
  expect(rowsOf(twice)[0]).toBe('(tool) differs: refund 1, refund (2 calls) 1');
  const amounts = variation('Help.', [refund(5), refund(6), refund(9)], { amount: 1 });
  expect([[0, 1], [2]].map((group) => distinctionOf(group, amounts))).toEqual([
    undefined,
    'amount: 9',
  ]);
});
