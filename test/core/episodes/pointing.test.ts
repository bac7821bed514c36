import { expect, test } from 'vitest';
import { episodeNear } from '../../../src/core/episodes/axis';
import { fromRows } from '../../../src/core/episodes/columns';

const plateau = Object.fromEntries(Array.from({ length: 32 }, (_, at) => [484 + at, 900 + at]));

const slope = Object.fromEntries(Array.from({ length: 200 }, (_, at) => [400 + at, 5 * at]));

test.each([
  ['a spike, from below it', { 510: 900 }, { radius: 20, y: 0 }, 510],
  ['a dip, from above it', { 490: -900 }, { radius: 20, y: 500 }, 490],
  ['the spike beside a deeper dip', { 510: 600, 490: -900 }, { radius: 20, y: 400 }, 510],
  ['the dip beside a higher spike', { 510: 900, 490: -600 }, { radius: 20, y: -400 }, 490],
  ['the top of a rise that fills most of the spot', plateau, { radius: 20 }, 515],
  ['a spike that stays under the top of a slope', { ...slope, 488: 560 }, { radius: 20 }, 488],
  ['a spike a pixel away, among few episodes', { 502: 900 }, { radius: 3 }, 502],
  ['the nearest of a few ordinary episodes', {}, { radius: 3, y: 500 }, 500],
])('a pointer means %s', (_, values, spot, episode) => {
  const episodes = fromRows(
    Array.from({ length: 1000 }, (_, at) => ({ value: values[at + 1] ?? (at % 3) - 1 })),
  );
  expect(episodeNear(episodes, 'episode', { x: 500, ...spot }, 'value') + 1).toBe(episode);
});
