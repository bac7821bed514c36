import { shorten } from '../text';
import { SHORT_ANSWER, agreeInMeaning, wordingSimilarity } from './answer/compare';
import { read, type Reading } from './answer/reading';
import type { LocalMethod } from './method';

const GIST_LENGTH = 60;

export const answer: LocalMethod<Reading> = {
  label: 'Same answer',
  summary: 'Whether two answers say the same thing: the same number, choice, name or yes or no.',
  aspect: 'what they say',
  caveat:
    'Where it finds no short or final answer it compares wording, and a paraphrase counts as a change.',
  prepare: read,
  similarity(a, b) {
    const agree = agreeInMeaning(a, b);
    return agree === undefined ? wordingSimilarity(a, b) : Number(agree);
  },
  restsOnWording: (a, b) => agreeInMeaning(a, b) === undefined,
};

function shortAnswerOf({
  choice,
  verdict,
  quantity,
  claim,
  direct,
  wants,
}: Reading): string | undefined {
  if (choice) return choice;
  if (verdict !== undefined) return verdict ? 'Yes' : 'No';
  if (quantity) return quantity.text;
  const { clause, negated, name } = claim;
  const isLong = claim.core.length > SHORT_ANSWER;
  const core =
    isLong && wants === 'name' ? claim.core.filter(({ key }) => name.includes(key)) : claim.core;
  if (negated || !direct || core.length === 0 || core.length > SHORT_ANSWER) return undefined;
  const phrase = clause.slice(clause.indexOf(core[0]!), clause.indexOf(core.at(-1)!) + 1);
  return phrase
    .map(({ text }) => text)
    .join(' ')
    .replace(/(?<=[\u3040-\u9fff]) (?=[\u3040-\u9fff])/g, '');
}

/** A label for a group of answers: "Paris", "42", "Yes" or "B", or else the start of the text. */
export function gistOf(text: string, prompt: string): string {
  const reading = read(text, prompt);
  return shorten(
    (reading.json && reading.json.value === undefined ? undefined : shortAnswerOf(reading)) ?? text,
    GIST_LENGTH,
  );
}
