import { test } from '@playwright/test';
import { shareCorrect } from '../../src/core/agreement/correct';
import { LOCAL_METHOD_IDS } from '../../src/core/agreement/methods';
import { scorePairs } from '../../src/core/agreement/pairs';
import { seededRandom } from '../../src/core/random';
import { report, timeEach } from '../support/measure';
import { auroc, publicData } from '../support/public-data';

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

for (const [name, atLeast] of [
  ['hotpotqa', 0.82],
  ['gsm8k', 0.76],
  ['gpt4o-temperature-0', 0.77],
]) {
  test(`disagreement predicts a wrong answer on ${name}`, () => {
    const rows = publicData(name);
    const isWrong = rows.map(({ label }) => label === 'wrong');
    const aurocOf = (score) => auroc(rows.map(score), isWrong);
    const by =
      (method) =>
      ({ responses, prompt }) =>
        mean(scorePairs(method, responses, prompt).normalized);
    report(`AUROC on ${name}: answer`, aurocOf(by('answer')), '', { atLeast });
    report('  jaccard', aurocOf(by('jaccard')), '');
    report(
      '  control, the length of the answers',
      aurocOf(({ responses }) => mean(responses.map((text) => text.length))),
      '',
    );
  });
}

test('accuracy on the primes matches the paper', () => {
  const rows = publicData('gpt4-primes-march-june');
  for (const [name, published] of [
    ['gpt-4-0314', 84.0],
    ['gpt-4-0613', 51.1],
  ]) {
    const accuracy =
      100 *
      mean(
        rows
          .filter(({ model }) => model === name)
          .map(({ responses, expected, prompt }) => shareCorrect(responses, expected, prompt)),
      );
    report(`Accuracy of ${name}`, accuracy, '%');
    report(`  distance from the paper's ${published}%`, Math.abs(accuracy - published), 'points', {
      atMost: 1,
    });
  }
});

/** Sentences of common words, numbers and a few thousand rarer words. */
function essay(random, words) {
  const common = 'the of and to in is that it with as not but which'.split(' ');
  return Array.from({ length: words }, (_, index) => {
    const draw = random();
    const rare = (Math.floor(random() ** 2 * 4000) * 7919 + 50_000)
      .toString(26)
      .replace(/\d/g, (digit) => 'qrstuvwxyz'[digit]);
    const word =
      draw < 0.4
        ? common[Math.floor(random() * common.length)]
        : draw < 0.43
          ? String(index)
          : rare;
    if (index % 18 === 0) return word[0].toUpperCase() + word.slice(1);
    return word + (index % 18 === 17 ? '.' : index % 18 === 8 ? ',' : '');
  }).join(' ');
}

test('50 answers of 1,000 words', async () => {
  const random = seededRandom(1);
  const answers = Array.from({ length: 50 }, () => essay(random, 1000));
  const score = (method) => scorePairs(method, answers, 'Why is the sky blue?');
  const times = await timeEach({
    all: () => LOCAL_METHOD_IDS.forEach(score),
    answer: () => score('answer'),
    jaccard: () => score('jaccard'),
  });
  report('50 answers of 1,000 words, four local methods', times.all, 'ms', { atMost: 200 });
  report('  answer against jaccard', times.answer / times.jaccard, 'x');
});

test('an answer of 100,000 characters takes time in step with its length', async () => {
  const pieces = [
    ' ',
    '\n',
    'a',
    '1',
    '1,',
    '1.',
    '*a',
    '$',
    '[',
    '{',
    '\\boxed{',
    'answer is ',
    'one ',
    'a or ',
    'A. ',
    '(A) ',
    '東京',
    'not, ',
    'what ',
    ', is ',
  ];
  const ratios = [];
  for (const piece of pieces) {
    const score = (length) => () => {
      const text = piece.repeat(length / piece.length);
      scorePairs('answer', [text, `${text} x`], text);
    };
    const { short, long } = await timeEach({ short: score(10_000), long: score(100_000) }, 3);
    ratios.push(long / Math.max(1, short));
  }
  // A quadratic pattern would give 100.
  report('Ten times the repetitive text, worst ratio of times', Math.max(...ratios), 'x', {
    atMost: 40,
  });
});
