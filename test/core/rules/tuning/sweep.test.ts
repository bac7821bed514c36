import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { fromRows } from '../../../../src/core/episodes/columns';
import { seededRandom } from '../../../../src/core/random';
import { summarise } from '../../../../src/core/rules/engine/advance';
import { boundOf, withBound } from '../../../../src/core/rules/language/bound';
import { compileRule } from '../../../../src/core/rules/rule';
import { heatMapOf } from '../../../../src/core/rules/tuning/heat-map';
import { placeIncidents } from '../../../../src/core/rules/tuning/incident';
import { scoreFirings } from '../../../../src/core/rules/tuning/score';
import { tryAll } from '../../../../src/core/rules/tuning/search';
import { signalOf } from '../../../../src/core/rules/tuning/signal';
import { suggest } from '../../../../src/core/rules/tuning/suggest';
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

test('each cell of the heat map is what the engine does with that threshold and wait', async () => {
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
    when: fc.constantFrom(
      'x > 4',
      'x >= 3',
      'x < 5',
      '6 >= x',
      'avg(x, 2) > 4',
      'ci >= 40%',
      'x * 0.1 > 0.3',
    ),
    for: span,
    keepFiringFor: span,
    clearWhen: optional(fc.constantFrom('y > 0', 'x < 2')),
    triggerLimit: optional(fc.integer({ min: 1, max: 3 })),
    validUntil: optional(fc.constant('1970-01-01T00:40:00Z')),
  });
  const periods = fc.array(fc.tuple(fc.boolean(), fc.nat(45), fc.nat(8)), { maxLength: 4 });
  await fc.assert(
    fc.asyncProperty(rows, rules, periods, async (steps, rule, marked) => {
      let time = 0;
      const episodes = fromRows(
        [...Array(2).fill({ step: 0, x: 1, ci_out: 0 }), ...steps].map(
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
      const map = await heatMapOf(tuningOf(rule, episodes, incidents), true, async () => {});
      // Whole values have only as many thresholds as tell them apart.
      if (!map.thresholds.every(Number.isInteger)) expect(map.thresholds).toHaveLength(32);
      expect(map.thresholds[map.current.column]).toBe(boundOf(rule.when).threshold);
      const expected = [];
      const found = [];
      for (const [column, threshold] of map.thresholds.entries()) {
        for (const row of new Set([map.current.row, column % 4])) {
          const wait = map.waits.values[row];
          const when = withBound(rule.when, { threshold });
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

test('the search measures the misfit of what the engine does, where incidents overlap too', async () => {
  const values = fc.array(gappy(fc.nat(3)), { minLength: 30, maxLength: 30 });
  const periods = fc.array(fc.tuple(fc.nat(21), fc.nat(8)), { minLength: 1, maxLength: 3 });
  await fc.assert(
    fc.asyncProperty(values, periods, async (xs, marked) => {
      const episodes = fromRows([0, 3, ...xs].map((x) => ({ x })));
      const incidents = marked.map(([at, more], id) => ({
        id,
        axis: 'episode',
        from: at + 1,
        to: at + 1 + more,
      }));
      const { rule, bound, frame } = tuningOf({ when: 'x > 1' }, episodes);
      const signal = signalOf(bound.subject, rule, frame);
      const placed = placeIncidents(episodes, incidents);
      for (const one of await tryAll(signal, bound, placed, undefined, async () => {})) {
        const changes = { when: withBound('x > 1', one), for: one.wait, keepFiringFor: one.keep };
        const { firings } = replayRule(compileRule({ name: 'Tried', ...changes }), episodes);
        let misfit = 0;
        for (let at = 0; at < firings.length; at++) {
          const end = firings.resolvedAt[at] || episodes.length + 1;
          for (let episode = firings.firingFrom[at]; episode < end; episode++)
            if (!incidents.some(({ from, to }) => from <= episode && episode <= to)) misfit++;
        }
        for (const { incident, delay } of scoreFirings(firings, episodes, incidents).outcomes)
          misfit += delay ? Math.max(0, delay.episodes) : incident.to - incident.from + 1;
        expect(one.misfit).toBe(misfit);
      }
    }),
    { numRuns: 30 },
  );
});

describe('suggest', () => {
  const run = (tuning, budget = 5) => suggest(tuning, budget, async () => {});
  const incident = (from) => ({ id: `${from}`, axis: 'episode', from, to: from + 9 });
  // It dips for ten episodes at each start, and for a single one, deeper, at every 37th.
  const dipping = (starts, depthAt = () => 20) =>
    fromRows(
      Array.from({ length: 600 }, (_, index) => {
        const start = starts.find((from) => index + 1 >= from && index + 1 < from + 10);
        return { x: start ? depthAt(start) : index % 37 === 0 ? 3 : 50 + (index % 7) };
      }),
    );

  test('turns the bound round and waits out the noise', async () => {
    const starts = [90, 200, 310];
    const draft = { when: 'x > 54', clearWhen: 'x < 52' };
    const { suggestions, check } = await run(
      tuningOf(draft, dipping(starts), starts.map(incident)),
    );
    expect(suggestions[0]).toMatchObject({
      changes: { when: expect.stringMatching(/^x < [3-5]0$/), for: 2, clearWhen: undefined },
      score: { caught: 3, missed: 0, false: 0 },
    });
    expect(check).toBeUndefined();
  });

  test('of rules that score alike, the best is the one that fires soonest', async () => {
    const starts = [90, 200, 310];
    // Each incident climbs from 61 to 106, so the round threshold of 100 catches it too, but late.
    const rows = Array.from({ length: 400 }, (_, index) => {
      const start = starts.find((from) => index + 1 >= from && index + 1 < from + 10);
      return { x: start ? 61 + 5 * (index + 1 - start) : 50 + (index % 7) };
    });
    const tuning = tuningOf({ when: 'x > 100' }, fromRows(rows), starts.map(incident));
    const [best] = (await run(tuning)).suggestions;
    expect(best.score.score).toBe(1);
    expect(best.score.delay.episodes).toBeLessThanOrEqual(0);
  });

  test.each([1, 2, 3])(
    'fits noisy incidents closely, and offers the least open (seed %i)',
    async (seed) => {
      const random = seededRandom(seed);
      const noise = () => random() + random() + random() + random() - 2;
      const incidents = [
        [101, 125],
        [301, 320],
        [481, 510],
      ].map(([from, to]) => ({ ...incident(from), to }));
      const rows = Array.from({ length: 600 }, (_, index) => {
        const inside = incidents.some(({ from, to }) => from <= index + 1 && index + 1 <= to);
        return { x: inside ? 50 + 16 * noise() : index % 170 === 50 ? 60 : 20 + 10 * noise() };
      });
      const { suggestions } = await run(tuningOf({ when: 'x > 45' }, fromRows(rows), incidents));
      const [best, leastOpen] = suggestions;
      expect(best).toMatchObject({
        score: { score: 1 },
        summary: { firings: 3 },
        overlong: undefined,
      });
      expect(Math.abs(best.summary.episodesFiring - 75)).toBeLessThan(6);
      expect(leastOpen).toMatchObject({ aim: 'leastOpen', score: { score: 1 } });
      expect(leastOpen.summary.episodesFiring).toBeLessThan(15);
    },
  );

  test('says when a rule fires for far longer than the incidents', async () => {
    const rows = Array.from({ length: 300 }, (_, index) => ({ x: +(index >= 99 && index < 139) }));
    const { suggestions } = await run(tuningOf({ when: 'x > 0' }, fromRows(rows), [incident(100)]));
    expect(suggestions[0].overlong).toBe(4);
  });

  test('checks on later incidents that it has not seen', async () => {
    const starts = [90, 200, 310, 420, 530];
    const tuned = (depthAt) =>
      run(tuningOf({ when: 'x > 1' }, dipping(starts, depthAt), starts.map(incident)));
    expect((await tuned(() => 20)).check).toMatchObject({
      tunedOn: 3,
      later: { caught: 2, false: 0 },
    });
    expect((await tuned((start) => (start > 400 ? 99 : 20))).check.later).toMatchObject({
      caught: 0,
      missed: 2,
    });
  });

  test('keeps to a budget without incidents, and never by firing all the time', async () => {
    const { suggestions } = await run(tuningOf({ when: 'x < 1' }, dipping([90, 200, 310])), 4);
    expect(suggestions.length).toBeGreaterThan(0);
    for (const { summary } of suggestions) {
      expect(summary.firings).toBeGreaterThan(0);
      expect(summary.firings).toBeLessThanOrEqual(4);
      expect(summary.episodesFiring).toBeLessThan(150);
    }
  });

  test('offers nothing for a flat series', async () => {
    const flat = fromRows(Array(100).fill({ x: 5 }));
    expect((await run(tuningOf({ when: 'x > 1' }, flat, [incident(50)]))).suggestions).toEqual([]);
  });
});
