/** Finds the things that a sentence mentions, any of which might be the answer. */
import {
  ARTICLES,
  AUXILIARIES,
  CLAUSE_OPENERS,
  CONJUNCTIONS,
  MONTHS,
  NO,
  YES,
  wordSet,
} from './lexicon';
import type { Question } from './question';
import { isName, isPause, keySet, type Word } from './words';

export interface Mention {
  sort: 'option' | 'date' | 'amount' | 'name' | 'phrase';
  /** Its place among the words of its sentence. The end is not part of it. */
  start: number;
  end: number;
  /** The content words of each thing that it lists. Most mentions have one item. */
  items: Word[][];
  /** The label of the option that it picks. */
  option?: string;
  /** The "Texas" of "Paris, Texas". */
  region?: Word[];
}

const DATE_WORDS = new Set([
  ...keySet(MONTHS.join(' ')),
  ...keySet('monday tuesday wednesday thursday friday saturday sunday'),
]);
const DATE_LINKS = wordSet(', of the at on');
const PARTICLES = wordSet('da de del der di du van von bin al of');

const NATIONALITY = /(?:an|ish|ese|ch|ic|ss)$/;
export const COMMANDS = keySet('use try take contact call ask go run visit see choose pick meet');
const FILLERS = keySet(`hmm oh ooh ah aha wow haha
  maybe perhaps probably likely usually typically generally nearly almost
  after before let yeah now still only simple easy output result all`);
const LONGEST = 12;
const LONGEST_LIST = 30;

const isDateWord = ({ key, text }: Word): boolean =>
  (DATE_WORDS.has(key) && text !== 'may') || /^\d\d?:\d\d$/.test(key);

const isIdentifier = (word: Word): boolean =>
  isName(word) || (word.content && !word.quantity && /\d/.test(word.text));

function endOfRun(words: Word[], start: number, goesOn: (at: number) => boolean): number {
  let end = start + 1;
  while (end < Math.min(words.length, start + LONGEST) && goesOn(end)) end++;
  return end;
}

function spanOf(sort: Mention['sort'], words: Word[], start: number, end: number): Mention {
  return { sort, start, end, items: [words.slice(start, end).filter(({ content }) => content)] };
}

function dateAt(words: Word[], start: number): Mention | undefined {
  const isPart = (word?: Word): boolean =>
    !!word &&
    word.content &&
    (isDateWord(word) || /\b[ap]m$/i.test(word.text) || (!!word.quantity && !word.quantity.unit));
  if (!isPart(words[start])) return undefined;
  const end = endOfRun(
    words,
    start,
    (at) => isPart(words[at]) || (DATE_LINKS.has(words[at]!.key) && isPart(words[at + 1])),
  );
  const date = spanOf('date', words, start, end);
  return date.items[0]!.some(isDateWord) ? date : undefined;
}

/** A range or a score is one amount of two numbers: "3 to 5 days", "between 3 and 5", "3-1". */
function amountAt(words: Word[], start: number): Mention {
  const [before, first, link, last] = [-1, 0, 1, 2].map((offset) => words[start + offset]);
  const isLinked =
    (link?.key === 'to' && before?.key !== 'from') ||
    (link?.key === 'and' && before?.key === 'between') ||
    (link?.key === ',' && before?.key === '(');
  const isJoined = link?.quantity && /^\D?\d/.test(first!.text) && !first!.text.endsWith('%');
  const length = isLinked && last?.quantity ? 3 : isJoined ? 2 : 1;
  return spanOf('amount', words, start, start + length);
}

/** The capital that opens a sentence shows a name only if a verb, or nothing, follows the word. */
function opensWithName(words: Word[], { topic, wantsProperName }: Question): boolean {
  const [first, next] = words as [Word, Word?];
  if (next && isName(next)) return true;
  if (next?.key === 'it' || ARTICLES.has(next?.key ?? '')) return false;
  if (!next || wantsProperName || /.\p{Lu}|\d/u.test(first.text)) return true;
  if (!next.content) return AUXILIARIES.has(next.key) || /^(?:\W|and$|or$)/.test(next.key);
  // The "news" of "Good news, it is here" is no verb.
  const third = words[2]?.key ?? 'is';
  const isVerb = /(?:[^s]s|ed)$/.test(next.text) && !AUXILIARIES.has(third) && !isPause(third);
  return isVerb || topic.has(next.key) || CLAUSE_OPENERS.has(next.key);
}

