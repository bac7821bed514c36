import fc from 'fast-check';
import { expect, test } from 'vitest';
import { concatenate, viewOf } from '../../../src/core/episodes/columns';
import {
  advance,
  initialState,
  keptHistory,
  summarise,
} from '../../../src/core/rules/engine/advance';
import { NOTICE_REASONS } from '../../../src/core/rules/engine/replay';
import {
  expressions,
  frameOf,
  replayRule,
  rowLists,
  ruleOf,
  valuesFrame,
} from '../../support/rule-cases';
import { vectors } from '../../support/vectors';

/** After the first four come the same states while blind. */
const drawn = ({ states }) => [...states].map((state) => '.pFC_qfc'[state]).join('');
const noticesOf = ({ notices }) =>
  Array.from(
    notices.episode,
    (episode, at) =>
      `${episode} ${NOTICE_REASONS[notices.reason[at]]}${notices.snoozed[at] ? ' snoozed' : ''}`,
  );
const firingsOf = ({ firings: { firingFrom, pendingFrom, criticalFrom, resolvedAt } }) =>
  Array.from(firingFrom, (from, at) => [pendingFrom[at], from, criticalFrom[at], resolvedAt[at]]);
const replay = (rule, values, minutes?) =>
  replayRule(ruleOf(rule), valuesFrame(values, minutes).episodes);
const minute = (count) => new Date(count * 60_000).toISOString();

test.each([...vectors('language'), ...vectors('lifecycle')])(
  'states of vector %#: $when',
  ({ values, states, stepSeconds, ...rule }) => {
    const minutes = stepSeconds ? values.map((_, at) => (at * stepSeconds) / 60) : null;
    expect(
      [...replay(rule, values, minutes).states].map((state) => '.pF'[state & 3]).join(''),
    ).toBe(states);
  },
);

test.each(vectors('cooldown'))('notices of vector %#', ({ values, minutes, notices, ...rule }) => {
  expect(noticesOf(replay(rule, values, minutes))).toEqual(
    notices.flatMap((reason, at) => (reason ? `${at + 1} ${reason}` : [])),
  );
});

const _ = null;
test.each([
  ['a gap neither counts nor resets', { for: 3 }, [60, _, 60, _, 60], 'ppppF', '5 crossed'],
  [
    'time passes in a gap, but it cannot fire there',
    { for: '1m' },
    [60, _, 60],
    'ppF',
    '3 crossed',
  ],
  [
    'a gap does not use up a hold',
    { keepFiringFor: 2 },
    [60, 0, _, 0, 0],
    'FFFF.',
    '1 crossed,5 recovered',
  ],
  [
    'a hold restarts short of clearing',
    { keepFiringFor: 1, clearWhen: 'value < 9' },
    [60, 0, 20, 0, 0],
    'FFFF.',
    '1 crossed,5 recovered',
  ],
  [
    'an unknown clearWhen does not resolve',
    { clearWhen: 'absent < 1' },
    [60, 0, 0, 0],
    'FFFf',
    '1 crossed',
  ],
  ['blind only after a known episode', {}, [_, _, _, 0, _, _, _, _, 0], '......__.', ''],
  [
    'escalates once',
    { criticalWhen: 'value > 80' },
    [60, 90, 60, 90, 0],
    'FCCC.',
    '1 crossed,2 escalated,5 recovered',
  ],
  [
    'starts critical',
    { criticalWhen: 'value > 80' },
    [90, 90, 0, 60],
    'CC.F',
    '1 crossed,3 recovered,4 crossed',
  ],
  [
    'escalating restarts the cooldown',
    { criticalWhen: 'value > 80', cooldown: 2 },
    [60, 90, 90, 90],
    'FCCC',
    '1 crossed,2 escalated,4 reminder',
  ],
  [
    'a cooldown in episodes skips gaps',
    { cooldown: 2 },
    [60, _, 60, 60],
    'FFFF',
    '1 crossed,4 reminder',
  ],
  [
    'a snooze stops notices only',
    { snoozedUntil: minute(2) },
    [60, 0, 60],
    'F.F',
    '1 crossed snoozed,2 recovered snoozed,3 crossed',
  ],
  ['stops at validUntil', { validUntil: minute(2) }, [60, 60, 60, 60], 'FF..', '1 crossed'],
  [
    'the last firing allowed runs its course',
    { triggerLimit: 2 },
    [60, 0, 60, 60, 0, 60],
    'F.FF..',
    '1 crossed,2 recovered,3 crossed,5 recovered',
  ],
])('%s', (_, rule, values, states, notices) => {
  const result = replay(rule, values);
  expect([drawn(result), noticesOf(result).join()]).toEqual([states, notices]);
});

