import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fromRows } from '../../../../src/core/episodes/columns';
import { summarise } from '../../../../src/core/rules/engine/advance';
import { boundOf } from '../../../../src/core/rules/language/bound';
import { dialsOf } from '../../../../src/core/rules/panels';
import { compileRule } from '../../../../src/core/rules/rule';
import { heatMapOf } from '../../../../src/core/rules/tuning/heat-map';
import { placeIncidents } from '../../../../src/core/rules/tuning/incident';
import { scoreFirings } from '../../../../src/core/rules/tuning/score';
import { changesFor } from '../../../../src/core/rules/tuning/suggest/candidate';
import { tryShape } from '../../../../src/core/rules/tuning/suggest/search';
import { shapesOf } from '../../../../src/core/rules/tuning/suggest/shapes';
import { replayRule } from '../../../support/rule-cases';
import { tuningOf } from './tuning-of';

const MINUTE = 60_000;
const optional = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });
const gappy = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 6 });
const span = optional(
  fc.oneof(
    fc.nat(4),
    fc.nat(6).map((minutes) => `${minutes}m`),
  ),
);

const BOUNDS = [
  'x > 4',
  'x >= 3',
  'x < 5',
  '6 >= x',
  'avg(x, 2) > 4',
  'ci >= 40%',
  'x * 0.1 > 0.3',
];
const COMPOUNDS = [
  'x > 4 OR y < 1',
  'x >= 3 AND ci < 60%',
  'x > 4 XOR avg(y, 3) > 1',
  'NOT (x > 4 OR y = 1)',
  'x > 7 OR x < 2 AND y > 0',
  'x > 1.5 * y',
  '-x <= -y * 2',
  'x < y - 1 OR ci > y + 10%',
  'x / usual(x, 3m) > 1.4 OR y < 1',
  'x > 1.5 * usual(x, 3m) OR ci >= 40%',
  // The `usual` of these waits for its history through much of the series.
  'x > 4 OR y > usual(y, 20m)',
  'x < usual(x, 15m) OR ci >= 40%',
];

test.each([
  ['one bound', BOUNDS],
  ['any threshold of a longer rule', COMPOUNDS],
])('each cell of the heat map of %s is what the engine does there', async (_, conditions) => {
  const rows = fc.array(
    fc.record({
      step: fc.nat(3),
      x: gappy(fc.nat(9)),
      y: gappy(fc.nat(2)),
      ci_out: gappy(fc.nat(5)),
    }),
    { minLength: 8, maxLength: 50, size: 'max' },
  );
  const rules = fc.record({
    when: fc.constantFrom(...conditions),
    for: span,
    keepFiringFor: span,
    clearWhen: optional(fc.constantFrom('y > 0', 'x < 2')),
    triggerLimit: optional(fc.integer({ min: 1, max: 3 })),
    validUntil: optional(fc.constant('1970-01-01T00:40:00Z')),
  });
  const periods = fc.array(fc.tuple(fc.boolean(), fc.nat(45), fc.nat(8)), { maxLength: 4 });
  await fc.assert(
    fc.asyncProperty(rows, rules, periods, fc.nat(), async (steps, rule, marked, pick) => {
      let time = 0;
      const episodes = fromRows(
        [...Array(8).fill({ step: 1, x: 1, y: 1, ci_out: 0 }), ...steps].map(
          ({ step, ci_out, ...row }) => ({
            ...row,
            ci_out: ci_out && ci_out * 13_107,
            time: (time += step * MINUTE),
          }),
        ),
      );
      const incidents = marked.map(([timed, from, length], id) =>
        timed
          ? { id, axis: 'time', from: from * MINUTE, to: (from + length) * MINUTE }
          : { id, axis: 'episode', from: from + 1, to: from + 1 + length },
      );
      const dials = dialsOf(rule.when);
      const dial = dials[pick % dials.length];
      const bound = boundOf(dial.alone);
      const tuning = { ...tuningOf(rule, episodes, incidents), bound };
      const map = await heatMapOf(
        boundOf(rule.when) ? tuning : { ...tuning, dial },
        true,
        async () => {},
      );
      // Whole values have only as many thresholds as tell them apart.
      if (map.thresholds.some((one) => !Number.isInteger(one) && one !== bound.threshold))
        expect(map.thresholds).toHaveLength(32);
      expect(map.thresholds[map.current.column]).toBe(bound.threshold);
      expect(dial.turnedTo(bound.threshold)).toBe(rule.when);
      const expected = [];
      const found = [];
      for (const [column, threshold] of map.thresholds.entries()) {
        for (const row of new Set([map.current.row, column % 4])) {
          const wait = map.waits.values[row];
          const when = dial.turnedTo(threshold);
          const changed = { ...rule, when, for: map.waits.unit === 'ms' ? `${wait}ms` : wait };
          const replay = replayRule(compileRule({ name: 'Cell', ...changed }), episodes);
          const { firings, episodesFiring } = summarise(replay, episodes);
          const {
            caught,
            missed,
            false: wrong,
            score,
          } = scoreFirings(replay.firings, episodes, incidents);
          const shareFiring = episodesFiring / episodes.length;
          expected.push({ firings, caught, missed, false: wrong, score, shareFiring });
          found.push(map.cells[row][column]);
        }
      }
      expect(found).toEqual(expected);
    }),
  );
});

