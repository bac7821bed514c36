import { expect, test } from 'vitest';
import { columnLabel } from '../../../src/core/episodes/shares';
import { sayNoun, sayPlainly } from '../../../src/core/episodes/words';

test.each([
  ['Enter an episode number.', 'Enter a run number.'],
  ['Episodes 1 to 4 follow this episode.', 'Runs 1 to 4 follow this run.'],
  [
    '"episode 4" has no episode_reward or x.episodes',
    '"episode 4" has no episode_reward or x.episodes',
  ],
])('%s is said of runs as %s', (sentence, said) => {
  expect(sayNoun(sentence, 'run')).toBe(said);
  expect(sayNoun(sentence, 'episode')).toBe(sentence);
});

test.each([
  [
    'The EMA gives the newest CI a weight',
    'The trend (EMA) gives the newest disagreement (CI) a weight',
  ],
  [
    'It failed. CI does not count: no AL.',
    'It failed. Disagreement (CI) does not count: no caution level (AL).',
  ],
  ['CI was read', 'Disagreement (CI) was read'],
  [
    'Left out " CI ", CI-1T, CI.csv and trend (EMA)',
    'Left out " CI ", CI-1T, CI.csv and trend (EMA)',
  ],
])('%s is said plainly as %s', (sentence, said) => {
  expect(sayPlainly(sentence)).toBe(said);
});

test.each([
  ['ci_out', [], 'Disagreement (CI)'],
  ['conflict', ['failed', 'fault_code'], 'Pairs in conflict (conflict)'],
  ['failed', ['failed', 'passed'], 'failed'],
  ['constructor', ['failed', 'fault_code'], 'constructor'],
])('%s beside %j is labelled %s', (name, columns, label) => {
  expect(columnLabel(name, columns)).toBe(label);
});
