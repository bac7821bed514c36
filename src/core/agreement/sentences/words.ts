import { CONTINENTAL_STOP_WORDS, MONTHS, NEGATIONS, STOP_WORDS, wordSet } from './lexicon';
import { NUMERAL, numberAt } from './numbers';
import { UNITS, joinedQuantity, unitOf, type Quantity, type Unit } from './units';

export interface Word {
  /** Equal for spellings of one word or one number. */
  key: string;
  text: string;
  /** Neither a stop word, a negation nor punctuation. */
  content: boolean;
  quantity?: Quantity;
}

const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
const LETTER = String.raw`(?![${UNSPACED}])[\p{L}\p{M}]`;
// Intl.Segmenter is slow, and quadratic on long text, so it gets only short runs without spaces.
// The look-behind stops a huge run of letters from being scanned again after each piece of it.
const TOKEN = new RegExp(
  String.raw`\b(?:AB|[ABO])[-+](?![\p{L}\d+-]| [A-Z\d]\b)|(?<![A-Za-z]{202})[A-Za-z]+(?![\p{L}\p{M}\d+#])|[${UNSPACED}]{1,300}|\d\d?:\d\d\b|${NUMERAL}|°[CFcf]|${LETTER}(?:${LETTER}|\d){0,200}(?:\+\+|#)?|[,;:(—]|[$€£¥%+*/<>=^&|√]|!=|(?<= )-(?= )|-(?<=\b[a-z]-)(?=[a-z]\b)|\p{Extended_Pictographic}`,
  'gu',
);
const IS_UNSPACED = new RegExp(`^[${UNSPACED}]`, 'u');
const SEGMENTER = new Intl.Segmenter('en', { granularity: 'word' });
const SHORT_MONTHS = new Map(MONTHS.map((month) => [month.slice(0, 3), month]));
const BOUNDS = new Map(Object.entries({ more: 1, greater: 1, less: -1, fewer: -1 }));
const PLAIN_LETTERS: Record<string, string> = { ß: 'ss', ø: 'o', ł: 'l', đ: 'd', ı: 'i', æ: 'ae' };
const PER = wordSet('per / a an each every');
// These are read as part of the unit that follows them.
const OF_UNIT = wordSet('business working calendar full whole more extra additional consecutive');
// These make another unit of the one that follows them.
const ALTERS_UNIT = wordSet('square sq cubic light nautical fluid fl metric imperial degree per');
// The question says "sink" where the answer says "sank".
const IRREGULAR_VERBS = new Map(
  `sink sank sunk, write wrote written, sing sang sung, win won, build built, fall fell fallen,
  begin began begun, become became, come came, make made, take took taken, give gave given, go went,
  hold held, pay paid, sell sold, buy bought, speak spoke spoken, fly flew flown, run ran,
  draw drew drawn, lose lost, die died, use used`
    .split(',')
    .map((group) => [...wordSet(group)])
    .flatMap((forms) => forms.map((form): [string, string] => [form, forms[0]!])),
);
// A double would round these, so they are compared as text.
const TOO_MANY_DIGITS = /(?:\d,?){16}/;

export const isPause = (key: string): boolean => key.length === 1 && ',;:(—'.includes(key);
export const isName = ({ text, content, quantity }: Word): boolean =>
  content && !quantity && /^\p{Lu}/u.test(text);

function tokensOf(text: string): string[] {
  const tokens: string[] = [];
  for (const token of text.match(TOKEN) ?? []) {
    if (token.charCodeAt(0) < 0xe00 || !IS_UNSPACED.test(token)) tokens.push(token);
    else for (const { segment } of SEGMENTER.segment(token)) tokens.push(segment);
  }
  return tokens;
}

function fold(token: string): string {
  const lower = token.toLowerCase();
  return /[ß-ž]/.test(lower)
    ? lower.normalize('NFD').replace(/\p{M}|[ßøłđıæ]/gu, (letter) => PLAIN_LETTERS[letter] ?? '')
    : lower;
}

function singular(word: string): string {
  if (word.length < 4 || !word.endsWith('s') || /[siu]s$/.test(word)) return word;
  return word.length > 4 && word.endsWith('ies') ? `${word.slice(0, -3)}y` : word.slice(0, -1);
}

function inAmericanSpelling(word: string): string {
  if (word === 'grey') return 'gray';
  return /(?:our|tre|ised?|isation)$/.test(word)
    ? word
        .replace(/(?<=.{3})our$/, 'or')
        .replace(/tre$/, 'ter')
        .replace(/(?<=.{3})is(?=ed?$|ation$)/, 'iz')
    : word;
}

/** Enough to tie "did not reduce" to "reduced". Endings after short stems stay. */
function stem(word: string): string {
  if (word.length === 3) return SHORT_MONTHS.get(word) ?? word;
  const one = inAmericanSpelling(singular(word));
  return one.length > 4 && one.endsWith('ed')
    ? one.slice(0, -2)
    : one.length > 4 && one.endsWith('e')
      ? one.slice(0, -1)
      : one;
}