test('the axis of a multiple of a negative level lies on the side where the rule fires', async () => {
  const episodes = fromRows([...Array(20).fill(-2), -1, -8].map((x) => ({ x, level: -2 })));
  const when = 'x < 1.5 * level';
  const [dial] = dialsOf(when);
  const tuning = { ...tuningOf({ when }, episodes), bound: boundOf(dial.alone), dial };
  const { thresholds } = await heatMapOf(tuning, true, async () => {});
  expect(thresholds[0]).toBeGreaterThan(0.5);
  expect(thresholds.at(-1)).toBeGreaterThan(3.5);
});

test('the search measures what the engine does, where incidents overlap too', async () => {
  const values = fc.array(gappy(fc.nat(3)), { minLength: 30, maxLength: 30 });
  const periods = fc.array(fc.tuple(fc.nat(21), fc.nat(8)), { minLength: 1, maxLength: 3 });
  const drafts = fc.constantFrom(['x > 1'], ['x <= 1'], ['x > 1', 'x < 1']);
  await fc.assert(
    fc.asyncProperty(values, periods, drafts, async (xs, marked, [when, clearWhen]) => {
      const episodes = fromRows([0, 3, ...xs].map((x) => ({ x })));
      const incidents = marked.map(([at, more], id) => ({
        id,
        axis: 'episode',
        from: at + 1,
        to: at + 1 + more,
      }));
      const tuning = tuningOf({ when, clearWhen }, episodes);
      const ground = { ...tuning, placed: placeIncidents(episodes, incidents) };
      const tried = [];
      for (const shape of shapesOf(tuning, true))
        tried.push(...(await tryShape(shape, ground, async () => {})));
      for (const one of tried.filter((_, at) => at % 5 === 0)) {
        const changes = changesFor(tuning.rule.source, one);
        const { firings } = replayRule(compileRule({ name: 'Tried', ...changes }), episodes);
        let misfit = 0;
        for (let at = 0; at < firings.length; at++) {
          const end = firings.resolvedAt[at] || episodes.length + 1;
          for (let episode = firings.firingFrom[at]; episode < end; episode++)
            if (!incidents.some(({ from, to }) => from <= episode && episode <= to)) misfit++;
        }
        const { outcomes, score } = scoreFirings(firings, episodes, incidents);
        for (const { incident, delay } of outcomes)
          misfit += delay ? Math.max(0, delay.episodes) : incident.to - incident.from + 1;
        expect(one).toMatchObject({ misfit, score, firings: firings.length });
      }
    }),
    { numRuns: 30 },
  );
});
