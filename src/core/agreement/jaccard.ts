import type { LocalMethod } from './method';

export const jaccard: LocalMethod<Set<string>> = {
  label: 'Word overlap',
  summary: 'The share of words that two answers have in common.',
  aspect: 'wording',
  caveat:
    'Word overlap measures wording, not meaning: a paraphrase counts as a change, and an added “not” hardly does.',
  prepare: (answer) => new Set(answer.toLowerCase().match(/\S+/g)),
  similarity(a, b) {
    let shared = 0;
    for (const word of a) if (b.has(word)) shared++;
    const distinct = a.size + b.size - shared;
    return distinct === 0 ? 1 : shared / distinct;
  },
};
