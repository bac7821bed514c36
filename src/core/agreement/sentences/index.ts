/** Answers in ordinary words, from one name to a page of prose. */
import type { Relation } from '../method';
import type { Claim } from './claim';
import { SHORT_ANSWER, agreeInMeaning } from './compare';
import { contradict } from './contradiction';
import { questionOf, type Question } from './question';
import type { ParsedAnswer } from './reading';

export { wordingSimilarity } from './compare';
export { read as readSentences, type ParsedAnswer } from './reading';

/** Returns the sort of answer that a prompt asks for. */
export function wantedBy(prompt: string): Question['wants'] {
  return questionOf(prompt).wants;
}

/** Tells whether two free texts plainly cannot both hold. Other words alone are no conflict. */
export function contradictEachOther(a: ParsedAnswer, b: ParsedAnswer): boolean {
  return contradict(a.outline, b.outline);
}

/** Undefined where only wording is left to compare. */
export function relateSentences(a: ParsedAnswer, b: ParsedAnswer): Relation | undefined {
  const agree = agreeInMeaning(a, b);
  if (agree === undefined) return undefined;
  return agree ? 'same' : a.declines || b.declines ? 'differs' : 'conflicts';
}

/** "The capital city is Ankara" names Ankara, and not the city. */
function namingWords({ core, name }: Claim): Claim['core'] {
  if (core.length > SHORT_ANSWER) return core.filter(({ key }) => name.includes(key));
  if (name.length === 0) return core;
  const start = core.findIndex(({ key }) => key === name[0]);
  return start < 0 ? [] : core.slice(start);
}

/** Returns the few words that an answer comes down to, such as "Paris", "42" or "Yes". */
export function shortAnswerOf({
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
