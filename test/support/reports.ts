import { scorePairs } from '../../src/core/agreement/pairs';
import { compareSides } from '../../src/core/comparison';
import { samplesOf } from '../../src/core/formats/scoring/recorded-samples';

const sideOf = (name, rows, settings = {}) => ({
  name,
  settings,
  rows: rows.map(({ responses, ...row }) => ({ ...row, samples: samplesOf({ responses }) })),
});

/** Compares two lists of recorded rows, each side with its own settings. */
export const compared = (before, after, settings = []) =>
  compareSides(sideOf('old', before, settings[0]), sideOf('new', after, settings[1]), {
    score: async ({ answers, prompt, fields }) => scorePairs('answer', answers, prompt, fields),
  });

/** A prompt for each of `rights`, which says how many of its five answers are right. */
export const capitals = (rights) =>
  rights.map((right, index) => ({
    prompt: `Capital of France? (${index + 1})`,
    expected: 'Paris',
    responses: [...Array(right).fill('Paris'), ...Array(5 - right).fill('Lyon')],
  }));

export const reportOf = (comparisons, rest = {}) => ({
  title: 'Capitals',
  time: Date.UTC(2026, 4, 3, 12, 30),
  comparisons: Object.entries(comparisons).map(([name, comparison]) => ({ name, comparison })),
  ...rest,
});
