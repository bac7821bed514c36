import { expect, test } from 'vitest';
import { authorityLevel, bandOf } from '../../../src/core/episodes/bands';
import { fromRows, sortByTime } from '../../../src/core/episodes/columns';
import {
  canDerive,
  carryAfter,
  deriveMissing,
  nextEpisode,
} from '../../../src/core/episodes/from-scores';
import { rowsOf } from '../../support/episodes';

function episodesOf(measurements) {
  const rows = [];
  for (const measurement of measurements)
    rows.push(nextEpisode(carryAfter(fromRows(rows)), measurement).episode);
  return rows;
}

test.each([
  [9830, 'stable', 0],
  [9831, 'drift', 1],
  [19660, 'drift', 1],
  [19661, 'drift', 2],
  [29490, 'drift', 2],
  [29491, 'flip', 3],
  [45874, 'flip', 3],
  [45875, 'collapse', 4],
])('%i is %s, level %i', (score, band, level) => {
  expect([bandOf(score).id, authorityLevel(score)]).toEqual([band, level]);
});

test('a fault has no CI, and the EMA resumes after it', () => {
  expect(episodesOf([{ ci: 19000 }, { fault: 'empty' }, { ci: 30000 }])).toEqual([
    { ci_out: 19000, ci_ema_out: 19000, al_out: 1, warn: false, fault: false, fault_code: 0 },
    { fault: true, fault_code: 1 },
    { ci_out: 30000, ci_ema_out: 22300, al_out: 2, warn: true, fault: false, fault_code: 0 },
  ]);
});

test('a ghost is confirmed at three stable misses in a row', () => {
  const miss = { ci: 0, offTarget: true };
  const rows = episodesOf([miss, { ci: 40000, offTarget: true }, miss, miss, miss, { ci: 0 }]);
  expect(rows.map((row) => row.ghost_suspect_streak)).toEqual([1, 0, 1, 2, 3, undefined]);
  expect(rows.map((row) => row.ghost_confirmed)).toEqual([
    false,
    false,
    false,
    false,
    true,
    undefined,
  ]);
});

test('deriving fills in only what is missing', () => {
  const given = fromRows([
    { ci_out: 1000 },
    { ci_out: 2000, ci_ema_out: 50000, al_out: 0 },
    {},
    { ci_out: 0 },
  ]);
  const { episodes } = deriveMissing(given);
  expect(rowsOf(episodes)).toEqual([
    { ci_out: 1000, ci_ema_out: 1000, al_out: 0 },
    { ci_out: 2000, ci_ema_out: 50000, al_out: 0 },
    {},
    { ci_out: 0, ci_ema_out: 35000, al_out: 3 },
  ]);
  expect([canDerive(given), canDerive(episodes)]).toEqual([true, false]);
});

test('sorting is stable, and an episode without a time follows the one before it', () => {
  const sorted = sortByTime(
    fromRows([{ time: 5, n: 1 }, { n: 2 }, { time: 1, n: 3 }, { time: 5, n: 4 }]),
  );
  expect(rowsOf(sorted).map(({ n }) => n)).toEqual([3, 1, 2, 4]);
});
