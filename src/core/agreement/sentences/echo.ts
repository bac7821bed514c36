/** An answer made of the prompt's own words may be a real one ("Luxembourg") or only an echo. */

import { affirmedClauses, type Claim } from './claim';
import { CONJUNCTIONS, COPULAS } from './lexicon';
import type { Question } from './question';
import { contentKeys, isName, type Word } from './words';

/** The words that a sentence puts forward as its answer, as opposed to those that restate the question. */
export interface Picks {
  keys: Set<string>;
  /** Joined by "and" or "or", so that no one of them is the answer. */
  joined: boolean;
}

const countIn = (words: Word[], keys: Set<string>): number =>
  contentKeys(words).filter((key) => keys.has(key)).length;

/** Without a new name, the clause that takes up the question answers it, and not the reason given. */
function answeringClause(claim: Claim, sentence: Word[], { given, topic }: Question): Word[] {
  if (claim.name.length > 0 || claim.negated) return claim.clause;
  const [fullest] = affirmedClauses(sentence)
    .filter((clause) => contentKeys(clause).length > 1 && countIn(clause, given) > 0)
    .sort((a, b) => countIn(b, topic) - countIn(a, topic));
  return fullest ?? claim.clause;
}

/** Of the two sides of "X is Y", the one that takes up less of the question. */
function answeringSide(clause: Word[], topic: Set<string>): Word[] | undefined {
  const copula = clause.findLastIndex(({ key }) => COPULAS.has(key));
  if (copula < 0) return undefined;
  const [subject, predicate] = [clause.slice(0, copula), clause.slice(copula + 1)];
  if (countIn(clause, topic) === 0) return clause;
  return countIn(subject, topic) < countIn(predicate, topic) && contentKeys(subject).length > 0
    ? subject
    : predicate;
}

/** `sentence` still has its commas, which end a name: "Henry Ford", but "Canberra, Australia". */
function firstNameIn(part: Word[], sentence: Word[]): Word[] {
  const start = sentence.indexOf(part.find(isName)!);
  if (start < 0) return [];
  const end = sentence.findIndex((word, index) => index > start && !isName(word));
  return sentence.slice(start, end < 0 ? undefined : end);
}

export function picksOf(claim: Claim, sentence: Word[], question: Question): Picks {
  const { topic, given, asked, names, asksWhy } = question;
  const clause = answeringClause(claim, sentence, question);
  const side = answeringSide(clause, topic);
  const part = side ?? clause;
  const content = part.filter((word) => word.content);
  const name = new Set(firstNameIn(part, sentence));
  const isNewName = (word: Word): boolean => isName(word) && !given.has(word.key);
  const [newName, isWidened] = [content.findIndex(isNewName), [...name].some(isNewName)];
  const isPicked = (word: Word, place: number): boolean => {
    // "Henry Ford" is Ford, but "Pacific Ocean" is not just any ocean.
    if (isWidened && name.has(word)) return !topic.has(word.key) || names.has(word.key);
    // A new name is the answer, unless it only adds to one from the material: "Oslo, Norway".
    if (newName >= 0) return place < newName && !asked.has(word.key);
    if (!topic.has(word.key)) return true;
    // The question's own words count only where nothing else stands in the answer's place.
    const isAlone = content.length === Math.max(1, name.size);
    return !asksWhy && (isAlone || (side !== undefined && name.has(word)));
  };
  return {
    keys: new Set(contentKeys(content.filter(isPicked))),
    joined: part.some(({ key }) => CONJUNCTIONS.has(key)),
  };
}

/** Whether `other` gives as its answer the words that `echo` takes from the prompt. */
export function picksAlike(echo: Picks, other: Picks): boolean {
  const isPartial = other.joined && other.keys.size > echo.keys.size;
  return echo.keys.size > 0 && !isPartial && [...echo.keys].every((key) => other.keys.has(key));
}
