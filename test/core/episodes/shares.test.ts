import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bandOf, BANDS } from '../../../src/core/episodes/bands';
import { fromRows } from '../../../src/core/episodes/columns';
import { compareEpisodes } from '../../../src/core/episodes/compare';
import { FULL_SCALE } from '../../../src/core/episodes/fields';
import { worstFirst } from '../../../src/core/episodes/ranking';
import { isShare, readShares, standingOf } from '../../../src/core/episodes/shares';

const steps = (fraction) => Math.round(fraction * FULL_SCALE);

test.each([
  [0.8, undefined, undefined, 'Erratic (Collapse)'],
  [0.8, 1, 0, 'Not assessed'],
  [0.05, 0.6, 0, 'Not assessed'],
  [0.9, 0.6, 0.4, 'Not assessed'],
  [0.05, 0.4, 0, 'Partly assessed'],
  [0.35, 0.4, 0, 'Partly assessed'],
  [0.03, 0.04, 0, 'Stable'],
  [0.75, 0.4, 0, 'At least wavering (Drift)'],
  [0.75, 0.4, 0.5, 'At least unsteady (Flip)'],
  [0.98, 0.1, 0, 'Erratic (Collapse)'],
])(
  'a CI of %f, with %s unassessed and %s in conflict, is %s',
  (ci, unassessed, conflict, label) => {
    expect(standingOf({ ci: steps(ci), unassessed, conflict }).label).toBe(label);
  },
);

test('no reading of the unassessed pairs makes a band too severe, or Stable untrue', () => {
  const pair = fc.record({
    score: fc.integer({ min: 0, max: FULL_SCALE }),
    truth: fc.option(fc.constantFrom(0, FULL_SCALE), { nil: undefined, freq: 2 }),
  });
  fc.assert(
    fc.property(fc.array(pair, { minLength: 1, maxLength: 20 }), (pairs) => {
      const mean = (valueOf) => pairs.reduce((sum, one) => sum + valueOf(one), 0) / pairs.length;
      const { band } = standingOf({
        ci: mean(({ score }) => score),
        unassessed: mean(({ truth }) => Number(truth !== undefined)),
      });
      const real = bandOf(mean(({ score, truth }) => truth ?? score));
      expect(BANDS.indexOf(band)).toBeLessThanOrEqual(BANDS.indexOf(real));
      expect(band?.id === 'stable' && real.id !== 'stable').toBe(false);
    }),
  );
});

test('a series that is not assessed sorts between a known problem and a stable one', () => {
  const series = [{ ci: 0 }, { ci: steps(0.9), unassessed: 1 }, { ci: steps(0.3) }].map(
    (latest) => ({ latest }),
  );
  expect(worstFirst(series)).toEqual([series[2], series[1], series[0]]);
});

test('a change of wording is no trend', () => {
  const side = (ci) => fromRows([{ ci_out: steps(ci), unassessed: 1 }]);
  expect(compareEpisodes(side(0.1), side(0.9))).toMatchObject({
    trend: 'unknown',
    findings: [expect.stringContaining('not assessed')],
  });
});

test('an imported metric of the same name is not taken for a share', () => {
  expect(isShare('failed', ['time', 'failed'])).toBe(false);
  expect(readShares(() => 12)).toEqual({});
});
