import { expect, test } from 'vitest';
import { changeBetween, pairByPrompt } from '../../../src/core/probes/comparison';

const prompt = 'What is the capital of France?';

test.each([
  [['Paris'], ['Lyon'], 'Paris', 'broke'],
  [['Lyon'], ['Paris'], 'Paris', 'fixed'],
  [['Lyon'], ['Nice'], 'Paris', 'changed'],
  [['Paris'], ['Lyon'], undefined, 'changed'],
  [['Paris'], ['It is Paris.'], undefined, undefined],
  [['Lyon', 'Paris', 'Paris'], ['Paris', 'Nice', 'Paris'], 'Paris', undefined],
])('%j then %j, expecting %s: %s', (before, after, expected, kind) => {
  const change = changeBetween(
    { prompt, expected, answers: before },
    { prompt, expected, answers: after },
  );
  expect(change?.kind).toBe(kind);
});

test('marks two explanations as differing in wording alone', () => {
  const [before, after] = [
    'The air scatters sunlight, and it scatters the short waves most strongly.',
    'Because of tiny molecules in our atmosphere, that colour dominates what reaches us.',
  ].map((text) => ({ prompt: 'Why is the sky blue?', answers: [text] }));
  expect(changeBetween(before, after).kind).toBe('wording');
});

test('pairs repeated prompts in their order', () => {
  const rows = (text) => [...text].map((letter, at) => ({ prompt: letter, at }));
  const pairs = pairByPrompt(rows('abaa'), rows('caa'));
  expect(pairs.map((pair) => pair.map(({ at }) => at))).toEqual([
    [0, 1],
    [2, 2],
  ]);
});
