import { test } from '@playwright/test';
import { checkExpected } from '../../src/core/agreement/correct';
import { report, timeEach } from '../support/measure';
import { publicData } from '../support/public-data';

/** The usual normal form of open-domain question answering: no case, punctuation or articles. */
const wordsOf = (text) =>
  (text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).filter((word) => !/^(?:an?|the)$/.test(word));

const JUDGES = {
  Waver: ({ responses, expected, prompt }) => checkExpected(responses, expected, prompt)[0].right,
  'substring match': ({ responses: [answer], expected }) =>
    expected.some((text) => wordsOf(answer).join(' ').includes(wordsOf(text).join(' '))),
  'word recall of a half or more': ({ responses: [answer], expected }) => {
    const said = new Set(wordsOf(answer));
    return expected
      .map(wordsOf)
      .some((words) => words.filter((word) => said.has(word)).length >= words.length / 2);
  },
};

const shareOf = (rows, holds) => rows.filter(holds).length / rows.length;

test('expected answers are judged as people judge them on EVOUNA', () => {
  const rows = publicData('evouna-nq');
  const questions = [...new Set(rows.map(({ prompt }) => prompt))];
  // The rules were written from the errors on the other questions only.
  const heldOut = new Set(questions.filter((_, index) => index % 2 === 1));
  for (const [name, judge] of Object.entries(JUDGES)) {
    const judged = rows.map((row) => ({ ...row, verdict: judge(row) }));
    // An answer that could not be checked agrees with neither label.
    const agrees = ({ verdict, label }) => verdict === (label === 'right');
    const passes = ({ verdict }) => verdict === true;
    const labelled = (wanted) => judged.filter(({ label }) => label === wanted);
    const isOurs = name === 'Waver';
    report(`Agreement with people: ${name}`, shareOf(judged, agrees), '', {
      atLeast: isOurs ? 0.86 : undefined,
    });
    const unread = judged.filter(({ prompt }) => heldOut.has(prompt));
    report('  on the held-out half of the questions', shareOf(unread, agrees), '');
    report('  wrong answers passed', 100 * shareOf(labelled('wrong'), passes), '%', {
      atMost: isOurs ? 10 : undefined,
    });
    report('  right answers failed', 100 * (1 - shareOf(labelled('right'), passes)), '%');
  }
});

test('checking an answer takes time in step with its length', async () => {
  const cases = [
    ['Who wrote it?', 'Jane Austen', ['Jane ', 'Austen, ', 'not Austen ', 'Eliot or Austen ']],
    ['Who wrote it?', 'Jane Austen', ['Eliot. So Austen ', '**Eliot** ', '[1]', ' ', '\n', 'a']],
    ['What year was it?', '1912', ['1913, 1912 ', 'so 1912 ', '1-', 'May 1 ', 'answer is 1 ']],
    ['Red, green or blue?', 'red', ['red, green, ', 'green red ', 'the ']],
    ['Why?', 'air scatters blue light', ['air blue ', 'light. ']],
    ['What is it?', 'x^2 + 1', ['x^2 + ', 'not x^2 + 1 ']],
  ];
  const ratios = [];
  for (const [prompt, expected, pieces] of cases)
    for (const piece of pieces) {
      const check = (length) => () =>
        checkExpected([`It is Eliot. ${piece.repeat(length / piece.length)}.`], expected, prompt);
      const { short, long } = await timeEach({ short: check(10_000), long: check(100_000) }, 3);
      ratios.push(long / Math.max(1, short));
    }
  // A quadratic pattern would give 100.
  report('Expected: ten times the text, worst ratio of times', Math.max(...ratios), 'x', {
    atMost: 40,
  });
});
