import fc from 'fast-check';
import { expect, test } from 'vitest';
import { concatenate, fromRows } from '../../../src/core/episodes/columns';
import { nextEpisode } from '../../../src/core/episodes/from-scores';
import { describeRule } from '../../../src/core/rules/describe';
import { advance, initialState, keptHistory } from '../../../src/core/rules/engine/advance';
import { completionsAt } from '../../../src/core/rules/language/complete';
import { evaluateNumber } from '../../../src/core/rules/language/evaluation/evaluate';
import { parse } from '../../../src/core/rules/language/parsing/parse';
import { exportToPrometheus } from '../../../src/core/rules/prometheus/export';
import { checkRule, compileRule, lacksIn } from '../../../src/core/rules/rule';
import { PACKS } from '../../../src/core/rules/starters';

const UNSTEADY = compileRule(PACKS.starters.rules['starter-unsteady']);

/** Each run is its CI and its share of unassessed pairs, or null for a fault. */
function rowsOf(runs) {
  let carry = { ghostStreak: 0 };
  return runs.map((run) => {
    const next = nextEpisode(carry, run ? { ci: Math.round(run[0] * 65535) } : { fault: 'failed' });
    carry = next.carry;
    return { ...next.episode, unassessed: run?.[1] };
  });
}
const frameOf = (rows) => ({ episodes: fromRows(rows), offset: 0 });
const valuesOf = (name, rows) =>
  [...evaluateNumber(parse(name).tree, frameOf(rows))].map((value) => Number(value.toFixed(2)));
const times = (count, run) => Array(count).fill(run);

test.each([
  ['is the EMA where all is assessed', [[0.6, 0], [0, 0], null, [1, 0]], [0.6, 0.42, NaN, 0.59]],
  [
    'counts unassessed pairs as agreeing',
    [
      [0.6, 0.4],
      [0.6, 0.4],
    ],
    [0.2, 0.2],
  ],
  [
    'is unknown until most of it is assessed',
    [
      [0.9, 1],
      [0.4, 0],
      [0.4, 0],
    ],
    [NaN, NaN, 0.2],
  ],
  [
    'is unknown at a run that is not assessed',
    [
      [1, 0],
      [1, 0.6],
    ],
    [1, NaN],
  ],
])('assessed_ema %s', (_, runs, expected) => {
  expect(valuesOf('assessed_ema', rowsOf(runs))).toEqual(expected);
});

test.each([
  [
    'an inflated EMA and then one dissenter a run',
    [...times(9, [1, 1]), ...times(9, [0.4, 0])],
    [],
  ],
  [
    'runs that are assessed only when they conflict',
    times(9, [...times(4, [0.9, 1]), [0.9, 0.3]]).flat(),
    [],
  ],
  [
    'unsteady runs around unassessed ones',
    [...times(3, [0.6, 0]), ...times(9, [0.9, 1]), ...times(9, [0.6, 0])],
    [0],
  ],
])('the unsteady rule on %s', (_, runs, ends) => {
  const { firings } = advance(UNSTEADY, initialState(), frameOf(rowsOf(runs))).replay;
  expect([...firings.resolvedAt.subarray(0, firings.length)]).toEqual(ends);
});

test('the kept history gives assessed_ema the values that the whole series does', () => {
  const run = fc.option(fc.tuple(fc.constantFrom(0, 0.4, 0.6, 1), fc.constantFrom(0, 0, 0.4, 1)));
  const last = (frame) => evaluateNumber(parse('assessed_ema').tree, frame).at(-1);
  fc.assert(
    fc.property(fc.array(run, { minLength: 2, maxLength: 60, size: 'max' }), (runs) => {
      const rows = rowsOf(runs);
      const kept = keptHistory(UNSTEADY, frameOf(rows.slice(0, -1)));
      expect(kept.episodes.length).toBeLessThanOrEqual(20);
      const episodes = concatenate([kept.episodes, fromRows(rows.slice(-1))]);
      expect(last({ ...kept, episodes })).toBe(last(frameOf(rows)));
    }),
  );
});

test('assessed_ema is worked out from the CI of a series that has no EMA', () => {
  const rows = [{ ci_out: 0 }, { ci_out: 65535 }, { ci_out: 65535 }];
  expect(valuesOf('assessed_ema', rows)).toEqual([0, 0.3, 0.51]);
});

test('not_answering leaves out answers that came and could not be scored', () => {
  const rows = [
    { fault: true, fault_code: 4, failed: 0 },
    { fault: true, fault_code: 3, failed: 1 },
    { fault: true, fault_code: 4 },
    { fault: false, fault_code: 0, failed: 0.2 },
  ];
  expect(valuesOf('not_answering', rows)).toEqual([0, 1, 1, 0]);
});

test('a derived name needs its source, and gives way to a metric of its own name', () => {
  expect(lacksIn(UNSTEADY, { columns: ['ci_ema_out'], timed: false })).toEqual([]);
  expect(lacksIn(UNSTEADY, { columns: ['fault'], timed: false })[0]).toContain('has no ema,');
  expect(valuesOf('assessed_ema', [{ ci_ema_out: 0, assessed_ema: 7 }])).toEqual([7]);
});

test.each([
  ['answers_changed', 'the answers have changed'],
  ['answers_changed > 0', 'the answers have changed'],
  ['answers_changed = 0', 'the answers have not changed'],
  ['NOT answers_changed(b)', 'the answers have not changed in b'],
  [
    'count(not_answering, 5) >= 2',
    'the model is not answering in at least 2 of the last 5 episodes',
  ],
  ['assessed_ema > 0.4', 'assessed trend (EMA) is above 40%'],
])('%s is valid before any series has it, and reads as English', (when, words) => {
  expect(checkRule({ name: 'A', when }, { metrics: [] })).toEqual([]);
  expect(describeRule({ name: 'A', when })).toBe(`Warns when ${words}.`);
});

test('answers_changed is completed once, and exported as a flag', () => {
  const { options } = completionsAt('ans', 3, { metrics: ['answers_changed'] });
  expect(options.filter(({ label }) => label === 'answers_changed')).toMatchObject([
    { detail: 'Answers changed' },
  ]);
  const { metrics } = exportToPrometheus([{ name: 'A', when: 'answers_changed' }]);
  expect(metrics).toEqual([{ name: 'waver_answers_changed', holds: 'Answers changed, as 0 or 1' }]);
});
