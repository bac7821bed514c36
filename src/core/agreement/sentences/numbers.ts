import { wordSet } from './lexicon';

const counted = (list: string, from: number, step = 1): [string, number][] =>
  [...wordSet(list)].map((word, index) => [word, from + index * step]);

// Words that are also articles or English words (ein, un, elf, once) are left out.
const SMALL = new Map([
  ...counted('zero one two three four five six seven eight nine ten eleven twelve', 0),
  ...counted('thirteen fourteen fifteen sixteen seventeen eighteen nineteen', 13),
  ...counted('twenty thirty forty fifty sixty seventy eighty ninety', 20, 10),
  ...counted('eins zwei drei vier funf sechs sieben acht neun zehn', 1),
  ...counted('deux trois quatre cinq six sept huit neuf dix onze douze', 2),
  ...counted('dos tres cuatro cinco seis siete ocho nueve diez', 2),
  ['zwolf', 12],
]);
const SCALES = new Map(
  Object.entries({
    dozen: 12,
    hundred: 100,
    thousand: 1e3,
    million: 1e6,
    billion: 1e9,
    trillion: 1e12,
    millionen: 1e6,
    millions: 1e6,
    万: 1e4,
    亿: 1e8,
  }),
);
const PARTS = new Map(
  Object.entries({ half: 2, third: 3, thirds: 3, quarter: 4, quarters: 4, fifth: 5, fifths: 5 }),
);
const SIGNS = wordSet('minus negative moins');

/** Digits with their sign, separators, exponent or denominator. A dash after a word or digit is no sign. */
export const NUMERAL = String.raw`(?:(?<![\p{sc=Latin}\d)%-])-)?(?:\d+(?:[.,]\d+){0,8}|(?<![\p{L}\d.])\.\d+)(?:e[-+]?\d{1,3}|/\d{1,9}(?![\d/]))?`;

/** Returns NaN for what only looks like a number, such as a version. */
function valueOfNumeral(numeral: string, continental: boolean): number {
  const [top = '', bottom = '1'] = numeral.split('/');
  const dotsGroup = /^-?[1-9]\d{0,2}(?:\.\d{3})+(?:,\d+)?$/.test(top);
  const commasGroup = /^-?[1-9]\d{0,2}(?:,\d{2,3})*,\d{3}(?:\.\d+)?$/.test(top);
  const plain =
    dotsGroup && (continental || Number.isNaN(Number(top)))
      ? top.replaceAll('.', '').replace(',', '.')
      : top.replaceAll(',', commasGroup && !continental ? '' : '.');
  return Number(plain) / Number(bottom);
}

interface Found {
  value: number;
  /** The index of the first word after it. */
  end: number;
}

function unsignedAt(words: string[], start: number, continental: boolean): Found | undefined {
  const first = words[start] ?? '';
  let group = /^-?\.?\d/.test(first) ? valueOfNumeral(first, continental) : SMALL.get(first);
  if (first === 'half') return { value: 0.5, end: start + 1 };
  if (first === 'a' && SCALES.has(words[start + 1] ?? '')) group = 1;
  if (group === undefined || !Number.isFinite(group)) return undefined;

  const spelt = !/\d/.test(first);
  let [total, end] = [0, start + 1];
  for (; end < Math.min(words.length, start + 24); end++) {
    const word = words[end]!;
    const [scale, small, parts] = [SCALES.get(word), SMALL.get(word), PARTS.get(word)];
    const room = !spelt
      ? 0
      : group % 100 === 0 && total + group > 0
        ? 100
        : group >= 20 && group % 10 === 0
          ? 10
          : 0;
    if (parts && spelt) return { value: (total + group) / parts, end: end + 1 };
    if (scale && scale <= 100) group *= scale;
    else if (scale) [total, group] = [total + group * scale, 0];
    else if (small && small < room) group += small;
    else if (!(word === 'and' && room === 100 && SMALL.has(words[end + 1] ?? ''))) break;
  }
  return { value: total + group, end };
}

/** The number that starts at `start`, in digits or words: "-3.5", "two hundred and six", "1.2 million". */
export function numberAt(words: string[], start: number, continental: boolean): Found | undefined {
  const first = words[start]!;
  if (first >= 'b' && !SMALL.has(first) && !SIGNS.has(first) && first !== 'half') return undefined;
  const negative = SIGNS.has(first) && !/\d/.test(words[start - 1] ?? '');
  const found = unsignedAt(words, negative ? start + 1 : start, continental);
  if (!found) return undefined;
  const value = Number.isInteger(found.value) ? found.value : Number(found.value.toPrecision(15));
  return { value: negative ? -value : value, end: found.end };
}

const HAN_DIGITS = '零一二三四五六七八九';
const HAN_NUMBER =
  /[零一二两三四五六七八九十百千]{1,9}(?=[个個条只本天年月日岁歳人元次つ万亿]|です|。|$)/g;

/** Chinese and Japanese numerals before a counter, as digits: 十二个 is 12个. */
export function withHanNumeralsAsDigits(text: string): string {
  return text.replace(HAN_NUMBER, (numeral) => {
    let [total, digits] = [0, 0];
    for (const character of numeral.replaceAll('两', '二')) {
      const power = '十百千'.indexOf(character) + 1;
      if (power > 0) [total, digits] = [total + (digits || 1) * 10 ** power, 0];
      else digits = digits * 10 + HAN_DIGITS.indexOf(character);
    }
    return String(total + digits);
  });
}
