import { shorten } from '../text';
import type { Claim } from './sentences/claim';
import { SHORT_ANSWER, agreeInMeaning, wordingSimilarity } from './sentences/compare';
import { read, type ParsedAnswer } from './sentences/reading';
import type { LocalMethod } from './method';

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
  prepare: read,
  similarity(a, b) {
    const agree = agreeInMeaning(a, b);
    return agree === undefined ? wordingSimilarity(a, b) : Number(agree);
  },
  restsOnWording: (a, b) => agreeInMeaning(a, b) === undefined,
};

/** "The capital city is Ankara" names Ankara, and not the city. */
function namingWords({ core, name }: Claim): Claim['core'] {
  if (core.length > SHORT_ANSWER) return core.filter(({ key }) => name.includes(key));
  if (name.length === 0) return core;
  const start = core.findIndex(({ key }) => key === name[0]);
  return start < 0 ? [] : core.slice(start);
}

function shortAnswerOf({
  choice,
  verdict,
  quantity,
  claim,
  direct,
  wants,
}: ParsedAnswer): string | undefined {
  if (choice) return choice;
  if (verdict !== undefined) return verdict ? 'Yes' : 'No';
  if (quantity) return quantity.text;
  const { clause, negated } = claim;
  const core = wants === 'name' ? namingWords(claim) : claim.core;
  if (negated || !direct || core.length === 0 || core.length > SHORT_ANSWER) return undefined;
  const phrase = clause.slice(clause.indexOf(core[0]!), clause.indexOf(core.at(-1)!) + 1);
  return phrase
    .map(({ text }) => text)
    .join(' ')
    .replace(/(?<=[\u3040-\u9fff]) (?=[\u3040-\u9fff])/g, '');
}

/** A label for a group of answers: "Paris", "42", "Yes" or "B", or else the start of the text. */
export function gistOf(text: string, prompt: string): string {
  if (text.length > LONGEST_READ_FOR_GIST) return shorten(text, GIST_LENGTH);
  const reading = read(text, prompt);
  return shorten(
    (reading.json && reading.json.value === undefined ? undefined : shortAnswerOf(reading)) ?? text,
    GIST_LENGTH,
  );
}
