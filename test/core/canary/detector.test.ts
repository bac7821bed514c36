import { describe, expect, test } from 'vitest';
import { acceptCanary, advanceCanary, readingOf, statusOf } from '../../../src/core/canary';
import { distanceBetween } from '../../../src/core/canary/reading';
import { seededRandom } from '../../../src/core/random';
import { CanarySimulation, modelOf, serve, shifted } from '../../support/simulated-servers';

const SLOW = { timeout: 120_000 };
const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

function setUp(seed, options = {}, rounds = 30) {
  const random = seededRandom(seed);
  const model = modelOf(random);
  const usual = serve(model, random, options);
  const movedBy = (by, others = options) => serve(shifted(model, by, random), random, others);
  return { random, model, usual, movedBy, canary: new CanarySimulation().run(usual, rounds) };
}

describe('a reading', () => {
  const read = (logprobs) => readingOf(Object.entries(logprobs));

  test.each([
    ['equal lists', { a: -1, b: -2, c: -3 }, 0],
    ['a last token that gives way to another', { a: -1, b: -2, d: -3 }, 0],
    ['a shorter list', { a: -1, b: -2 }, 0],
    ['one token that moved', { a: -1.3, b: -2, c: -3 }, 0.1],
    ['a likely token that is gone', { b: -2, c: -3 }, 2 / 3],
    ['no token in common', { constructor: -1, e: -3 }, 1],
  ])('has a distance for %s', (_, other, distance) => {
    const [a, b] = [read({ a: -1, b: -2, c: -3 }), read(other)];
    expect(distanceBetween(a, b)).toBeCloseTo(distance);
    expect(distanceBetween(b, a)).toBeCloseTo(distance);
  });

  test('needs two tokens that were measured', () => {
    expect(read({ a: 0, b: -9999, c: null, d: 'x', e: NaN })).toBeUndefined();
  });
});

// docs/development/benchmarks.md gives these figures. Each row is a server, a shift and the median
// rounds to a firing.
const SERVERS = [
  ['exact repeats', {}, 0.1, 3],
  ['a little noise', { noise: 0.005 }, 0.1, 3],
  ['much noise', { noise: 0.1 }, 0.4, 3],
  ['noise that varies with load', { noise: 0.05, load: 0.7 }, 0.4, 3],
  ['noise that moves all tokens together', { noise: 0.01, offset: 0.3 }, 0.4, 3],
  ['lists of 3 to 20 tokens', { noise: 0.05, top: (r) => 3 + Math.floor(r() * 18) }, 0.4, 3],
  ['lost requests and outages', { noise: 0.05, lost: 0.3, outages: 0.1 }, 0.4, 4],
  ['two backends by request', { noise: 0.02, shares: [0.5, 0.5] }, 0.4, 3],
  ['three by request, one rare', { noise: 0.02, shares: [0.6, 0.35, 0.05] }, 0.4, 3],
  ['two backends by round', { noise: 0.02, shares: [0.5, 0.5], perRound: true }, 0.4, 3],
  ['three by round', { noise: 0.02, shares: [0.34, 0.33, 0.33], perRound: true }, 0.4, 4],
  ['three by round, one rare', { shares: [0.7, 0.25, 0.05], perRound: true }, 0.4, 4],
];

test.each(SERVERS)(
  'on %s it is quiet, fires at a shift and returns',
  SLOW,
  (_, options, by, most) => {
    const trials = [1, 2, 3, 4, 5].map((seed) => {
      const { canary, usual, movedBy } = setUp(seed, options);
      const forked = Object.assign(new CanarySimulation(), canary);
      const delay = forked.roundsUntil(movedBy(by), true);
      const back = forked.roundsUntil(usual, false);
      return { delay, back, firings: canary.run(usual, 170).firings };
    });
    expect(trials.map(({ firings }) => firings)).toEqual([0, 0, 0, 0, 0]);
    expect(median(trials.map(({ delay }) => delay))).toBeLessThanOrEqual(most);
    expect(Math.max(...trials.flatMap(({ delay, back }) => [delay, back]))).toBeLessThan(15);
  },
);

test('a rare backend that comes by round fools at most 2 in 100 new canaries', SLOW, () => {
  const options = { shares: [0.85, 0.15], perRound: true, top: () => 5 };
  const fooled = Array.from({ length: 100 }, (_, seed) => setUp(seed, options, 30).canary.firings);
  expect(fooled.filter(Boolean).length).toBeLessThanOrEqual(2);
});

