import fc from 'fast-check';
import { expect, test } from 'vitest';
import { assess } from '../../../src/core/triage/assess';
import { groundsOf, isExplained } from '../../../src/core/triage/factors';
import { inboxOf } from '../../../src/core/triage/inbox';

const peakAt = (value) => ({ value, threshold: 0.45, direction: 'above' });

/** `name` is a rule's letter and a series' digit. Each firing is `[from, to, other fields]`. */
const history = (name, firings, rest) =>
  assess({
    ...{ ruleId: name[0], rule: name[0], seriesId: name[1], series: name[1] },
    ...{ latest: 100, since: 0, blind: [], ...rest },
    firings: firings.map(([from, to, more]) => ({
      ...{ from, to, peak: peakAt(0.6), deliveries: ['not-configured'] },
      ...more,
    })),
  });
const inboxWith = (histories) =>
  inboxOf(
    Object.entries(histories).map(([name, firings]) => history(name, firings)),
    Infinity,
  );
const rowsOf = ({ items }) =>
  items
    .map(({ members }) =>
      members
        .map(({ rule, series }) => rule + series)
        .sort()
        .join(' '),
    )
    .sort();

const [e, f] = [{ event: 'e' }, { event: 'f' }];
const slight = { peak: peakAt(0.46) };

// prettier-ignore
test.each([
  ['overlapping', { a1: [[1, 9]], b1: [[5, 20]] }, ['a1 b1']],
  ['one after the other', { a1: [[1, 9]], b1: [[10, 20]] }, ['a1', 'b1']],
  ['in a chain', { a1: [[1, 9]], b1: [[5, 20]], c1: [[15]] }, ['a1 b1 c1']],
  ['at once on two series', { a1: [[1, 9]], a2: [[1, 9]] }, ['a1', 'a2']],
  ['of one event on three series', { a1: [[1, 9, e]], a2: [[40, 50, e]], b3: [[2, 9, e]] }, ['a1 a2 b3']],
  ['of two events', { a1: [[1, 9, e]], a2: [[1, 9, f]] }, ['a1', 'a2']],
  ['older, under a newer one', { a1: [[1, 9]], b1: [[5, 20, e]] }, ['a1 b1']],
  ['repeated', { a1: [[1, 9, e], [30, 40, f]], b1: [[31, 39, f]] }, ['a1 b1']],
  ['slight, beside a large one', { a1: [[1, 9]], b1: [[2, 8, slight]] }, ['a1 b1']],
  ['slight, at another time', { a1: [[1, 9]], b1: [[20, 28, slight]] }, ['a1']],
])('firings that are %s', (_, histories, rows) => {
  expect(rowsOf(inboxWith(histories))).toEqual(rows);
});

test('every missed rule and series is in exactly one item, and an event is never split', () => {
  const cell = fc.array(fc.constantFrom(...'efghij'), { minLength: 1, maxLength: 3 });
  fc.assert(
    fc.property(fc.array(cell, { maxLength: 10 }), (cells) => {
      const firingsOf = (events) => events.map((event, at) => [at * 10, at * 10 + 5, { event }]);
      const rows = rowsOf(
        inboxWith(Object.fromEntries(cells.map((events, at) => [`a${at}`, firingsOf(events)]))),
      );
      expect(rows.flatMap((row) => row.split(' ')).sort()).toEqual(cells.map((_, at) => `a${at}`));
      for (const event of cells.flat()) {
        const holds = (row) =>
          cells.some((its, at) => its.includes(event) && row.includes(`a${at}`));
        expect(rows.filter(holds)).toHaveLength(1);
      }
    }),
  );
});

test('an item ranks as its worst firing, and leads with the change that lasts', () => {
  const { items } = inboxWith({
    a1: [[1, 4, { ...e, change: { sentence: 'Over', lasts: false } }]],
    b1: [[2, 30, { ...e, criticalFrom: 3 }]],
    a2: [[1, undefined, { ...e, deliveries: ['sent'], change: { sentence: 'On', lasts: true } }]],
  });
  expect(items).toMatchObject([
    { rule: 'b', priority: 1, count: 3, open: true, change: { sentence: 'On', seriesId: '2' } },
  ]);
});

test('a rule that is muted on the series is no part of the event', () => {
  const histories = [history('a1', [[1, 9]]), history('b1', [[1, 9]], { muted: 'noise' })];
  expect(rowsOf(inboxOf(histories))).toEqual(['a1']);
});

test.each([
  [{ when: 'ci > 45%' }, 'threshold'],
  [{ when: 'ci > 45%', for: 1 }, 'threshold'],
  [{ when: 'ema > 45%', for: 3 }, 'condition'],
  [{ when: 'ema > 45%', for: '5m' }, 'condition'],
  [{ when: 'ghost' }, 'condition'],
  [{ when: 'ci > 45% and al >= 2' }, 'condition'],
  [{ when: 'answers_changed' }, 'change'],
  [{ when: 'answers_changed >= 1' }, 'change'],
  [{ when: 'not_answering', for: 2 }, 'outage'],
])('the grounds of %j are a %s', (rule, grounds) => {
  expect(groundsOf(rule)).toBe(grounds);
});

test.each(['condition', 'change', 'outage'])('a slight, short %s gets in', (grounds) => {
  expect(inboxWith({ a1: [[5, 6, { ...slight, grounds }]] }).items).toHaveLength(1);
});

test('a rule with `for` that flaps on slight breaches is one row, about mending it', () => {
  const flaps = [10, 20, 30].map((at) => [at, at + 1, { ...slight, grounds: 'condition' }]);
  expect(inboxWith({ a1: flaps })).toMatchObject({ total: 1, items: [] });
});

test('short changes are no flaps to be fixed', () => {
  const inbox = inboxWith({ a1: [10, 20, 30].map((at) => [at, at + 1, { grounds: 'change' }]) });
  expect(inbox).toMatchObject({
    bundle: undefined,
    items: [{ count: 3, factors: { length: { flap: false } } }],
  });
});

test.each([
  ['failed', 1],
  ['pending', 1],
  ['not-configured', 1],
  ['unconfirmed', 0],
])(
  'a resolved firing that one channel took and is %s on another makes %i items',
  (state, total) => {
    const told = { deliveries: ['sent', state], lapses: [{ channel: 'Ops', state }] };
    expect(inboxWith({ a1: [[1, 9, told]] }).total).toBe(total);
  },
);

test.each([
  [{ from: 6 }, { from: 5 }, true],
  [{ from: 4, to: 9 }, { from: 5, to: 9 }, true],
  [{ from: 6 }, { from: 5, to: 9 }, false],
  [{ from: 1, to: 3 }, { from: 5 }, false],
])('the blind spell %j and the outage %j are one: %s', (spell, outage, isOne) => {
  expect(isExplained(spell, [outage])).toBe(isOne);
});
