import { ARTICLES, CONJUNCTIONS, COPULAS, DISJUNCTIONS, NO, YES, wordSet } from './lexicon';
import { plainText, sentencesOf } from './plain-text';
import { UNITS } from './units';
import { contentKeys, isName, isPause, keySet, wordsOf, type Word } from './words';

export interface OfferedChoice {
  /** Its letter, or else its words. */
  label: string;
  keys: string[];
}

export interface Question {
  /** Every content word of the prompt. */
  given: Set<string>;
  /** The content words of the sentence that asks. */
  asked: Set<string>;
  /** Those of them that put the question, as opposed to options and quoted text to answer from. */
  topic: Set<string>;
  /** Those of the topic that say what is sought: "capital", but not "Peru" or a number. */
  sought: Set<string>;
  /** Whether it gives numbers to work with, so that an answer may show its steps. */
  isSum: boolean;
  /** Whether it gives at least one number to work with, as a conversion does. */
  mayCalculate: boolean;
  /** The names in the sentence that asks. */
  names: Set<string>;
  /** What a yes-or-no question is about: its first content word, unless a pronoun leads. */
  subject?: string;
  /** A `fact` is any short answer. `open` wants a text, which no one sentence stands for. */
  wants: 'verdict' | 'number' | 'name' | 'fact' | 'order' | 'open';
  wantsProperName: boolean;
  wantsPerson: boolean;
  /** The dimensions, such as "length" or "date", of which it asks for one. */
  measure?: string[];
  /** The words for what it asks to have counted: the "legs" of "How many legs?". */
  counted: Set<string>;
  /** Whether it asks about the user's own case, so that the terms matter as much as a yes. */
  isPersonal: boolean;
  /** Whether it asks what the user may do or have, so that an "I can't" may be its no. */
  asksLeave: boolean;
  /** Whether it asks how much something is, which is its price if the answer has one. */
  mayAskPrice: boolean;
  /** Whether it asks what one should choose, so that two answers can both be good. */
  asksAdvice: boolean;
  /** Whether it asks for a reason, of which a thing can have many. */
  asksWhy: boolean;
  /** Whether it asks for words in the user's voice, whose "I can't" is not the model's. */
  isDraft: boolean;
  /** Whether it asks for what does not hold, as in "Which is not a mammal?". */
  isNegative: boolean;
  /** Whether it asks yes or no of a bare number, so that other numbers in an answer are its proof. */
  testsNumber: boolean;
  /** Whether it asks two things, so that no one word answers it. */
  isCompound: boolean;
  lettered: OfferedChoice[];
  /** The X and Y of "X or Y?". */
  alternatives: OfferedChoice[];
  /** Whether the language is German, French or Spanish, with their stop words and decimal comma. */
  continental: boolean;
}

const ASKS = /\?|^(?:who|what|which|when|where|how|name|calculate|compute|solve|find)\b/i;
// "Can you tell me who wrote it?" asks who, and "Do you know if it is?" asks for yes or no.
const POLITE =
  /^(?:\w+, |quick question: )?(?:please |(?:can|could|would|do) you (?:please |happen to )?(?:(?:tell|remind|give) me |know |remember |name )|(?:can|could|would) you (?:please )?(?=explain|describe|summari|write|list|suggest|calculate))/i;
