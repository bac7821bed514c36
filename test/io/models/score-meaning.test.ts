import { expect, test, vi } from 'vitest';
import { scorePairs } from '../../../src/core/agreement/pairs';
import { unwatchedTask } from '../../../src/core/task';
import { scoreAnswers } from '../../../src/io/models/scoring/score-answers';
import { scriptedEntailer } from '../../support/scripted-entailer';

const request = {
  method: 'meaning',
  prompt: 'Why is the sky blue?',
  answers: [
    'Air molecules scatter short waves. That light then fills the whole dome above us.',
    'Gases bounce some colours around. Those reach your eyes from every direction.',
  ],
};
const byAnswer = scorePairs('answer', request.answers, request.prompt);

test('nothing is loaded where answer settles every pair', async () => {
  const options = { entailer: vi.fn(), onFirstScores: vi.fn() };
  const sums = { method: 'meaning', prompt: 'What is 2 + 2?', answers: ['4', 'It is 4.', '5'] };
  const pairs = await scoreAnswers(sums, undefined, unwatchedTask(), options);
  expect(pairs).toMatchObject({ method: 'meaning', normalized: [0, 1, 1], conflicts: [1, 2] });
  expect(options.entailer).not.toHaveBeenCalled();
  expect(options.onFirstScores).not.toHaveBeenCalled();
});

test('the scores of answer are handed out before the model loads', async () => {
  const events = [];
  const pairs = await scoreAnswers(request, undefined, unwatchedTask(), {
    onFirstScores: (first) => events.push(first),
    entailer: async () => {
      events.push('load');
      return scriptedEntailer({ entails: [['scatter', 'bounce']] });
    },
  });
  expect(events).toEqual([byAnswer, 'load']);
  expect(pairs).toMatchObject({ normalized: [0], unassessed: [] });
});

test.each([
  [undefined, /not installed/],
  [async () => undefined, /not installed/],
  [() => Promise.reject(new Error('The file is damaged.')), /damaged/],
  [async () => () => Promise.reject(new Error('Out of memory.')), /memory/],
])('without a working model the pairs stay unassessed: %#', async (entailer, problem) => {
  expect(await scoreAnswers(request, undefined, unwatchedTask(), { entailer })).toEqual({
    ...byAnswer,
    method: 'meaning',
    problem: expect.stringMatching(problem),
  });
});

test.each(['loading', 'comparing'])('a cancel does not wait for the model’s %s', async (stage) => {
  const controller = new AbortController();
  const hang = () => new Promise(() => setTimeout(() => controller.abort()));
  const entailer = stage === 'loading' ? hang : async () => hang;
  await expect(
    scoreAnswers(request, undefined, { signal: controller.signal, report() {} }, { entailer }),
  ).rejects.toMatchObject({ name: 'AbortError' });
});
