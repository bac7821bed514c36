import { expect, test } from 'vitest';
import { noticesOf } from '../../../src/core/alerts/notices-of';
import { peakOf } from '../../../src/core/alerts/peak';
import { DEFAULT_CHECK, listAlerts } from '../../../src/core/check/threshold-check';
import { stepBelow } from '../../../src/core/formats/cells/scale';
import { explainParts } from '../../../src/core/rules/engine/explain-parts';
import {
  evaluateCondition,
  evaluateNumber,
} from '../../../src/core/rules/language/evaluation/evaluate';
import { parse } from '../../../src/core/rules/language/parsing/parse';
import { PACKS } from '../../../src/core/rules/starters';
import { heatMapOf } from '../../../src/core/rules/tuning/heat-map';
import { peakWords } from '../../../src/ui/timeline/firing-words';
import { naive } from '../../support/naive-rules';
import { frameOf, replayRule, ruleOf, valuesFrame } from '../../support/rule-cases';
import { tuningOf } from './tuning/tuning-of';

const _ = NaN;
const numbers = (text, frame) => [...evaluateNumber(parse(text).tree, frame)];
const imported = (share) => stepBelow(share * 65535);
const computed = (share) => Math.round(share * 65535);
const AT_EQUALITY = { '>': 0, '>=': 1, '<': 0, '<=': 1, '=': 1, '!=': 0 };
const EVERY_STEP = frameOf(
  Array.from({ length: 65536 }, (_, step) => ({ ci_out: step, ci_ema_out: step })),
);

const TENTHS = Array.from({ length: 1001 }, (_, tenths) => [`${tenths / 10}%`, tenths / 1000]);
const FRACTIONS = [3, 6, 7, 9, 12, 15, 21, 28, 36, 45].flatMap((parts) =>
  Array.from({ length: parts }, (_, count) => [`${count} / ${parts}`, count / parts]),
);

test.each([
  ['ci', 'BOUND'],
  ['BOUND', 'ci'],
  ['ci * 100', 'BOUND * 100'],
  ['avg(ci, 3)', 'BOUND'],
  ['min(ci, 2)', 'max(ci, 3)'],
  ['ci - BOUND', '0'],
  ['delta(ci, 2)', '0'],
])('%s equals %s at every tenth of a per cent and simple fraction', (left, right) => {
  const misjudged = [...TENTHS, ...FRACTIONS].flatMap(([bound, share]) => {
    // A computed 45% is the step on which CI-1T's check alerts; the test below covers it.
    const last = share === 0.45 ? imported(share) : computed(share);
    const frame = frameOf([imported(share), imported(share), last].map((ci_out) => ({ ci_out })));
    return Object.entries(AT_EQUALITY).flatMap(([operator, expected]) => {
      const text = `${left} ${operator} ${right}`.replace('BOUND', `(${bound})`);
      return numbers(text, frame).at(-1) === expected ? [] : text;
    });
  });
  expect(misjudged).toEqual([]);
});

test.each([
  ['ci - ema', '20%', { ci_out: imported(0.65), ci_ema_out: imported(0.45) }],
  ['ci - ema - 20%', '0', { ci_out: computed(0.7), ci_ema_out: imported(0.5) }],
  ['ci - unassessed', '40%', { ci_out: computed(0.7), unassessed: 0.3 }],
  ['ci', 'conflict', { ci_out: computed(1 / 6), conflict: 1 / 6 }],
  ['ci - ci(b)', '40%', { ci_out: computed(0.5) }],
  ['assessed_ema', '50%', { ci_out: computed(0.5), unassessed: 0 }],
  ['ci', '45.67%', { ci_out: imported(0.4567) }],
  ['count(ci >= 45%, 1)', '1', { ci_out: imported(0.45) }],
])('%s equals %s', (left, right, row) => {
  const frame = frameOf([row], { b: [{ ci_out: imported(0.1) }] });
  for (const [operator, expected] of Object.entries(AT_EQUALITY))
    expect(numbers(`${left} ${operator} ${right}`, frame), operator).toEqual([expected]);
});

test('steps are read in order, less than a step from where they are, and as described', () => {
  const { tree } = parse('ci');
  const scores = numbers('ci', EVERY_STEP);
  const wrong = scores.filter(
    (score, step) =>
      score < scores[step - 1] ||
      Math.abs(score * 65535 - step) >= 1 ||
      score !== naive(tree, { rows: [{ ci_out: step }] }, 0),
  );
  expect(wrong).toEqual([]);
});

