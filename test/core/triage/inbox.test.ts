import { expect, test } from 'vitest';
import { assess } from '../../../src/core/triage/assess';
import { inboxOf } from '../../../src/core/triage/inbox';

const HOUR = 3_600_000;

/** An episode an hour. The window holds episodes 77 to 100. */
const firing = ({ from = 80, length = 5, value = 0.6, told = 'not-configured', ...rest } = {}) => ({
  from,
  fromTime: from * HOUR,
  ...(length !== 'open' && { to: from + length, toTime: (from + length) * HOUR }),
  peak: { value, episode: from, threshold: 0.45, direction: 'above', isScore: true },
  deliveries: [told].flat(),
  ...rest,
});
const history = (series, firings, rest = {}) =>
  assess({
    ...{ ruleId: 'r', rule: 'High CI', seriesId: series, series, blind: [] },
    ...{ latest: 100, latestTime: 100 * HOUR, since: 76 * HOUR },
    firings: firings.map(firing),
    ...rest,
  });
const flaps = (count, rest) =>
  Array.from({ length: count }, (_, at) => ({ from: 80 + 2 * at, length: 1, ...rest }));
const open = { length: 'open' };
const below = (value, threshold) => ({ peak: { value, threshold, direction: 'below' } });

test.each([
  ['a silent breach, an equal delivered one', [open], [{ ...open, told: 'sent' }]],
  ['a silent breach, an unconfirmed one', [open], [{ ...open, told: 'unconfirmed' }]],
  [
    'an unconfirmed one, a delivered one',
    [{ ...open, told: 'unconfirmed' }],
    [{ ...open, told: 'sent' }],
  ],
  ['a large one, a small one', [{ value: 0.9 }], [{ value: 0.5 }]],
  ['a large one, a marginal one', [{ value: 0.9 }], [{ value: 0.46, ...open }]],
  ['a critical one, an equal warning', [{ criticalFrom: 81 }], [{}]],
  ['a long one, a short one', [{ length: 12 }], [{ length: 3 }]],
  ['an open one, a flap', [{ ...open, from: 100 }], flaps(1)],
  ['an open one, repeated flaps', [{ ...open, from: 100 }], flaps(2)],
])('the first outranks the second: %s', (_, first, second) => {
  expect(inboxOf([history('second', second), history('first', first)]).items[0].series).toBe(
    'first',
  );
});

test.each([
  ...['not-configured', 'failed', 'pending', 'suppressed'].map((told) => [told, [{ told }], 1]),
  ['exactly 10% past', [{ value: 0.495 }], 1],
  ['10% below a negative bound', [below(-11, -10)], 1],
  ['past a bound of zero', [below(-1, 0)], 1],
  ['critical without a bound', [{ peak: undefined, criticalFrom: 80 }], 1],
  ['open since before the window', [{ ...open, from: 2 }], 1],
  ['cut short by its rule stopping', [{ length: 1, stopped: true }], 1],
  ['delivered on one channel and open', [{ ...open, told: ['failed', 'sent'] }], 2],
  ['unconfirmed and resolved', [{ told: 'unconfirmed' }], 2],
  ['delivered, but back day after day', [30, 55, 80].map((from) => ({ from, told: 'sent' })), 2],
])('priority: %s', (_, firings, priority) => {
  expect(history('a', firings).trouble.priority).toBe(priority);
});

test.each([
  ...['snoozed', 'disabled', 'noise', 'test'].map((muted) => [[open], { muted }, { [muted]: 1 }]),
  [[80, 86, 92].map((from) => ({ from, told: 'sent' })), {}, { delivered: 3 }],
  [[{ value: 0.494 }], {}, { marginal: 1 }],
  [[{ peak: undefined }], {}, { marginal: 1 }],
  [[below(0, 0)], {}, { marginal: 1 }],
  [[{ length: 2 }], {}, { flap: 1 }],
  [flaps(2, { value: 0.46 }), {}, { marginal: 2 }],
  [flaps(3, { value: 0.46, retuned: true }), {}, { marginal: 3 }],
  [flaps(3, { value: 0.46 }), { knownThrough: 90 }, { acknowledged: 3 }],
  [[], { blind: [{ from: 80, to: 84, toTime: 84 * HOUR }] }, { gap: 1 }],
  [[open], { handled: { as: 'addressed', through: 90 } }, { addressed: 1 }],
  [[{ from: 10 }], {}, {}],
])('left out: %j %j as %j', (firings, rest, leftOut) => {
  const inbox = inboxOf([history('a', firings, rest)]);
  expect([inbox.total, inbox.leftOut]).toEqual([0, leftOut]);
});

test('a recurrence adds to its item', () => {
  const { items } = inboxOf([history('a', [{ value: 0.9 }, { from: 90 }])]);
  expect(items).toMatchObject([
    { count: 2, worst: { from: 80 }, evidence: [{ from: 90 }, { from: 80 }] },
  ]);
});

test.each([
  ['a recurrence', 'acknowledged', [{}, { from: 90 }]],
  ['a recurrence that is a flap', 'addressed', [{ from: 10 }, { from: 90, length: 1 }]],
  ['turning critical', 'acknowledged', [{ ...open, criticalFrom: 90 }]],
])('%s reopens what was %s', (_, as, firings) => {
  expect(history('a', firings, { handled: { as, through: 88 } }).trouble.reopened).toBe(as);
});

test('of nine candidates, the worst five are shown and four held back', () => {
  const nine = [...'123456789'].map((name) => history(name, [{ value: 0.5 + name / 20 }]));
  const { items, heldBack } = inboxOf(nine);
  expect([items.map(({ series }) => series).join(''), heldBack]).toEqual(['98765', 4]);
  expect(inboxOf(nine, 50).heldBack).toBe(0);
});

test('all that flaps or is blind makes one item, which ranks last', () => {
  const faults = [
    history('a', flaps(3, { value: 0.46 })),
    history('b', flaps(4, { value: 0.46 })),
    history('c', [], { blind: [{ from: 3 }] }),
  ];
  expect(inboxOf(faults)).toMatchObject({
    total: 1,
    bundle: { flapping: [{ on: [{ flaps: 4 }, { flaps: 3 }] }], blind: [{ series: 'c' }] },
  });
  const five = [...'12345'].map((name) => history(name, [{}]));
  expect(inboxOf([...faults, ...five])).toMatchObject({ bundle: undefined, heldBack: 1 });
});