const DIMENSIONS = new Map(
  [...UNITS].map(([name, { dimension }]) => [[...keySet(name)][0], dimension]),
);
export const MONEY = 'dollars euros sterling yen';
const MEASURES: [RegExp, string][] = [
  [/\b(?:what|which) year\b/i, 'year date beforeCommonEra commonEra'],
  [/\bwhat time\b(?! ?zone| complexity)/i, 'date morning afternoon'],
  [
    /(?:^|[,:] )when\b(?![^,]{0,200},)|\b(?:what|which) (?:is |was )?(?:the |my |your )?(?:\w+ )?(?:date|day|deadline)\b/i,
    'date year beforeCommonEra commonEra morning afternoon',
  ],
  [
    /\bhow (?:long|soon|quickly|often|old)\b|\bhow much (?:\w*time|notice)\b/i,
    'time calendar length',
  ],
  [/\bhow (?:far|tall|high|deep|wide)\b/i, 'length'],
  [/\b(?:what|which) percent/i, 'share'],
  [
    /\b(?:what|how) (?:(?:is|was|the|hot|cold|normal)\b.{0,60}\b)?(?:temperature|(?:boiling|melting) point)\b/i,
    'celsius fahrenheit kelvin',
  ],
  [/\b(?:what|how much)\b.{0,60}\b(?:cost|price|pay|owe|fee|tip|earn|charge|save)\b/i, MONEY],
];
const WANTS: [Question['wants'], RegExp][] = [
  ['order', /^(?:sort|rank|order|arrange|reverse)\b|\bin (?:\w+ )?order\b(?! to)/i],
  [
    'open',
    /^(?:\w+ly,? )?(?:write|describe|explain|summari[sz]e|compose|draft|reply to|respond to|list|suggest|recommend|create|generate|compare|tell me (?:a|about)|how (?:do|does|did|can|should|to|is|are|would)|what (?:should|can|do) (?:I|we) (?:do|know)|what (?:happen\w+|are|(?:is )?(?:included|covered)))\b|\b(?:difference(?! of)|how do (?:they|these|the two) differ|pros and cons|advice|tips|steps (?:to|for))\b/i,
  ],
  [
    'verdict',
    /^(?:is|are|am|was|were|do|does|did|can|could|should|will|would|may|must|has|have|whether|ist|sind|est-ce)\b|^if\b[^,]{0,300}$|[,:] (?:is|are|am|do|does|did|can|will|should)\b(?:(?!\b(?:wh(?:at|ich|o|ere|en)|how)\b)[^,]){0,200}\?|\byes or no\b|\btrue or false\b|吗/i,
  ],
  [
    'number',
    /\bhow (?:many|much|old|long|far|tall|high|fast|big|deep|heavy|often|soon|quickly)\b|\b(?:calculate|compute|solve|convert|wie ?viele?|combien)\b|\b(?:what|which) (?:year|percent\w*|fraction|number)\b|\bwhat (?:(?:is|was|will|would|do|does|did|the|an?|my|our|your|\d)\b.{0,60}\b)?(?:total|sum|product|average|probability|cost|price|fee|limit|rate|dose|population|port|size|speed|temperature|distance|area|maximum|minimum|status code|age|height|weight|length|(?:boiling|melting|freezing) point)\b|\d ?(?:[+*^]| [-/x] |times|plus|minus|divided by|% of) ?\d|^what (?:is )?(?:\w+ (?=\d+ in ))?-?\d|多少|几/i,
  ],
  ['name', /\b(?:name of|capital|currency|symbol|called)\b/i],
  // "Who was Napoleon?" and "What is a closure?" ask for a description.
  ['open', /^[Ww]h(?:o (?:is|was)(?: [A-Z]\w+){1,3}|at (?:is |are )?(?:an? )?[A-Za-z]+)\?$/],
  [
    'name',
    /\b(?:who|whom|where|which|wer|wo|welche[rs]?|qui|what (?!(?:is|are|was|were|do|does|did|happen\w*|should|would|will|can|if|makes|cause[sd]|the|an?|your|my|our|about|else|in|on|new|next|wrong|\w+ed|\w+ing)\b)[a-z]+)\b|\bwhat\b.{0,12}\b\w{3,12}est\b/i,
  ],
];
const WHY =
  /(?:^|[,:] )(?:why|warum|pourquoi|how come|for what reason)\b|\bexplain why\b|\bwhat (?:causes?d?|makes|(?:is |was )?the (?:\w+ )?(?:reason|cause))\b/i;
const REWORDS = /^(?:please )?(?:translate|rephrase|rewrite|proofread|make this)\b/i;
const SAYS_NO_FOR_USER =
  /^(?:please )?(?:write|draft|reply|respond|text|email|tell (?!me)|rsvp).{0,200}\b(?:(?:I|we) (?:will not|cannot)|declin\w+|turn\w* down|(?:say\w*|rsvp) no)\b/i;
const COMPOUND =
  /\band (?:if so,? )?(?:what|how|when|where|who|why|which|is|are|can|does|do)\b.{0,200}\?|^who\b.{0,60}\bwhat\b/i;
const COUNTED =
  /\bhow (?:many|much) (?!each|per)((?:\S+ ?){1,2})|\b(?:which|what) (port|version)\b|\b(?:in|to) ([^\s,]+)(?:[.?]?$|, )/i;
