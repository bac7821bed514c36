/** Reads an answer, a prompt or an expected text as one row of terms that can be looked for. */
import { sentenceOf, type Sentence } from '../sentences/body';
import { MONTHS, NEGATIONS, wordSet } from '../sentences/lexicon';
import { plainText, sentencesOf } from '../sentences/plain-text';
import type { Question } from '../sentences/question';
import { isName, textOf, type Word } from '../sentences/words';

export interface CalendarDate {
  day?: number;
  /** The month's name, in lower case. */
  month: string;
  year?: number;
}

/** A word, a number with its unit, or a whole date. */
export interface Term extends Word {
  sentence: Sentence;
  /** The index of its first word in its sentence. */
  at: number;
  /** Whether it is written as a name is. */
  isName: boolean;
  date?: CalendarDate;
}

const ORDINALS = [
  ...wordSet(`first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth
    thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth`),
];
const ROMAN = [...wordSet('I II III IV V VI VII VIII IX X XI XII XIII XIV XV XVI XVII XVIII')];

/** A date in digits is read month first where it has slashes and could be read either way. */
function dateInWords(whole: string, a: string, mark: string, b: string, year: string): string {
  const [day, month] = Number(a) > 12 || (mark !== '/' && Number(b) <= 12) ? [a, b] : [b, a];
  const name = MONTHS[Number(month) - 1];
  return name ? `${Number(day)} ${name} ${year}` : whole;
}

/** Drops the marks of sources, and gives dates and decades one spelling. Other markup stays. */
export function respelt(text: string): string {
  return text
    .replace(/(?<=\S ?)(?:\[\^?\d{1,2}\^?\](?:\(http[^)\s]{1,500}\))?|【[^】]{1,40}】)/g, '')
    .replace(/(?<=\p{Ll}{3}[.,]?)[¹²³⁴-⁹]{1,5}/gu, '')
    .replace(/\b(\d\d?)([./-])(\d\d?)\2(\d{4})\b/g, dateInWords)
    .replace(/\b(1\d|20)(\d\d)[-–/](\d\d)\b(?![-/]\d)/g, (whole, century, from, to) =>
      to > from ? `${century}${from}-${century}${to}` : whole,
    )
    .replace(/(?<=\p{L}) ?& ?(?=\p{L})/gu, ' and ')
    .replace(
      /(?<=\d (?:hours?|minutes?|feet|foot|years?)),? and (?=\d+ (?:minute|second|inch|month))/g,
      ' ',
    )
    .replace(/\b(\d{1,3}0)'?s\b/g, 'decade$1')
    .replace(/\bSept\b\.?/g, 'September')
    .replace(/\b(Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sep|Oct|Nov|Dec)\.(?= \d)/g, '$1')
    .replace(/\bNo\.? (?=\d)/g, 'number ');
}

const wholeNumberIn = (word: Word | undefined, least: number, most: number): number | undefined => {
  const { value = NaN, unit } = word?.quantity ?? {};
  return !unit && Number.isInteger(value) && value >= least && value <= most ? value : undefined;
};

/** Returns the date around the month at `at`, and the indexes of its first and last word. */
function dateAround(words: Word[], at: number): [CalendarDate, number, number] | undefined {
  const month = words[at]!.key;
  const before = at - (words[at - 1]?.key === 'of' ? 2 : 1);
  const after = at + (words[at + 1]?.key === 'the' ? 2 : 1);
  const dayAt = [before, after].find((index) => wholeNumberIn(words[index], 1, 31));
  const end = Math.max(at, dayAt ?? at);
  const yearAt = end + (/^(?:,|of)$/.test(words[end + 1]?.key ?? '') ? 2 : 1);
  const year = wholeNumberIn(words[yearAt], 100, 2999);
  if (year === undefined && (dayAt === undefined || (words[at]!.text === 'may' && dayAt < at)))
    return undefined;
  const day = dayAt === undefined ? undefined : words[dayAt]!.quantity!.value;
  return [{ day, month, year }, Math.min(at, dayAt ?? at), year ? yearAt : end];
}

function termOf(sentence: Sentence, at: number): Term {
  const [previous, word, next] = [
    sentence.words[at - 1],
    sentence.words[at]!,
    sentence.words[at + 1],
  ];
  const key = word.key.toLowerCase();
  const term = { ...word, key, sentence, at, isName: isName(word) };
  // A decade is a word of its own, so that "the 1980s" neither gives nor rivals 1980.
  if (/^decade\d/.test(word.text)) return { ...term, text: `${word.text.slice(6)}s` };
  const followsName = previous !== undefined && /^\p{Lu}/u.test(previous.text) && previous.content;
  const rank =
    ORDINALS.indexOf(word.text.toLowerCase()) + 1 ||
    (followsName || word.text.length > 1 ? ROMAN.indexOf(word.text) + 1 : 0);
  if (rank > 0) return { ...term, key: String(rank), content: true };
  // The last word of "vitamin a" is no article.
  if (key === 'a' && !next && previous?.content) return { ...term, content: true };
  // Trivia and titles capitalise words such as "Never", which then deny nothing.
  const isTitle = previous !== undefined && /^\p{Lu}\p{Ll}/u.test(word.text);
  return NEGATIONS.has(term.key) && !isTitle ? { ...term, key: 'not' } : term;
}

function termsOf(sentence: Sentence): Term[] {
  const { words } = sentence;
  const terms: Term[] = [];
  let taken = 0;
  for (let at = 0; at < words.length; at++) {
    const found = MONTHS.includes(words[at]!.key) && dateAround(words, at);
    if (!found || found[1] < taken) {
      terms.push(termOf(sentence, at));
      continue;
    }
    const [date, first, last] = found;
    terms.length -= at - first;
    const text = textOf(words.slice(first, last + 1));
    const key = `${date.day} ${date.month} ${date.year}`;
    terms.push({ key, text, content: true, sentence, at: first, isName: false, date });
    at = last;
    taken = last + 1;
  }
  return terms;
}

export const termsIn = (sentences: Sentence[]): Term[] => sentences.flatMap(termsOf);

/** Returns the terms of a prompt or an expected text. */
export const termsOfText = (text: string, question: Question): Term[] =>
  termsIn(sentencesOf(plainText(respelt(text))).map((one) => sentenceOf(one, question)));

export const hasDigit = ({ key }: Term): boolean => /\d/.test(key);
