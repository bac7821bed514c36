import { expect, it } from 'vitest';
import { followServed } from '../../../src/core/probes/served-changes';
import { seededRandom } from '../../../src/core/random';

function changesIn(name, values, served = {}) {
  return values.map((value) => {
    const next = followServed(served, { [name]: value });
    served = next.served;
    return next.change;
  });
}

it.each([
  ['fingerprint', ['a', 'b', 'a', 'b', 'a, b', 'c'], [1, 5]],
  ['fingerprint', ['a, b', 'a', undefined, 'b', 'b, c', 'c'], [4]],
  ['servedModel', ['a', 'b', 'a', 'b', 'a', 'c'], [1, 2, 5]],
  ['servedModel', ['a, b', 'a', 'b', 'a, b'], []],
])('marks the %s in %j at %j', (name, values, marked) => {
  expect(changesIn(name, values).flatMap((change, at) => (change ? [at] : []))).toEqual(marked);
});

it('names the one that is new beside known ones, also in a series stored without a list', () => {
  expect(changesIn('fingerprint', ['b', 'a, c'], { fingerprint: 'a, b' })).toEqual([
    undefined,
    'The system fingerprint c is new to this series.',
  ]);
});

it('marks each of several builds that are served at once at most once', () => {
  const random = seededRandom(4);
  const run = () => Array.from({ length: 5 }, () => `fp_${Math.floor(random() * 6)}`);
  const runs = Array.from({ length: 1000 }, () => [...new Set(run())].sort().join(', '));
  expect(changesIn('fingerprint', runs).filter(Boolean).length).toBeLessThan(6);
});

it('remembers a bounded number of values', () => {
  let served = {};
  for (let run = 0; run < 500; run++)
    ({ served } = followServed(served, { fingerprint: `${run}` }));
  expect(served.seen.fingerprint).toHaveLength(100);
});