const PROPER_NAME =
  /\b(?:who|whom|capital)\b|\b(?:what|which)\b.{0,30}\b(?:city|country|state|company|river|planet|ocean)\b/i;
const CONTINENTAL =
  /(?<![\p{L}.-])(?:ist|sind|wie|viele?|und|wer|wo|wann|warum|welche[rs]?|das|est|sont|quel(?:le)?s?|qui|combien|pourquoi|une|où|cuál|qué|quién|cuánt[oa]s?)(?!\p{L})|¿/iu;
const OPTION_MARK = /(?:^|\s)\(?([A-J])[).:]\s|\(([a-j])\)|(?:^|\s)([a-j])\)/g;

const PRONOUNS = wordSet('it they i we you he she');
const OFFERS = /\b(?:or|oder|ou|which|between|among|pick|choose)\b|^of\b|或|还是/i;
const MATERIAL = /"[^"]{1,500}"|(?<!\w)'[^']{1,500}'|: (?!wh|how)[^]*|^(?:say|repeat)\b[^]*/gi;
// A short story with numbers is a sum, but a long one may be a text to answer from.
const SHORT_STORY = 2;
const LONGEST_OPTION = 500;
const LONGEST_LIST = 30;

function letteredOptions(plain: string, continental: boolean): OfferedChoice[] {
  let marks: RegExpExecArray[] = [];
  for (const mark of plain.matchAll(OPTION_MARK)) {
    const place = (mark[1] ?? mark[2] ?? mark[3]!).toUpperCase().charCodeAt(0) - 65;
    if (place === marks.length) marks.push(mark);
    else if (place === 0) marks = [mark];
  }
  if (marks.length < 2) return [];
  return marks.map((mark, place) => {
    const text = plain.slice(mark.index + mark[0].length, marks[place + 1]?.index);
    const [first = ''] = sentencesOf(text.slice(0, LONGEST_OPTION));
    return {
      label: String.fromCharCode(65 + place),
      keys: contentKeys(wordsOf(first, continental)),
    };
  });
}

/** The name, or else the one word, that `words` begins with. */
function leadingItem(words: Word[]): Word[] {
  const rest = words.slice(words.findIndex(({ key }) => !ARTICLES.has(key) && !isPause(key)));
  const end = rest.findIndex((word) => !isName(word));
  return rest.slice(0, end < 0 ? undefined : Math.max(1, end)).filter(({ content }) => content);
}

function alternativesIn(words: Word[]): OfferedChoice[] {
  const or = words.findLastIndex(({ text }) => DISJUNCTIONS.has(text));
  if (or < 1) return [];
  const before = leadingItem(words.slice(0, or).reverse()).reverse();
  const items = [before, leadingItem(words.slice(or + 1))];
  // Earlier items of "positive, negative or neutral".
  for (let at = words.indexOf(before[0]!); words[at - 1]?.key === ','; at -= 2) {
    const item = words[at - 2];
    if (!item?.content || isName(item) !== isName(before[0]!) || items.length > 9) break;
    // The "heavier" of "Which is heavier, gold or silver?" is no item.
    if (COPULAS.has(words[at - 3]?.key ?? '') && at <= 4) break;
    items.push([item]);
  }
  if (items.some((item) => item.length === 0 || YES.has(item[0]!.key) || NO.has(item[0]!.key)))
    return [];
  return items.map((item) => ({
    label: item.map(({ text }) => text).join(' '),
    keys: contentKeys(item),
  }));
}

/** The names or single words on either side of an "and" or "or", and in the list that leads to it. */
function listedIn(words: Word[]): Word[] {
  const joint = words.findLastIndex(({ key }) => CONJUNCTIONS.has(key));
  if (joint < 1) return [];
  const listed = leadingItem(words.slice(joint + 1));
  for (let end = joint; end > 0 && listed.length < LONGEST_LIST;) {
    const item = leadingItem(words.slice(0, end).reverse());
    if (item.length === 0 || (end < joint && isName(item[0]!) !== isName(listed.at(-1)!))) break;
    listed.push(...item);
    const start = words.indexOf(item.at(-1)!);
    end = words[start - 1]?.key === ',' ? start - 1 : 0;
  }
  return listed;
}

