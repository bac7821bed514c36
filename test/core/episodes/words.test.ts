import { expect, test } from 'vitest';
import { columnLabel } from '../../../src/core/episodes/shares';
import { sayNoun } from '../../../src/core/episodes/words';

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
  ['ci_out', [], 'Disagreement (CI)'],
  ['conflict', ['failed', 'fault_code'], 'Pairs in conflict (conflict)'],
  ['failed', ['failed', 'passed'], 'failed'],
  ['constructor', ['failed', 'fault_code'], 'constructor'],
])('%s beside %j is labelled %s', (name, columns, label) => {
  expect(columnLabel(name, columns)).toBe(label);
});
