import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { episodeCovering, episodeNear, spanOf } from '../../../src/core/episodes/axis';
import { fromRows, wholeSpan } from '../../../src/core/episodes/columns';
import { compareEpisodes } from '../../../src/core/episodes/compare';
import { decimate, traceOf } from '../../../src/core/episodes/decimate';
import { SpanSummary } from '../../../src/core/episodes/span-summary';
import { filteredPage } from '../../../src/core/episodes/filter';
import { worstFirst } from '../../../src/core/episodes/ranking';
import { bandCounts, distributionOf, flagCount } from '../../../src/core/episodes/statistics';

const withGaps = fc.array(fc.option(fc.integer({ min: 0, max: 65535 }), { nil: undefined }), {
  minLength: 2,
  maxLength: 300,
  size: 'max',
});
const ciSeries = (values) => fromRows(values.map((ci_out) => ({ ci_out })));
const present = (values) => values.filter((value) => value !== undefined && value !== null);

test('remembered blocks give the summary that a plain scan gives', () => {
  const position = fc.nat(300);
  fc.assert(
    fc.property(withGaps, fc.array(fc.tuple(position, position)), (values, spans) => {
      const column = Float32Array.from(values, (value) => value % 50);
      for (const ends of spans) {
        const [start, end] = ends.map((at) => at % (values.length + 1)).sort((a, b) => a - b);
        const found = [...column.subarray(start, end)].filter((value) => !Number.isNaN(value));
        expect(SpanSummary.of(column, start, end)).toMatchObject({
          count: found.length,
          sum: found.reduce((sum, value) => sum + value, 0),
          lowestAt: column.indexOf(Math.min(...found), start),
          highestAt: column.indexOf(Math.max(...found), start),
        });
      }
    }),
  );
});

describe('decimation', () => {
  test('draws real points in order, at most two a bin, with both extremes', () => {
    fc.assert(
      fc.property(withGaps, fc.integer({ min: 1, max: 50 }), (values, bins) => {
        const range = { from: 1, to: values.length };
        const points = decimate(ciSeries(values), 'ci_out', { axis: 'episode', range, bins });
        const drawn = present(points.map(({ y }) => y));
        expect(points.length).toBeLessThanOrEqual(2 * bins);
        expect(points.map(({ x }) => x)).toEqual(points.map(({ x }) => x).sort((a, b) => a - b));
        expect(points.filter(({ x, y }) => y !== (values[x - 1] ?? null))).toEqual([]);
        expect(Math.max(...drawn)).toBe(Math.max(...present(values)));
        expect(Math.min(...drawn)).toBe(Math.min(...present(values)));
      }),
    );
  });

  test('one spike in a million is drawn, and can be pointed at', () => {
    const column = new Float32Array(1e6).fill(1000);
    column[654_320] = 60000;
    const episodes = { length: 1e6, columns: new Map([['ci_out', column]]) };
    const viewport = { axis: 'episode', range: { from: 1, to: 1e6 }, bins: 1000 };
    expect(decimate(episodes, 'ci_out', viewport)).toContainEqual({ x: 654_321, y: 60000 });
    expect(episodeNear(episodes, 'episode', { x: 655_000, radius: 2000 }, 'ci_out')).toBe(654_320);
  });

  test('crowded episodes get a mean line, in which a gap stays a gap', () => {
    const values = Array.from({ length: 300 }, (_, at) =>
      at >= 130 && at < 180 ? undefined : (at % 2) * 1000,
    );
    const meansIn = (bins) =>
      traceOf(ciSeries(values), 'ci_out', { axis: 'episode', range: { from: 1, to: 300 }, bins })
        .means;
    expect(meansIn(12).map(({ y }) => y && Math.round(y / 100))).toEqual([5, 5, null, 5, 5]);
    expect(meansIn(100)).toEqual([]);
  });

  test('a long silence breaks the line', () => {
    const episodes = fromRows([0, 1, 2, 4, 50, 51].map((time) => ({ time, value: 7 })));
    const points = decimate(episodes, 'value', {
      axis: 'time',
      range: { from: 0, to: 51 },
      bins: 500,
    });
    expect(points.map(({ y }) => y)).toEqual([7, 7, 7, 7, null, 7, 7]);
  });

  test('a range of time includes both its ends', () => {
    const episodes = fromRows([10, 20, 20, 30, 90].map((time) => ({ time })));
    expect(spanOf(episodes, 'time', { from: 20, to: 30 })).toEqual({ start: 1, end: 4 });
    expect(episodeNear(episodes, 'time', { x: 70, radius: 1 }, 'ci_out')).toBe(4);
  });
});

