import { MONTHS } from './lexicon';
import { withHanNumeralsAsDigits } from './numbers';

const REWRITES: [RegExp, string][] = [
  [/[‘’]/g, "'"],
  [/[“”„«»「」]/g, '"'],
  [/[−–‑]/g, '-'],
  [/⁄/g, '/'],
  // LaTeX
  [/\\[dt]?frac\{([^{}]{1,40})\}\{([^{}]{1,40})\}/g, '$1/$2'],
  [/\\(?:text|textbf|mathrm|mathbf)\{([^{}]{0,200})\}/g, '$1'],
  [/\{,\}/g, ','],
  [/\\[()[\],!]|\\(?=[$%])/g, ''],
  [/\$\$?([^$\s](?:[^$\n]{0,80}[^$\s])?)\$\$?(?!\d)/g, '$1'],
  // Markdown
  [/```[\w+-]{0,20}\n|\*\*|__|`/g, ''],
  [/(?<![\p{L}\d])[*_](?=\S)([^*_\n]{1,80})(?<=\S)[*_](?![\p{L}\d])/gu, '$1'],
  [/\[([^[\]\n]{1,200})\]\(http[^)\s]{1,500}\)/g, '$1'],
  [/^[ \t]{0,8}(?:[-*•>]|\d{1,2}[.)])[ \t]+(?=\S)/gm, '• '],
  // A correction opens a sentence, and shares it with what it corrects to.
  [/(?:\.\.\.|[,—]) ?(?:no,? wait|wait,? no)\b/g, '. Wait'],
  [/\b(Wait|Oops)(?:,? no)?[.!] /g, '$1, '],
  // Spellings of one thing
  [/(?<=[가-힣])(?:입니다|이에요|예요|입니까)/g, ''],
  [/\b(?:can't|won't|shan't)/gi, 'will not'],
  [/n't\b/gi, ' not'],
  [/'(?<=\p{L}')(?:s|re|ve|ll|d|m)\b/gu, ''],
  [/(\d)(?:st|nd|rd|th|:00)\b/g, '$1'],
  [/ (?=\d{3}\b)(?<=\b\d{1,3} )/g, ''],
  [/-([$€£¥])(?=\d)/g, '$1-'],
  [/\bper cent\b/gi, '%'],
  [/(?:° ?|\bdegrees? )([CF])(?:elsius|ahrenheit)?\b/gi, '°$1'],
  [/\b([ap])\.m\b\.?/gi, '$1m'],
  [/\b([A-Z])\.([A-Z])\.(?:([A-Z])\.)?/g, '$1$2$3'],
  [/\b([A-Z])\. ([A-Z])\. (?:([A-Z])\. )?(?=[A-Z][a-z])/g, '$1$2$3 '],
  [/\bMt\.? (?=[A-Z])/g, 'Mount '],
  [/\bSt\.? (?=[A-Z])(?<![A-Z][a-z]+ St\.? )/g, 'Saint '],
  [/([$€£]\d{1,3}(?:\.\d)?)k\b/gi, '$1 thousand'],
  [/(\d) ?(?:[x×*]|\\times) ?10 ?\^\{?(-?\d{1,3})\}?/g, '$1e$2'],
  [/×|\\times|\\cdot/g, '*'],
  [/÷|\\div/g, '/'],
  [/≈|\\approx/g, '='],
  [/\bAD (\d{1,4})\b/g, '$1 AD'],
];

// After a capitalised word, as in "John 14:16", it is a reference.
const CLOCK_24 =
  /\b(0[1-9]|1[3-9]|2[0-3])(:[0-5]\d)\b(?<!(?:[:-]|\b[A-Z][a-z]{2,12}(?<!day|Around|About) )\d\d:\d\d)(?!:| ?[ap]\.?m\b)/g;

const onClock12 = (_: string, hour: string, minutes: string): string =>
  `${Number(hour) % 12}${minutes} ${Number(hour) < 12 ? 'am' : 'pm'}`;

const monthName = (month: string): string => MONTHS[Number(month) - 1] ?? month;

/** The text without markup, and with one spelling for contractions, dashes and dates. */
export function plainText(text: string): string {
  return REWRITES.reduce(
    (plain, [pattern, replacement]) => plain.replace(pattern, replacement),
    withHanNumeralsAsDigits(text)
      .replace(/(?=[½¼¾])(?<=\d)/g, ' ')
      .replace(/(?=[⁻⁰¹²³⁴-⁹])(?<=\d|(?<![a-z])[a-jn-z])/g, '^')
      .normalize('NFKC')
      .replace(CLOCK_24, onClock12),
  )
    .replace(
      /\b(\d{4})[-年](\d\d?)[-月](\d\d?)(?!\d)日?/g,
      (_, year: string, month: string, day: string) => `${day} ${monthName(month)} ${year}`,
    )
    .trim();
}

const ABBREVIATION = String.raw`\b(?:Mrs?|Ms|Dr|St|Mt|Jr|vs|approx|e\.g|i\.e)\.`;
// The "H." of "H. G. Wells" ends no sentence, but the "B." of "It is B. Whales…" does.
const INITIAL = String.raw`(?<!(?:\b(?:is|not|or|[Oo]ption|[Vv]itamin)|:) )\b[A-Z]\.(?! (?:It|Its|The|This|That|They|He|She|In|I)\b)`;
const SENTENCE_END = new RegExp(
  String.raw`\n| (?<=\.["')\]]? )(?<!(?:${ABBREVIATION}|${INITIAL}) )(?!\p{Ll})|(?<=[。!?]["')]?)(?![!?"')=])`,
  'u',
);

export function sentencesOf(plain: string): string[] {
  return plain
    .split(SENTENCE_END)
    .map((sentence) => sentence.trim())
    .filter(Boolean);
}
