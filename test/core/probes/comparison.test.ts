import { expect, test } from 'vitest';
import { changeBetween, pairByPrompt } from '../../../src/core/probes/comparison';

const prompt = 'What is the capital of France?';
const LONG = [
  'Historians usually point towards a large northern river city, famous among travellers.',
  'Government ministries gather within one sprawling metropolitan region, according to atlases.',
];

test.each([
  [['Paris'], ['Lyon'], 'Paris', 'broke'],
  [['Lyon'], ['Paris'], 'Paris', 'fixed'],
  [['Lyon'], ['Nice'], 'Paris', 'changed'],
  [['Paris'], ['Lyon'], undefined, 'changed'],
  [['Paris'], ['It is Paris.'], undefined, undefined],
  [['Lyon', 'Paris', 'Paris'], ['Paris', 'Nice', 'Paris'], 'Paris', undefined],
  [[LONG[0]], [LONG[1]], undefined, 'wording'],
])('%j then %j, expecting %s: %s', (before, after, expected, kind) => {
  const change = changeBetween(
    { prompt, expected, answers: before },
    { prompt, expected, answers: after },
  );
  expect(change?.kind).toBe(kind);
});

test('pairs repeated prompts in their order', () => {
  const rows = (text) => [...text].map((letter, at) => ({ prompt: letter, at }));
  const pairs = pairByPrompt(rows('abaa'), rows('caa'));
  expect(pairs.map((pair) => pair.map(({ at }) => at))).toEqual([
    [0, 1],
    [2, 2],
  ]);
});
