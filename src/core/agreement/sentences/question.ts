import { CONJUNCTIONS, DISJUNCTIONS, NO, YES, wordSet } from './lexicon';
import { plainText, sentencesOf } from './plain-text';
import { contentKeys, isName, isPause, wordsOf, type Word } from './words';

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
  /** The names in the sentence that asks. */
  names: Set<string>;
  /** What a yes-or-no question is about: its first content word, unless a pronoun leads. */
  subject?: string;
  /** A `fact` is any short answer. `open` wants a text, which no one sentence stands for. */
  wants: 'verdict' | 'number' | 'name' | 'fact' | 'order' | 'open';
  wantsProperName: boolean;
  asksWhy: boolean;
  lettered: OfferedChoice[];
  /** The X and Y of "X or Y?". */
  alternatives: OfferedChoice[];
  /** In German, French or Spanish, with their stop words and decimal comma. */
  continental: boolean;
}

const ASKS = /\?|^(?:who|what|which|when|where|how|name|calculate|compute|solve|find)\b/i;
const WANTS: [Question['wants'], RegExp][] = [
  ['order', /^(?:please )?(?:sort|rank|order|arrange|reverse)\b|\bin (?:\w+ )?order\b(?! to)/i],
  [
    'open',
    /^(?:please |(?:can|could|would) you (?:please )?)?(?:write|describe|explain|summari[sz]e|compose|draft|list|suggest|create|generate|compare|tell me (?:a|about)|how (?:do|can|should|to)|what (?:should|can) (?:I|we))\b/i,
  ],
  [
    'verdict',
    /^(?:is|are|was|were|do|does|did|can|could|should|will|would|has|have|ist|sind|est-ce)\b(?! you (?:tell|know|name|give))|^(?:if|when|given|in|for)\b.{0,300}, (?:is|are|do|does|did|can|will)\b(?:(?!\b(?:wh(?:at|ich|o|ere|en)|how)\b)[^,]){0,200}\?|\byes or no\b|\btrue or false\b|吗/i,
  ],
  [
    'number',
    /\bhow (?:many|much|old|long|far|tall|high|fast)\b|\b(?:calculate|compute|solve|wie ?viele?|combien)\b|\b(?:what|which) (?:year|percent\w*|fraction|number)\b|\bwhat\b.{0,60}\b(?:total|sum|product|average|probability|cost|price)\b|\d ?(?:[+*×÷^]| [-/x] |times|plus|minus|divided by|% of) ?\d|多少|几/i,
  ],
  [
    'name',
    /\b(?:who|whom|where|which|wer|wo|welche[rs]?|qui|name of|capital|what (?!(?:is|are|was|were|do|does|did|happen\w*|should|would|will|can|if|makes|causes)\b)\w+)\b/i,
  ],
];
const PROPER_NAME = /^who\b|\bcapital\b|\b(?:what|which) (?:city|country|state)\b/i;
const CONTINENTAL =
  /(?<![\p{L}.-])(?:ist|sind|wie|viele?|und|wer|wo|wann|warum|welche[rs]?|das|est|sont|quel(?:le)?s?|qui|combien|pourquoi|une|où|cuál|qué|quién|cuánt[oa]s?)(?!\p{L})|¿/iu;
const OPTION_MARK = /(?:^|\s)\(?([A-J])[).:]\s|\(([a-j])\)|(?:^|\s)([a-j])\)/g;
const ARTICLES = wordSet('a an the der die das le la les l');
const PRONOUNS = wordSet('it they i we you he she');
const OFFERS = /\b(?:or|oder|ou|which|between|among|pick|choose)\b|^of\b|或|还是/i;
const MATERIAL = /"[^"]{1,500}"|(?<!\w)'[^']{1,500}'|: (?!wh|how)[^]*|^(?:say|repeat)\b[^]*/gi;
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

function wantedBy(asking: string, prompt: Word[]): Question['wants'] {
  const stated = WANTS.find(([, pattern]) => pattern.test(asking))?.[0];
  const isSum = /^what\b/i.test(asking) && prompt.filter(({ quantity }) => quantity).length > 2;
  return stated ?? (isSum ? 'number' : 'fact');
}

function readQuestion(prompt: string): Question {
  const plain = plainText(prompt);
  const sentences = sentencesOf(plain);
  const asking = sentences.findLast((sentence) => ASKS.test(sentence)) ?? sentences[0] ?? '';
  const continental = CONTINENTAL.test(asking);
  const words = wordsOf(asking, continental);
  const all = wordsOf(plain, continental);
  const wants = wantedBy(asking, all);
  return {
    given: new Set(contentKeys(all)),
    asked: new Set(contentKeys(words)),
    topic: topicOf(asking, continental),
    names: new Set(contentKeys(words.filter(isName))),
    subject: words.find(({ key, content }) => content || PRONOUNS.has(key))?.key,
    wants,
    wantsProperName: PROPER_NAME.test(asking),
    asksWhy: /^(?:why|warum|pourquoi)\b/i.test(asking),
    lettered: letteredOptions(plain, continental),
    alternatives: wants === 'open' || wants === 'order' ? [] : alternativesIn(words),
    continental,
  };
}

let latest: { prompt: string; question: Question } | undefined;

/** A run's answers share one prompt, which can be long, so the latest is remembered. */
export function questionOf(prompt: string): Question {
  if (latest?.prompt !== prompt) latest = { prompt, question: readQuestion(prompt) };
  return latest.question;
}