/** Takes in what stands before the number: "more than", or the hours of "1 hour 30 minutes". */
function pushQuantity(words: Word[], read: Quantity): void {
  const previous = words.at(-1);
  const joined = previous?.quantity && joinedQuantity(previous.quantity, read);
  if (joined) words.pop();
  const comparative = previous?.key === 'than' ? (words.at(-2)?.key ?? '') : '';
  const bound = BOUNDS.get(comparative);
  const quantity =
    joined ?? (bound ? { ...read, bound, text: `${comparative} than ${read.text}` } : read);
  if (bound) words.length -= 2;
  words.push({ key: String(quantity.value), text: quantity.text, content: true, quantity });
}

/** Returns the unit that stands one word after a number, as in "5 business days" or "1 sick day". */
function unitBeyond(value: number, word = '', name = ''): Unit | undefined {
  const isModifier =
    /^[a-z]{2,}$/.test(word) &&
    singular(word) === word &&
    ![STOP_WORDS, PER, ALTERS_UNIT].some((words) => words.has(word));
  // The "year" of "the 2020 model year" is not what is counted.
  const agrees = value === 1 ? name.length > 2 : singular(name) !== name;
  return isModifier && agrees ? UNITS.get(singular(name)) : undefined;
}

/** The words of plain text. A number and its unit are one word. */
export function wordsOf(plain: string, continental: boolean): Word[] {
  const tokens = tokensOf(plain);
  const folded = tokens.map(fold);
  const words: Word[] = [];
  for (let index = 0; index < tokens.length; index++) {
    const [token, lower] = [tokens[index]!, folded[index]!];
    const found = numberAt(folded, index, continental);
    if (found && Number.isFinite(found.value) && !TOO_MANY_DIGITS.test(lower)) {
      const currency = /^[$€£¥]$/.test(words.at(-1)?.key ?? '') ? words.pop()!.text : '';
      const suffix = unitOf(singular(folded[found.end] ?? ''), tokens[found.end] ?? '');
      const next = folded[found.end] ?? '';
      const beyond =
        suffix || currency ? undefined : unitBeyond(found.value, next, folded[found.end + 1]);
      const end = found.end + (suffix ? 1 : beyond && OF_UNIT.has(next) ? 2 : 0);
      const text =
        currency +
        tokens
          .slice(index, end)
          .join(' ')
          .replace(/ (?=[%°])/, '');
      pushQuantity(words, {
        value: found.value,
        unit: UNITS.get(currency) ?? suffix ?? beyond,
        kind: beyond && next.replace(/^work(?:ing)?$/, 'business'),
        per: PER.has(folded[end] ?? '') ? UNITS.get(folded[end + 1] ?? '') : undefined,
        text,
      });
      index = end - 1;
    } else if (found) {
      words.push({ key: lower.replaceAll(',', ''), text: token, content: true });
    } else if (
      STOP_WORDS.has(lower) ||
      (continental && CONTINENTAL_STOP_WORDS.has(lower)) ||
      NEGATIONS.has(lower) ||
      isPause(lower)
    ) {
      // "Vitamin A" and "the US" name something.
      const isMorning = lower === 'am' && /\d:/.test(tokens[index - 1] ?? '');
      const content =
        token.length === 1 ? index > 0 && /[A-HJ-Z]/.test(token) : /^(?:US|WHO|IT)$/.test(token);
      words.push({ key: content ? token : lower, text: token, content: content || isMorning });
    } else {
      words.push({ key: stem(IRREGULAR_VERBS.get(lower) ?? lower), text: token, content: true });
    }
  }
  return words;
}

export const contentKeys = (words: Word[]): string[] =>
  words.filter(({ content }) => content).map(({ key }) => key);

/** The keys of a list of English words. */
export const keySet = (list: string): Set<string> =>
  new Set(wordsOf(list, false).map(({ key }) => key));

export const textOf = (words: readonly Word[]): string =>
  words
    .map(({ text }) => text)
    .join(' ')
    .replace(/ (?=[,;:)])|(?<=[\u3040-\u9fff]) (?=[\u3040-\u9fff])/g, '');

/** Words with an opposite. Each has the name of its pair, and its side of that pair. */
export const OPPOSITES = new Map(
  `asc ascending / desc descending, min minimum / max maximum, before / after, above / below beneath,
  more / less, higher upper / lower, high / low, increase rose / decrease fell reduce, left / right, true / false,
  pass / fail, success / failure, accepted approved / rejected denied, enabled / disabled,
  allowed permitted / forbidden prohibited, positive / negative, buy / sell, won / lost,
  faster / slower, better / worse, open / closed, up / down, least / most, over / under,
  inside inner / outside outer, mandatory required / optional, safe / unsafe dangerous, < / >,
  larger / smaller, longer / shorter, import / export, male / female, hot / cold`
    .split(',')
    .flatMap((pair) =>
      pair
        .split('/')
        .flatMap((list, side) =>
          [...keySet(list)].map((key) => [key, { pair: pair.trim(), side }] as const),
        ),
    ),
);

export function areOpposites(a: string, b: string): boolean {
  const [one, other] = [OPPOSITES.get(a), OPPOSITES.get(b)];
  return !!one && one.pair === other?.pair && one.side !== other.side;
}
