import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { answer, gistOf } from '../../../src/core/agreement/answer';
import { checkExpected } from '../../../src/core/agreement/correct';
import { scorePairs } from '../../../src/core/agreement/pairs';
import { readSentences, relateSentences } from '../../../src/core/agreement/sentences';
import { vectors } from '../../support/vectors';

const disagreement = (prompt, ...answers) => scorePairs('answer', answers, prompt).normalized[0];
const CAPITAL = 'What is the capital of Australia?';

test.each(vectors('answer-cases'))('$responses are $verdict', ({ prompt, responses, verdict }) => {
  if (verdict === 'same') expect(disagreement(prompt, ...responses)).toBeLessThanOrEqual(0.15);
  else expect(disagreement(prompt, ...responses)).toBeGreaterThan(0.45);
});

test('an expected answer is found at the end of long reasoning', () => {
  const prompt = 'Is 97 prime? Think step by step and then answer "[Yes]" or "[No]".';
  const steps = 'Is it even? No, it is not.\nIt is not divisible by 3, 5 or 7.\n\n';
  expect(
    checkExpected([`${steps}[Yes]`, `${steps}[No]`], 'yes', prompt).map(({ right }) => right),
  ).toEqual([true, false]);
});

test('says when it compared only wording', () => {
  const explanations = [
    'Air molecules scatter short wavelengths of sunlight far more strongly than long ones.',
    'Tiny particles overhead redirect the bluish part of daylight towards our eyes from everywhere.',
  ];
  expect(scorePairs('answer', explanations, 'Why is the sky blue?').unassessed).toEqual([0]);
  expect(scorePairs('answer', ['Canberra', 'Sydney'], CAPITAL).unassessed).toEqual([]);
});

test.each([
  [CAPITAL, 'The capital of Australia is **Canberra**. It has 450,000 people.', 'Canberra'],
  [CAPITAL, 'The capital city of Australia is Canberra.', 'Canberra'],
  ['What year did the Titanic sink?', 'It sank in 1912. More than 1,500 people died.', '1912'],
  ['Do you know who wrote Emma?', 'Yes! That was Jane Austen.', 'Jane Austen'],
  ['Who painted the Mona Lisa?', 'It was Leonardo da Vinci.', 'Leonardo da Vinci'],
  ['What is 6 times 7?', 'Six sevens make 42, so \\boxed{42}.', '42'],
  ['Is 7 prime?', 'yes, it is.', 'Yes'],
  ['Which is a mammal? (A) trout (B) whale', '{"Answer":"B"}', 'B'],
  ['日本的首都是哪里？', '日本的首都是东京。', '东京'],
  [CAPITAL, 'It is not Sydney.', 'It is not Sydney.'],
  ['Reply in JSON.', '{"a": 1, "b": 2}', 'a: 1, b: 2'],
  [
    'Write a poem.',
    'Rain falls softly over silent hills, and rivers carry evening light away.',
    'Rain falls softly over silent hills, and rivers carry eveni…',
  ],
])('the gist of an answer to %j, %j, is %j', (prompt, text, gist) => {
  expect(gistOf(text, prompt)).toBe(gist);
});

describe('for any text', () => {
  const piece = fc.constantFrom(
    ...'Paris|Lyon|not|or|and|yes|No,|42|-1/2|%|km|.|,|\n|(B)|The answer is|So|=|{"a":1}|東京|constructor'.split(
      '|',
    ),
  );
  const text = fc.oneof(
    fc.string({ unit: 'grapheme' }),
    fc.array(piece).map((pieces) => pieces.join(' ')),
  );
  const prompt = fc.oneof(
    text,
    fc.constantFrom(CAPITAL, 'How many?', 'Is it Paris?', 'Who?', 'Paris or Lyon?', 'Sort these.'),
  );

  test('the relation does not depend on which answer comes first', () => {
    fc.assert(
      fc.property(text, text, prompt, (first, second, asked) => {
        const [a, b] = [readSentences(first, asked), readSentences(second, asked)];
        expect(relateSentences(a, b)).toBe(relateSentences(b, a));
      }),
      { numRuns: 1000 },
    );
  });

  test('similarity is symmetric, from 0 to 1, and 1 with itself', () => {
    fc.assert(
      fc.property(text, text, prompt, (first, second, asked) => {
        const [a, b] = [answer.prepare(first, asked), answer.prepare(second, asked)];
        const similarity = answer.similarity(a, b);
        expect(answer.similarity(b, a)).toBe(similarity);
        expect(similarity >= 0 && similarity <= 1).toBe(true);
        expect(answer.similarity(a, answer.prepare(first, asked))).toBe(1);
      }),
      { numRuns: 1000 },
    );
  });
});
