import { shorten } from '../text';
import type { LocalMethod } from './method';
import {
  readSentences,
  relateSentences,
  shortAnswerOf,
  wordingSimilarity,
  type ParsedAnswer,
} from './sentences';

const GIST_LENGTH = 60;
// Reading a longer text would take seconds, for the sake of a label.
const LONGEST_READ_FOR_GIST = 100_000;

export const answer: LocalMethod<ParsedAnswer> = {
  needs: 'nothing',
  label: 'Same answer',
  summary: 'Whether two answers say the same thing: the same number, choice, name or yes or no.',
  aspect: 'what they say',
  caveat:
    'Where it finds no short or final answer it compares wording, and a paraphrase counts as a change.',
  // A parsed answer takes about 25 bytes a character.
  mostCharacters: 20_000_000,
  prepare: readSentences,
  relate: relateSentences,
  similarity: wordingSimilarity,
};

/** A label for a group of answers: "Paris", "42", "Yes" or "B", or else the start of the text. */
export function gistOf(text: string, prompt: string): string {
  if (text.length > LONGEST_READ_FOR_GIST) return shorten(text, GIST_LENGTH);
  return shorten(shortAnswerOf(readSentences(text, prompt)) ?? text, GIST_LENGTH);
}
