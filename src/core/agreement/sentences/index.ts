/** Answers in ordinary words, from one name to a page of prose. */
import { contradict } from './contradiction';
import { questionOf, type Question } from './question';
import type { ParsedAnswer } from './reading';
import { textOf } from './words';

export { relateSentences } from './compare';
export { wordingSimilarity } from './wording';
export { read as readSentences, type ParsedAnswer } from './reading';

/** Returns the sort of answer that a prompt asks for. */
export function wantedBy(prompt: string): Question['wants'] {
  return questionOf(prompt).wants;
}

/** Tells whether two free texts plainly cannot both hold. Other words alone are no conflict. */
export function contradictEachOther(a: ParsedAnswer, b: ParsedAnswer): boolean {
  return contradict(a.outline, b.outline);
}

/** Returns the few words that an answer comes down to, such as "Paris", "42" or "Yes". */
export function shortAnswerOf({
  choice,
  verdict,
  pick,
  question,
}: ParsedAnswer): string | undefined {
  if (choice) return choice;
  if (verdict !== undefined && (!pick || question.wants === 'verdict'))
    return verdict ? 'Yes' : 'No';
  if (!pick || pick.stance === 'denied' || (pick.sort === 'phrase' && pick.isEcho))
    return undefined;
  return textOf(pick.sentence.words.slice(pick.start, pick.end));
}
