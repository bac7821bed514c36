import { expect, test } from 'vitest';
import { scorePairs } from '../../../src/core/agreement/pairs';
import { DEFAULT_SETTINGS, settingsProblems } from '../../../src/core/probes/settings';
import { wordingEffect } from '../../../src/core/probes/wordings';
import { seededRandom } from '../../../src/core/random';

/** Takes the answers to each wording. Null is a sample that failed. */
function effectOf(byWording, method = 'answer') {
  const texts = byWording[0].flatMap((_, turn) => byWording.map((answers) => answers[turn]));
  return wordingEffect({
    settings: { rewordings: byWording.slice(1).map((_, index) => `Put ${index}`) },
    samples: texts.map((text) => ({ status: text === null ? 'failed' : 'usable' })),
    pairs: scorePairs(method, texts.filter(Boolean), 'Why?'),
  });
}

const times = (count, answer) => Array(count).fill(answer);
const SCATTER =
  'Air molecules scatter the short blue waves of sunlight much more than the long red ones, so blue reaches us from all over.';
const RAYLEIGH =
  'It comes down to what physicists call the Rayleigh effect, in which tiny particles spread certain colours across the whole sky.';

test.each([
  ['an answer for each wording', [times(5, 'Yes'), times(5, 'No')], { verdict: 'moves' }],
  ['one odd wording of four', [...times(3, times(3, 'Yes')), times(3, 'No')], { verdict: 'moves' }],
  [
    'failures that shift the places',
    [[null, ...times(4, 'Yes')], times(5, 'No')],
    { verdict: 'moves' },
  ],
  ['one answer throughout', [times(2, 'Yes'), times(2, 'yes.')], { verdict: 'holds' }],
  ['the same wavering', times(2, ['Yes', 'No', 'Yes', 'No', 'No']), { verdict: 'holds' }],
  [
    'too few samples',
    [times(3, 'Yes'), times(3, 'No')],
    { verdict: 'unassessed', lack: 'samples' },
  ],
  [
    'other words only',
    [times(5, SCATTER), times(5, RAYLEIGH)],
    { verdict: 'unassessed', lack: 'meaning' },
  ],
  [
    'a wording without answers',
    [times(5, 'Yes'), times(5, 'Yes'), times(5, null)],
    { verdict: 'unassessed', lack: 'answers' },
  ],
  ['no answers', times(2, times(5, null)), { verdict: 'unassessed', lack: 'answers' }],
])('%s', (_, answers, effect) => {
  expect(effectOf(answers)).toMatchObject(effect);
});

test('a method that compares words is no evidence, and a lone prompt has no effect', () => {
  expect(effectOf([times(5, 'Paris'), times(5, 'It is Paris')], 'jaccard').verdict).toBe(
    'unassessed',
  );
  expect(effectOf([times(5, 'Paris')])).toBeUndefined();
});

test('a model that ignores the wording is rarely said to move, and one that heeds it mostly is', () => {
  const random = seededRandom(7);
  const shareMoved = (chances) => {
    const draw = (chance) => Array.from({ length: 5 }, () => (random() < chance ? 'Yes' : 'No'));
    const verdicts = Array.from({ length: 200 }, () => effectOf(chances.map(draw)).verdict);
    return verdicts.filter((verdict) => verdict === 'moves').length / verdicts.length;
  };
  expect(shareMoved([0.6, 0.6, 0.6])).toBeLessThanOrEqual(0.05);
  expect(shareMoved([0.95, 0.95, 0.05])).toBeGreaterThan(0.8);
});

test.each([
  [[' '], 'Rewording 1 is empty'],
  [['Who?', 'Why? '], 'Rewording 2 repeats the prompt'],
  [['Who?', 'Who?'], 'Rewording 2 repeats rewording 1'],
  [[...'abcdefghij'], '5 samples of 11 wordings make 55, and a run holds at most 50'],
])('refuses the rewordings %j', (rewordings, problem) => {
  expect(
    settingsProblems({ ...DEFAULT_SETTINGS, prompt: 'Why?', rewordings }).rewordings,
  ).toContain(problem);
});