test.each(['-1', '0', '1e-9', '20%', '45%', '0.123456', '2 / 3', '1', '2'])(
  'a bare score meets %s on the same steps as one in arithmetic',
  (bound) => {
    for (const operator of Object.keys(AT_EQUALITY)) {
      const differs = `(ci ${operator} ${bound}) XOR (ci * 1 ${operator} ${bound})`;
      expect(evaluateCondition(parse(differs).tree, EVERY_STEP).indexOf(1), operator).toBe(-1);
    }
  },
);

test.each([
  ['starter-1', 'ci_exceeded'],
  ['starter-2', 'ema_exceeded'],
])('CI-1T’s rule %s holds on the steps where the check gives %s', (id, type) => {
  const alerts = [...listAlerts(EVERY_STEP.episodes, DEFAULT_CHECK)].filter(
    (alert) => alert.type === type,
  );
  const holds = numbers(PACKS.ci1t.rules[id].when, EVERY_STEP);
  expect(holds.flatMap((truth, step) => (truth ? step + 1 : []))).toEqual(
    alerts.map(({ episode }) => episode),
  );
});

test.each([
  ['zscore(value, 3)', [0, 0, 0, 0, 0.9], [_, _, _, 0, 1e9]],
  ['zscore(value, 3m)', [7, 7, 7, 7, 7, 6], [_, _, _, _, 0, -1e9]],
  ['zscore(value, 2)', [0.3, 0.3, 0.1 + 0.2, 0.3, 0.1 + 0.2], [_, _, 0, 0, 0]],
  ['zscore(value, 2)', [0.3, 0.1 + 0.2, 0.31], [_, _, 1e9]],
  ['zscore(value - 0.3, 2)', [0.3, 0.3, 0.1 + 0.2], [_, _, 0]],
  ['zscore(value - avg(value, 3), 2)', Array(6).fill(0.1), [_, _, _, _, 0, 0]],
  ['zscore(value, 2)', [5, 5, null, 9], [_, _, _, _]],
  ['zscore(value, 1)', [1, 2, 3], [_, _, _]],
  ['zscore(value, 2)', [0, 1e-9, 1e9], [_, _, 1e9]],
  ['abs(zscore(value, 2)) / 2', [1, 1, 0], [_, _, 5e8]],
  ['avg(zscore(value, 2), 2)', [1, 1, 1, 2], [_, _, 0, 5e8]],
])('%s over the flat %j', (text, values, expected) => {
  expect(numbers(text, valuesFrame(values))).toEqual(expected);
});

const JUMP = valuesFrame([...Array(14).fill(0), 0.9]);

test.each(['zscore(value, 12) > 3', 'avg(abs(zscore(value, 12)), 2) > 3'])(
  'a jump is told in words by the notice, the peak and Why of %s',
  (when) => {
    const rule = ruleOf({ when });
    const [notice] = noticesOf(rule, 'prod', JUMP, replayRule(rule, JUMP.episodes));
    expect(notice.message).toContain('is off the scale, after a jump from a flat history');
    expect(JSON.parse(JSON.stringify(notice)).value).toBeGreaterThan(3);
    expect(peakWords(peakOf(rule, JUMP, { start: 14, end: 15 }))).toBe(
      'Jumped from a flat history',
    );
    expect(explainParts(rule.when, JUMP)[1].note).toBe('a jump from a flat history');
  },
);

test('a large metric is not taken for a jump', () => {
  expect(explainParts(parse('value').tree, valuesFrame([1e9]))[0].note).toBeUndefined();
});

test('the heat map of a jump has ordinary thresholds, and fires at each', async () => {
  const tuning = tuningOf({ when: 'zscore(value, 12) > 3' }, JUMP.episodes);
  const { thresholds, cells } = await heatMapOf(tuning, true, async () => {});
  expect(Math.max(...thresholds)).toBeLessThan(10);
  expect(cells[0].map(({ firings }) => firings)).toEqual(thresholds.map(() => 1));
});

test.each([
  ['ci >= 45%', 1],
  ['ci > 50%', 0],
  ['ci < 45%', 0],
  ['ci <= 45%', 1],
])('the heat map counts for %s the %d firings of the engine', async (when, firings) => {
  const { episodes } = frameOf([{ ci_out: imported(0.45) }, { ci_out: computed(0.5) }]);
  const tuning = tuningOf({ when }, episodes);
  const { thresholds, cells } = await heatMapOf(tuning, true, async () => {});
  expect(cells[0][thresholds.indexOf(tuning.bound.threshold)].firings).toBe(firings);
  expect(replayRule(tuning.rule, episodes).firings.length).toBe(firings);
});

test('Why gives a score in points as points, and the score as the bound that it equals', () => {
  const parts = explainParts(parse('ci * 100 >= 45').tree, frameOf([{ ci_out: imported(0.45) }]));
  expect(parts.map(({ value, isScore }) => [value, isScore])).toEqual([
    [true, false],
    [45, false],
    [0.45, true],
  ]);
});
