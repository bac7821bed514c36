import type { LocalMethod } from './method';
import { WordBag } from './word-bag';

export const jaccard: LocalMethod<WordBag> = {
  needs: 'nothing',
  label: 'Word overlap',
  summary: 'The share of words that two answers have in common.',
  aspect: 'wording',
  caveat:
    'Word overlap measures wording, not meaning: a paraphrase counts as a change, and an added “not” hardly does.',
  // A pattern that repeats can overflow the stack on a word of millions of characters.
  prepare: (answer) => new WordBag(answer.toLowerCase().split(/\s/).filter(Boolean)),
  similarity: (a, b) => a.overlapWith(b),
};