test('without times, no time passes', () => {
  expect(noticesOf(replay({}, Array(99).fill(60), null))).toEqual(['1 crossed']);
  expect(drawn(replay({ for: '1s' }, [60, 60], null))).toBe('pp');
  expect(drawn(replay({ for: '0s', keepFiringFor: '1s' }, [60, 0], null))).toBe('F.');
});

test('an open firing goes on under an edited rule, or resolves there', () => {
  const { state } = advance(ruleOf({ for: 2, cooldown: 9 }), initialState(), valuesFrame([60, 60]));
  const edited = (rule) => advance(ruleOf(rule), state, valuesFrame([60, 60, 60])).replay;
  expect(firingsOf(edited({ for: '1h' }))).toEqual([[1, 2, 0, 0]]);
  expect(noticesOf(edited({ cooldown: '1m' }))).toEqual(['3 reminder']);
  expect(firingsOf(edited({ when: 'value > 70' }))).toEqual([[1, 2, 0, 3]]);
});

test('summarises a replay', () => {
  const { episodes } = valuesFrame([60, 0, 60, 60, 60, 0, 60, _, _, _]);
  expect(summarise(replayRule(ruleOf({ snoozedUntil: minute(1) }), episodes), episodes)).toEqual({
    firings: 3,
    episodesFiring: 8,
    msFiring: 7 * 60_000,
    flaps: 1,
    notices: 4,
    episodesBlind: 1,
  });
});

test.each([
  ['value > 1', 0],
  ['avg(value, 5) > 1', 4],
  ['zscore(value, 5) > 1', 5],
  ['max(avg(value, 5), 3m) > 1', 7],
  ['avg(value, 500) > 1', 50],
  ['ago(value, 3) > 1', 3],
  ['usual(avg(value, 2), 3) > 1', 16],
  ['usual(value, 2m) > 1', 42],
])('%s needs %i episodes of history', (when, count) => {
  expect(keptHistory(ruleOf({ when }), valuesFrame(Array(50).fill(1))).episodes.length).toBe(count);
});

const { condition } = expressions(
  ['value', 'ci', 'ci(b)'],
  ['avg', 'sum', 'min', 'max', 'stddev', 'delta', 'zscore', 'ago', 'usual'],
);
const span = fc.constantFrom(0, 1, 2, 3, '0s', '1s', '5s');
const moment = fc.constantFrom(minute(0.1), minute(0.4));
const rules = fc.record(
  {
    when: condition,
    clearWhen: condition,
    criticalWhen: condition,
    for: span,
    keepFiringFor: span,
    cooldown: span,
    snoozedUntil: moment,
    validUntil: moment,
    triggerLimit: fc.constantFrom(1, 3),
  },
  { requiredKeys: ['when'] },
);

test('any pieces, with the state saved and the history trimmed, equal the whole', () => {
  const sizes = fc.array(fc.nat(5), { size: 'medium' });
  const property = fc.property(rules, rowLists, rowLists, sizes, (written, rows, b, sizes) => {
    const rule = ruleOf(written);
    const frame = frameOf(rows, { b });
    const whole = advance(rule, initialState(), frame);
    const firings = new Map();
    const [states, notices] = [[], []];
    let state = initialState();
    let kept = { ...frame, episodes: viewOf(frame.episodes, { start: 0, end: 0 }) };
    for (const size of [...sizes, rows.length]) {
      const piece = viewOf(frame.episodes, { start: state.seen, end: state.seen + size });
      const next = { ...kept, episodes: concatenate([kept.episodes, piece]) };
      const result = advance(rule, state, next);
      state = JSON.parse(JSON.stringify(result.state));
      kept = keptHistory(rule, next);
      states.push(...result.replay.states);
      notices.push(...noticesOf(result.replay));
      for (const firing of firingsOf(result.replay)) firings.set(firing[1], firing);
    }
    expect(states).toEqual([...whole.replay.states]);
    expect(notices).toEqual(noticesOf(whole.replay));
    expect([...firings.values()]).toEqual(firingsOf(whole.replay));
    expect(state).toEqual(whole.state);
  });
  fc.assert(property, { numRuns: 600 });
});

test.each([
  ['sum(value, 3) > 0', 'FFF'],
  ['sum(value, 5) > 0', '..F'],
  ['sum(value, 4m) > 0', '..F'],
  ['max(sum(value, 4), 2) > 0', '.FF'],
])('with two episodes kept of a hundred, %s waits until its window has filled', (when, states) => {
  const frame = { ...valuesFrame([1, 1, 1, 1, 1]), offset: 98, firstTime: undefined };
  expect(drawn(advance(ruleOf({ when }), initialState(100), frame).replay)).toBe(states);
});
