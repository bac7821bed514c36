import type { LocalMethod } from './method';

export const length: LocalMethod<number> = {
  needs: 'nothing',
  label: 'Length',
  summary: 'The length of the shorter answer over that of the longer.',
  aspect: 'length',
  caveat:
    'Length measures wording, not meaning: opposite answers of the same length count as alike.',
  prepare: (answer) => answer.length,
  similarity: (a, b) => (a === b ? 1 : Math.min(a, b) / Math.max(a, b)),
};