test('it says that it is learning, then how it stands, and since when', () => {
  const { canary, usual, movedBy } = setUp(1, {}, 9);
  const status = () => statusOf(canary.state);
  expect(status()).toEqual({ kind: 'learning', sentence: expect.stringContaining('9 of 10') });
  expect(canary.run(usual) && status().kind).toBe('unchanged');
  const swapped = movedBy(0.1);
  expect(canary.run(swapped, 2) && status().kind).toBe('unusual');
  expect(canary.run(swapped) && status().sentence).toMatch(
    /^Since run 11, the model or its serving has changed: log probabilities lie 0\.\d\d from their usual values, where noise explains 0\.02\./,
  );
  expect(canary.run(swapped, 100).firings).toBe(1);
  expect(canary.roundsUntil(usual, false)).toBe(2);
});

test('an outage neither starts, hastens nor ends a change', () => {
  const { canary, movedBy } = setUp(1);
  const swapped = movedBy(0.1);
  const mostlyLost = () => swapped().map((reading, prompt) => (prompt < 3 ? reading : null));
  expect(canary.run(swapped, 2).run(mostlyLost, 20).firings).toBe(0);
  expect(canary.run(swapped).run(mostlyLost, 20).state.change.since).toBe(31);
  expect(advanceCanary(canary.state, mostlyLost(), 99).distance).toBeUndefined();
});

test('a server that only grows noisier is no change, and a swap still shows on it', () => {
  const { canary, model, random, movedBy } = setUp(1);
  canary.run(serve(model, random, { noise: 0.08 }), 100);
  expect([canary.firings, statusOf(canary.state).kind]).toEqual([0, 'noisy']);
  expect(canary.roundsUntil(movedBy(0.4, { noise: 0.08 }), true)).toBeLessThanOrEqual(3);
  expect(canary.state.change.since).toBeGreaterThanOrEqual(130);
});

test('some requests going to another model do not pass for usual', () => {
  const { canary, usual, movedBy, random } = setUp(1, { noise: 0.005 }, 60);
  const other = movedBy(0.4);
  const mixed = () => {
    const others = other();
    return usual().map((reading, prompt) => (random() < 0.3 ? others[prompt] : reading));
  };
  canary.run(mixed, 10);
  const kinds = Array.from({ length: 30 }, () => statusOf(canary.run(mixed).state).kind);
  expect(kinds).not.toContain('unchanged');
  expect(statusOf(canary.run(usual, 15).state).kind).toBe('unchanged');
});

test('a rare backend that takes over is a change', () => {
  const { canary, usual, movedBy } = setUp(1, {}, 20);
  const rare = movedBy(0.1);
  canary.run(rare, 2).run(usual, 30);
  expect(canary.firings).toBe(0);
  expect(canary.roundsUntil(rare, true)).toBeLessThanOrEqual(8);
});

test('a slow drift does not become the usual', () => {
  const { canary, model, random } = setUp(1, { noise: 0.005 }, 50);
  let drifting = model;
  canary.run(() => serve((drifting = shifted(drifting, 0.004, random)), random)(), 200);
  expect(canary.state.change).toBeDefined();
});

test('a shift at the edge of the noise does not flap', () => {
  const { canary, movedBy } = setUp(2, { noise: 0.05 }, 50);
  expect(canary.run(movedBy(0.095), 300).firings).toBe(1);
});

test('once accepted the new model is the usual one, and the old one a change', () => {
  const { canary, usual, movedBy } = setUp(1);
  const swapped = movedBy(0.1);
  canary.state = acceptCanary(canary.run(swapped, 3).state);
  expect(statusOf(canary.state).kind).toBe('unchanged');
  expect(canary.run(swapped, 2).firings).toBe(1);
  expect(canary.roundsUntil(usual, true)).toBe(3);
});

test('a mix of backends is learnt anew once a change is accepted', () => {
  const { canary, movedBy } = setUp(1, { shares: [0.5, 0.5], perRound: true });
  const swapped = movedBy(0.4);
  canary.roundsUntil(swapped, true);
  canary.state = acceptCanary(canary.state);
  expect(statusOf(canary.state).kind).toBe('learning');
  expect(canary.run(swapped, 100).firings).toBe(1);
});

test('its state stops growing', () => {
  const { canary, usual, movedBy } = setUp(1, { noise: 0.01 }, 60);
  canary.run(usual, 50).run(movedBy(0.4), 50);
  expect(canary.state.usual.map(({ readings }) => readings.length)).toEqual(Array(8).fill(48));
  expect(canary.state.streak).toHaveLength(16);
});