function wordsAt(words: Word[], start: number, question: Question): Mention {
  const { topic } = question;
  const first = words[start]!;
  const isPlain = (word?: Word): boolean =>
    !!word?.content &&
    !word.quantity &&
    !isIdentifier(word) &&
    !FILLERS.has(word.key) &&
    !CLAUSE_OPENERS.has(word.key);
  const isAdjective = NATIONALITY.test(first.text) && isPlain(words[start + 1]);
  const isNamed =
    isIdentifier(first) &&
    (start > 0 ? !isAdjective || topic.has(words[start + 1]!.key) : opensWithName(words, question));
  const end = endOfRun(words, start, (at) => {
    const [word, next] = [words[at]!, words[at + 1]];
    if (!isNamed) return isPlain(word) && topic.has(word.key) === topic.has(first.key);
    return (
      isIdentifier(word) ||
      (PARTICLES.has(word.key) && !!next && isName(next) && !topic.has(next.key))
    );
  });
  return spanOf(isNamed ? 'name' : 'phrase', words, start, end);
}

/** Joins "red, green and blue" or "5 or 6" into one mention, since one item says something else. */
function withListsJoined(mentions: Mention[], words: Word[], { topic }: Question): Mention[] {
  const linkOf = (left: Mention, right: Mention): string | undefined => {
    const keys = words
      .slice(left.end, Math.min(right.start, left.end + 4))
      .flatMap(({ key }) => (ARTICLES.has(key) || FILLERS.has(key) ? [] : key));
    const isAlike =
      left.sort === right.sort || (left.start === 0 && left.sort + right.sort === 'namephrase');
    const isNew = [left, right].every(({ items }) => items[0]!.some(({ key }) => !topic.has(key)));
    return isAlike && isNew && keys.length <= 2 ? keys.join('').replace(/^,(?=.)/, '') : undefined;
  };
  const joined: Mention[] = [];
  for (const mention of mentions) {
    const left = joined.at(-1);
    const link = left && linkOf(left, mention);
    // In "takes oxygen and releases water", "and" joins clauses.
    const isVerbPhrase = mention.sort === 'phrase' && mention.items[0]!.length > 1;
    const opensClause =
      link === 'and' &&
      (AUXILIARIES.has(words[mention.end]?.key ?? '') ||
        (isVerbPhrase && words[left!.start - 1]?.key !== ','));
    const isListed =
      mention.sort === 'amount' ? link === 'or' : CONJUNCTIONS.has(link ?? '') && !opensClause;
    if (!isListed || left!.items.length > LONGEST_LIST) {
      if (link === ',' && mention.sort === 'name') left!.region = mention.items[0];
      joined.push(mention);
      continue;
    }
    let list = mention;
    do {
      const { start, items } = joined.pop()!;
      list = { ...list, start, items: [...items, ...list.items] };
    } while (joined.length > 0 && linkOf(joined.at(-1)!, list) === ',');
    joined.push(list);
  }
  return joined;
}

/** A few words in bold or in code are one thing, whatever their capitals: "O negative", "git log". */
function stressedAt(words: Word[], start: number, stressed: string[][]): Mention | undefined {
  const isHere = (key: string, at: number): boolean =>
    words[start + at]?.key === key && !words[start + at]!.quantity;
  const span = stressed.find((keys) => keys.length > 1 && keys.length <= 3 && keys.every(isHere));
  return (
    span && spanOf(isName(words[start]!) ? 'name' : 'phrase', words, start, start + span.length)
  );
}

export function mentionsIn(words: Word[], question: Question, stressed: string[][]): Mention[] {
  const mentions: Mention[] = [];
  for (let start = 0; start < words.length; start++) {
    const word = words[start]!;
    const isCommand = COMMANDS.has(word.key) && words.length > 1;
    const opens =
      start === 0 ? YES.has(word.key) || NO.has(word.key) || isCommand : isCommand && !isName(word);
    if (
      !word.content ||
      opens ||
      CLAUSE_OPENERS.has(word.text.toLowerCase()) ||
      (FILLERS.has(word.key) && words.length > 1)
    )
      continue;
    const mention =
      dateAt(words, start) ??
      stressedAt(words, start, stressed) ??
      (word.quantity ? amountAt(words, start) : wordsAt(words, start, question));
    mentions.push(mention);
    start = mention.end - 1;
  }
  return withListsJoined(mentions, words, question);
}
