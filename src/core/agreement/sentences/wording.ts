/** Compares the words of two answers, whatever they mean. */
import { jaccard } from '../jaccard';
import type { WordBag } from '../word-bag';
import type { Sentence } from './body';
import type { ParsedAnswer } from './reading';
import { isPause, type Word } from './words';

const OPENING = 40;
const SIGNS = /(?<!\w)-(?=[a-z(])|[?~@_]|!(?=\w)/gi;

function spellingOf({ key, quantity }: Word): string {
  if (quantity) return JSON.stringify({ ...quantity, text: '' });
  return isPause(key) || /^(?:an?|the|\))$/.test(key) ? '' : key;
}

/** The words leave out the sign of "-sin x" and the mark of a question, so these are added. */
const wordingOf = (sentences: Sentence[]): string =>
  sentences
    .map(({ text, words }) => words.map(spellingOf).join('') + (text.match(SIGNS)?.join('') ?? ''))
    .join('');

/** Whether two answers differ only in spelling, markup, articles, punctuation and courtesies. */
export function areWordedAlike(a: ParsedAnswer, b: ParsedAnswer): boolean {
  // Spelling out every long answer for every pair would be slow.
  const [first, second] = [a, b].map(({ keys }) =>
    keys.slice(0, OPENING).join('').slice(0, OPENING),
  );
  if (first !== second) return false;
  const wording = wordingOf(a.sentences);
  return (
    wording !== '' &&
    wording === wordingOf(b.sentences) &&
    a.notation.version === b.notation.version
  );
}

export function wordingSimilarity(a: ParsedAnswer, b: ParsedAnswer): number {
  if (a.vocabulary.size + b.vocabulary.size > 0)
    return jaccard.similarity(a.vocabulary, b.vocabulary);
  const allWords = ({ keys, text }: ParsedAnswer): WordBag =>
    jaccard.prepare(keys.join(' ') || text.replace(/[.!]/g, ''), '');
  return jaccard.similarity(allWords(a), allWords(b));
}