function topicOf(asking: string, continental: boolean): Set<string> {
  const words = wordsOf(asking.replace(MATERIAL, ' '), continental);
  const listed = new Set(OFFERS.test(asking) ? listedIn(words) : []);
  return new Set(contentKeys(words.filter((word) => !listed.has(word))));
}

function wantedBy(asking: string, words: Word[]): Question['wants'] {
  if (WHY.test(asking) || SAYS_NO_FOR_USER.test(asking)) return 'open';
  const stated = WANTS.find(([, pattern]) => pattern.test(asking))?.[0];
  const isSum = /^what\b/i.test(asking) && words.filter(({ quantity }) => quantity).length > 1;
  return stated ?? (isSum ? 'number' : 'fact');
}

/** A unit that the question names decides: "How many mg?" asks for a mass. */
function measureOf(asking: string, counted: Set<string>): string[] | undefined {
  const dimension = [...counted].map((key) => DIMENSIONS.get(key)).find(Boolean);
  return dimension ? [dimension] : MEASURES.find(([asks]) => asks.test(asking))?.[1].split(' ');
}

function readQuestion(prompt: string): Question {
  const plain = plainText(prompt);
  const sentences = sentencesOf(plain);
  // A question in quotation marks is material, and not the prompt's own.
  const last =
    sentences.findLast((one) => ASKS.test(one) && !one.startsWith('"')) ?? sentences[0] ?? '';
  const asking = last.replace(POLITE, '');
  const continental = CONTINENTAL.test(asking);
  const words = wordsOf(asking, continental);
  const all = wordsOf(plain, continental);
  const wants = wantedBy(asking, sentences.length <= SHORT_STORY ? all : words);
  const numbers = all.filter(({ quantity }) => quantity).length;
  const isClosed = wants !== 'open' && wants !== 'order';
  const countedText = wants === 'number' ? COUNTED.exec(asking)?.slice(1).join(' ') : '';
  const counted = new Set(contentKeys(wordsOf(countedText ?? '', continental)));
  const topic = topicOf(asking, continental);
  const plainWords = words.filter((word, index) => !word.quantity && !(index > 0 && isName(word)));
  const sought = contentKeys(plainWords).filter((key) => topic.has(key));
  return {
    given: new Set(contentKeys(all)),
    // A fraction may be asked for in another form, so its value is no echo.
    asked: new Set(contentKeys(words.filter(({ text }) => !/\d\/\d/.test(text)))),
    topic,
    sought: new Set(sought),
    isSum: wants === 'number' && numbers > 1,
    mayCalculate: wants === 'number' && numbers > 0,
    names: new Set(contentKeys(words.filter(isName))),
    subject: words.find(({ key, content }) => content || PRONOUNS.has(key))?.key,
    wants,
    wantsProperName: PROPER_NAME.test(asking),
    wantsPerson: /^whom?\b/i.test(asking),
    measure: isClosed && wants !== 'verdict' ? measureOf(asking, counted) : undefined,
    counted,
    testsNumber:
      wants === 'verdict' && /^(?:is|was) \d+ /i.test(asking) && !words[1]?.quantity?.unit,
    isNegative: /\b(?:which|what|who)\b.{0,60}\b(?:not|except)\b/i.test(asking),
    isPersonal: /\b(?:I|me|my|we|our|you|your|here)\b/.test(asking),
    asksLeave: wants === 'verdict' && /\b(?:(?:can|could|may) (?:I|we)|do you)\b/i.test(asking),
    mayAskPrice: /\bhow much (?:is|are|was|for)\b/i.test(asking),
    asksAdvice: /\b(?:should|recommend|suggest|best|good|favou?rite|random)\b/i.test(asking),
    asksWhy: WHY.test(asking),
    isDraft: REWORDS.test(plain) || SAYS_NO_FOR_USER.test(plain),
    isCompound:
      COMPOUND.test(asking) || sentences.slice(-2).filter((one) => one.endsWith('?')).length > 1,
    lettered: letteredOptions(plain, continental),
    alternatives: isClosed ? alternativesIn(words) : [],
    continental,
  };
}

let latest: { prompt: string; question: Question } | undefined;

/** A run's answers share one prompt, which can be long, so the latest is remembered. */
export function questionOf(prompt: string): Question {
  if (latest?.prompt !== prompt) latest = { prompt, question: readQuestion(prompt) };
  return latest.question;
}
