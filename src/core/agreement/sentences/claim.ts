import {
  AUXILIARIES,
  CLAUSE_OPENERS,
  CONCESSIONS,
  CONJUNCTIONS,
  COPULAS,
  NEGATIONS,
} from './lexicon';
import type { Question } from './question';
import { contentKeys, isName, isPause, keySet, type Word } from './words';

/** What a sentence asserts. */
export interface Claim {
  /** Its main clause. */
  clause: Word[];
  /** The words of that clause that the prompt did not supply, or all of them if it supplied all. */
  core: Word[];
  /** The keys of `core`. */
  keys: Set<string>;
  nonNumbers: string[];
  /** The content words of every clause that is asserted. */
  asserted: Set<string>;
  /** The first name that the prompt did not supply. */
  name: string[];
  /** Whether the main clause only repeats the prompt's words. */
  repeats: boolean;
  negated: boolean;
  /** Words joined by "and" or "or": to name one alone is to say something else. */
  rivals: [string, string][];
}

const LONGEST_LIST = 20;
const HEDGES = keySet('maybe perhaps possibly');
const HEARSAY = keySet('many some people often commonly mistakenly');
const BELIEF = keySet('say think believe assume thought believed mistaken confused');

const isNegation = ({ key }: Word, index: number, words: Word[]): boolean =>
  NEGATIONS.has(key) && words[index + 1]?.key !== 'only';
const isNegated = (words: Word[]): boolean => words.some(isNegation);
const isAside = (clause: Word[]): boolean =>
  CONCESSIONS.has(clause[0]!.key) ||
  (clause.some(({ key }) => HEARSAY.has(key)) && clause.some(({ key }) => BELIEF.has(key)));

/** A comma between two items of a list, or in "Paris, Texas", does not end a clause. */
function clausesOf(words: Word[]): Word[][] {
  const clauses: Word[][] = [[]];
  words.forEach((word, index) => {
    const [clause, next] = [clauses.at(-1)!, words[index + 1]];
    if (!isPause(word.key)) {
      const joinsVerb = word.key === 'and' && AUXILIARIES.has(next?.key ?? '');
      if (CLAUSE_OPENERS.has(word.key) || joinsVerb) clauses.push([word]);
      else clause.push(word);
    } else if (word.key !== ',' || (clause.length > 0 && CONCESSIONS.has(clause[0]!.key)))
      clauses.push([]);
    else if (
      next &&
      (next.content
        ? /^\p{Ll}{3,20}(?:ed|ing)$/u.test(next.text) ||
          /^\p{Ll}{3,20}(?:ed|ing|ly)$/u.test(clause[0]?.key ?? '')
        : !CONJUNCTIONS.has(next.key))
    )
      clauses.push([]);
  });
  return clauses.filter((clause) => clause.length > 0);
}

/** "Unsafe" is "not safe" where the prompt speaks of "safe". */
function withPrefixesSplit(words: Word[], given: Set<string>): Word[] {
  return words.flatMap((word) => {
    const rest = /^(?:un|in|im|il|ir|non)(.{4,})/i.exec(word.text)?.[1];
    const [key = ''] = keySet(rest ?? '');
    return given.has(word.key) || !given.has(key)
      ? word
      : [
          { key: 'not', text: 'not', content: false },
          { ...word, key },
        ];
  });
}

/** The last word of each item in the list that `words` ends with. */
function itemsBefore(words: Word[]): Word[] {
  const list = words.slice(words.findLastIndex(({ key, content }) => !content && key !== ',') + 1);
  return list.filter((_, index) => list[index + 1]?.key === ',');
}

function rivalsIn(words: Word[], isFresh: (word: Word) => boolean): Claim['rivals'] {
  return words.flatMap(({ key }, index): Claim['rivals'] => {
    if (!CONJUNCTIONS.has(key)) return [];
    const before = words.slice(Math.max(0, index - 2), index).findLast(({ content }) => content);
    const after = words
      .slice(index + 1, index + 4)
      .find((word) => word.content && !HEDGES.has(word.key));
    if (!before || !after || !isFresh(after)) return [];
    const isRival = (word: Word): boolean =>
      isFresh(word) && (word === words[0] || isName(word) === isName(after));
    if (!isRival(before)) return [];
    const earlier = itemsBefore(words.slice(Math.max(0, index - LONGEST_LIST), index));
    return [before, ...earlier.filter(isRival)].map((item) => [item.key, after.key]);
  });
}

function firstName(clauses: Word[][], isFresh: (word: Word) => boolean): string[] {
  const isPart = (word: Word): boolean => isFresh(word) && isName(word);
  const clause = clauses.find((words) => words.some(isPart)) ?? [];
  const start = clause.findIndex(isPart);
  // "The Spanish artist Picasso" names Picasso.
  const [article, , noun, named] = clause.slice(Math.max(0, start - 1));
  const isTitle =
    article?.key === 'the' && noun?.content && !isName(noun) && named && isPart(named);
  const rest = clause.slice(isTitle ? start + 2 : start);
  const end = rest.findIndex((word) => !isPart(word));
  return contentKeys(end < 0 ? rest : rest.slice(0, end));
}

export function claimOf(words: Word[], { given }: Question): Claim {
  const isFresh = ({ key, content }: Word): boolean => content && !given.has(key);
  const isDefinite = (word: Word): boolean => isFresh(word) && (isName(word) || !!word.quantity);
  const clauses = clausesOf(withPrefixesSplit(words, given));
  const telling = clauses.filter((clause) => clause.some(({ content }) => content));
  const made = telling.filter((clause) => !isAside(clause));
  const first = made[0] ?? telling[0] ?? clauses.flat();
  const affirmed = made.filter((clause) => !isNegated(clause));
  // "Not Lyon, but Paris" and "The capital: Paris" answer in a later clause.
  const givesWay = isNegated(first) ? first.some(isDefinite) : !first.some(isFresh);
  const fresh = affirmed.filter((other) => other.some(isFresh));
  // "The capital city, in the west, is Lima" goes on after its insertion.
  const isSubject =
    !first.some((word) => COPULAS.has(word.key) || isDefinite(word)) &&
    first.some(({ key }) => given.has(key));
  const resumes = (other: Word[]): boolean =>
    (COPULAS.has(other[0]!.key) || other[0]!.key === 'by') && other.some(isDefinite);
  const clause =
    (isSubject && fresh.find(resumes)) ||
    (givesWay && (fresh.find(([opener]) => opener!.key !== 'which') ?? fresh[0])) ||
    first;
  const repeats = !clause.some(isFresh);
  const core = clause.filter((word) => (repeats ? word.content : isFresh(word)));
  return {
    clause,
    core,
    keys: new Set(contentKeys(core)),
    nonNumbers: contentKeys(core.filter(({ quantity }) => !quantity)),
    asserted: new Set(contentKeys([clause, ...affirmed].flat())),
    name: firstName([clause, ...affirmed], isFresh),
    repeats,
    negated: isNegated(clause),
    rivals: rivalsIn(words, isFresh),
  };
}

/** The clauses that neither deny nor merely grant something. */
export function affirmedClauses(words: Word[]): Word[][] {
  return clausesOf(words).filter((clause) => !isAside(clause) && !isNegated(clause));
}