describe('figures', () => {
  test('equal those of the sorted values, passing over gaps', () => {
    fc.assert(
      fc.property(withGaps, (values) => {
        const sorted = present(values).sort((a, b) => a - b);
        fc.pre(sorted.length > 0);
        const at = (share) => {
          const rank = share * (sorted.length - 1);
          const [below, above] = [sorted[Math.floor(rank)], sorted[Math.ceil(rank)]];
          return expect.closeTo(below + (above - below) * (rank % 1), 6);
        };
        const mean = (numbers) => numbers.reduce((a, b) => a + b) / numbers.length;
        expect(distributionOf(ciSeries(values).columns.get('ci_out'))).toEqual({
          count: sorted.length,
          lowest: sorted[0],
          highest: sorted.at(-1),
          mean: expect.closeTo(mean(sorted), 6),
          deviation: expect.closeTo(Math.sqrt(mean(sorted.map((x) => (x - mean(sorted)) ** 2))), 6),
          median: at(0.5),
          percentile95: at(0.95),
        });
      }),
    );
  });

  test('a gap is in no band, and an absent flag is not a count of none', () => {
    const episodes = ciSeries([0, 9830, 9831, undefined, 45874, 45875]);
    expect(bandCounts(episodes.columns.get('ci_out'))).toEqual([2, 1, 1, 1]);
    expect(flagCount(episodes, 'fault')).toBeUndefined();
    expect(flagCount(fromRows([{ fault: false }]), 'fault')).toBe(0);
  });
});

describe('comparing', () => {
  test.each([
    [10000, 11966, 'steady'],
    [10000, 11967, 'degrading'],
    [11967, 10000, 'improving'],
    [10000, undefined, 'unknown'],
  ])('mean CI from %s to %s is %s', (before, after, trend) => {
    expect(compareEpisodes(ciSeries([before]), ciSeries([after])).trend).toBe(trend);
  });

  test('names what changed', () => {
    const before = fromRows([{ ci_out: 0, al_out: 0, fault: false }]);
    const after = fromRows([{ ci_out: 32768, al_out: 3, fault: true, ghost_confirmed: true }]);
    expect(compareEpisodes(before, after).findings).toEqual([
      'Mean disagreement (CI) jumped from 0.0% to 50.0%.',
      'The band changed from Stable to Unsteady (Flip).',
      'The top caution level (AL) rose from 0 to 3.',
      'Steadily wrong (ghost) more often: 1, against none recorded.',
      'Failed to measure (fault) more often: 1, against 0.',
    ]);
  });
});

test.each([
  [undefined, 2, [2, 3]],
  [undefined, 99, [4]],
  [{ band: 'stable' }, 0, [0, 3]],
  [{ band: 'stable' }, 2, [4]],
  [{ band: 'flip' }, 0, []],
  [{ column: 'ci_out', missing: true }, 0, [1]],
])('the page of %j from %i is %j', (filter, offset, indexes) => {
  const episodes = ciSeries([0, undefined, 9831, 9830, 5]);
  expect(filteredPage(episodes, wholeSpan(episodes), filter, { offset, size: 2 }).indexes).toEqual(
    indexes,
  );
});

test('a fleet lists faults first, and a series without a CI before a stable one', () => {
  const fleet = [{ ci: 100 }, {}, { ci: 60000 }, { fault: true }].map((latest, id) => ({
    id,
    latest,
  }));
  expect(worstFirst(fleet).map(({ id }) => id)).toEqual([3, 2, 1, 0]);
});

test('a band filter goes by the band that is shown, not by a CI that rests on wording', () => {
  const episodes = fromRows([
    { ci_out: 100, unassessed: 0 },
    { ci_out: 100, unassessed: 1 },
    { ci_out: 60000, unassessed: 0.4 },
    { unassessed: 1 },
  ]);
  const inBand = (band) =>
    filteredPage(episodes, wholeSpan(episodes), { band }, { offset: 0, size: 9 }).indexes;
  expect(['stable', 'none', 'flip', 'collapse'].map(inBand)).toEqual([[0], [1], [2], []]);
});

test.each([
  ['before the start', 97, undefined],
  ['at the start', 99.5, 0],
  ['on the line', 104, 0],
  ['where the line stops at a missing value', 113, undefined],
  ['at a missing value', 120, undefined],
  ['where an episode was skipped', 150, undefined],
  ['at the edge of an outage', 173, undefined],
  ['in an outage', 500, undefined],
  ['after the end', 913, undefined],
])('the episode that covers a place %s', (_, x, index) => {
  const times = [100, 110, 120, 130, 140, 160, 170, 900, 910];
  const episodes = fromRows(times.map((time) => ({ time, load: time === 120 ? undefined : 1 })));
  expect(episodeCovering(episodes, 'time', { x, radius: 1 }, 'load')).toBe(index);
});
