import { expect, test } from 'vitest';
import { scorePairs } from '../../../src/core/agreement/pairs';
import { AnswerCalls } from '../../../src/workspace/probes/answer-calls';

const prompt = 'What is the capital of France?';
const answers = ['Lyons', 'Paris', 'Paris'];
const analyse = (pairs, rest) => new AnswerCalls().analyse({ prompt, answers, pairs, ...rest });

test.each([
  [scorePairs('length', answers, prompt), 'answer', [[1, 2], [0]]],
  [{ method: 'judge', normalized: [null, null, null] }, 'answer', [[1, 2], [0]]],
  [{ method: 'judge', normalized: [0, 0, 0] }, 'judge', [[0, 1, 2]]],
])('groups only by scores that speak of meaning: %j', async (pairs, groupedBy, members) => {
  expect(await analyse(pairs)).toMatchObject({
    groupedBy,
    groups: members.map((one) => ({ members: one })),
  });
});

test('names the groups, checks each answer and scores by every local method', async () => {
  const { groups, correct, methods } = await analyse(scorePairs('answer', answers, prompt), {
    expected: 'Paris',
  });
  expect(groups.map(({ label }) => label)).toEqual(['Paris', 'Lyons']);
  expect(correct.map(({ right }) => right)).toEqual([false, true, true]);
  expect(methods).toMatchObject([
    { ci: 43690 },
    { ci: 43690 },
    { method: 'length', ci: 0 },
    { method: 'fingerprint' },
  ]);
});

test('checks a lone answer, but does not group it', async () => {
  const lone = await analyse(
    { method: 'answer', normalized: [] },
    { answers: ['Paris'], expected: 'Paris' },
  );
  expect(lone).toMatchObject({ correct: [{ right: true }], groups: [], methods: [] });
});

test('makes no groups of answers that are too long to compare by meaning', async () => {
  const long = [...'abc'].map((letter) => letter.repeat(7_000_000));
  const { groups, methods } = await analyse(scorePairs('length', long, prompt), { answers: long });
  expect(groups).toEqual([]);
  expect(methods.map(({ method }) => method)).toEqual(['jaccard', 'length', 'fingerprint']);
});
