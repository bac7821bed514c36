/** Finds the sentences of an answer that say something, and the place where it marks its answer. */
import { NEGATIONS } from './lexicon';
import { plainText, sentencesOf } from './plain-text';
import type { Question } from './question';
import { contentKeys, wordsOf, type Word } from './words';

export interface Sentence {
  text: string;
  words: Word[];
  /** Whether it, or the next sentence, goes against something said before. */
  turns: boolean;
}

export interface Body {
  /** The sentences without greetings and closing offers, unless the answer has nothing else. */
  sentences: Sentence[];
  /** What the answer itself marks as final, as by a box or "the answer is". The last comes first. */
  marked: Sentence[];
  /** The keys of the content words in each short stretch of bold or code. */
  stressed: string[][];
}

const GREETING =
  /^(?:[,! ]{0,2}(?:(?:that |what )?(?:is )?(?:an? )?(?:great|good|interesting|excellent|fun|nice|easy|tricky|classic|common) (?:question|one|choice|deal)|that (?:is )?easy|thank(?:s| you)(?: for \w+(?: out)?)?|hello|hey|hi|there|sure(?: thing|,? I (?:can|do))?|of course|no problem|okay|(?:I )?(?:be |am |would be )?(?:happy|glad) to \w+(?: with that)?|I can help(?: with that)?|good luck|enjoy(?: \w+){0,2}|have a (?:great|good|nice) \w+)\b){1,4}[.!:]?$/i;
const OFFER =
  /^(?:(?:I )?hope (?:this|that|it|you)|(?:please |just )?(?:let me know|feel free)|(?:would|do) you (?:like|want)|want (?:me|to|a|some|more)|shall I|(?:I )?(?:be )?(?:happy|glad) to|(?:is there )?anything else|is there anything|if you (?:have|need) (?:any|more|further))\b/i;
const MARKER = new RegExp(
  [
    String.raw`\\boxed\{((?:[^{}]|\{[^{}]{0,100}\}){1,200})\}`,
    String.raw`<answer>([^<]{1,300})</answer>`,
    String.raw`\[ ?(yes|no|true|false) ?\](?!"? or)(?<!or "?\[\w{2,5}\])`,
    // The look-ahead leaves the rest of the line to be searched for a later marker.
    String.raw`(?:\b(?<!(?:wrong|incorrect|common|tempting|intuitive|long|longer|an|no) )(?:answer|(?:correct|right|best) (?:option|choice)|antwort|réponse|respuesta)(?: to (?:the|your|this) question| here)?(?: ?:| (?:is|would be|ist|lautet|est|es)\b:?)|答案[是为:]:?|答えは|^A:|^#### (?=[-$\d][\d,.]{0,20}$))\s{0,9}(?=(\S[^\n]{0,300}))`,
  ].join('|'),
  'gim',
);
const NEXT_QUESTION = /\n(?:Q|Question):/;
const BREAKS_OFF = /^(?:[a-z]+ ){4,}[a-z]+$/;
const TURNS = /\b(?:but|however|actually|in fact|in reality)\b|^no,/i;
const MOST_MARKS = 3;
// Bold that opens a line and ends in a colon is a label.
const STRESSED =
  /(^[-*•\d. ]{0,4}\*\*[^*\n]{1,80}(?:\*\*:|:\*\*))|\*\*([^*\n]{1,80})\*\*|`([^`\n]{1,40})`/gm;
const MOST_STRESSED = 30;
const SHORT_LIST = /(?:^• [^\s=:]{1,30}(?: [^\s=:]{1,30}){0,2}(?:\n|$(?![^]))){2,30}(?!•)/gm;
const CLOSING_BRACKET: Word = { key: ')', text: ')', content: false };

/** Whether a word carries meaning: a content word or a negation. */
export const isTelling = ({ key, content }: Word): boolean => content || NEGATIONS.has(key);

/** "Do not take more than 4 g" gives the limit of 4 g, and denies nothing. */
function withLimitAsAmount(words: Word[]): Word[] {
  const at = words.findIndex(({ quantity }) => quantity?.bound);
  const negation = words
    .slice(Math.max(0, at - 4), Math.max(0, at))
    .find(({ key }) => NEGATIONS.has(key));
  if (!negation) return words;
  const text = words[at]!.text.replace(/^\w+ than /, '');
  const quantity = { ...words[at]!.quantity!, bound: undefined, text };
  const limit = words[at]!.quantity!.bound! > 0 ? 'at most' : 'at least';
  return words
    .with(at, { ...words[at]!, text, quantity })
    .with(words.indexOf(negation), { key: limit, text: limit, content: false });
}

export function sentenceOf(text: string, { continental }: Question, next = ''): Sentence {
  const words = text.includes('(')
    ? text
        .split(')')
        .flatMap((part) => [CLOSING_BRACKET, ...wordsOf(part, continental)])
        .slice(1)
    : wordsOf(text, continental);
  return { text, words: withLimitAsAmount(words), turns: TURNS.test(text) || TURNS.test(next) };
}

/** Turns a list of short items into "red, yellow, blue and green". */
function asSentence(list: string): string {
  const items = list.trim().slice('• '.length).split('\n• ');
  return `${items.slice(0, -1).join(', ')} and ${items.at(-1)}\n`;
}

function markedIn(plain: string): string[] {
  // A model that goes on to quiz itself is no longer answering the prompt.
  const [reply = ''] = plain.split(NEXT_QUESTION, 1);
  return [...reply.matchAll(MARKER)]
    .slice(-MOST_MARKS)
    .flatMap((found) => {
      const [marked = ''] = sentencesOf(found.slice(1).find(Boolean)!);
      return found.index > 0 && plain.endsWith(marked) && BREAKS_OFF.test(marked) ? [] : marked;
    })
    .reverse();
}

/** A comma goes before each stretch, since an "A" that opens a text is read as the article. */
function stressedIn(text: string, { continental }: Question): string[][] {
  return [...text.matchAll(STRESSED)]
    .slice(-MOST_STRESSED)
    .flatMap(([, label, bold, code]) => (label ? [] : (bold ?? code!)))
    .map((span) => contentKeys(wordsOf(`, ${plainText(span)}`, continental)));
}

export function bodyOf(text: string, question: Question): Body {
  const plain = plainText(text);
  const all = sentencesOf(plain.replace(SHORT_LIST, asSentence));
  const telling = all.filter((sentence) => !GREETING.test(sentence) && !OFFER.test(sentence));
  return {
    sentences: (telling.length > 0 ? telling : all).map((one, at, kept) =>
      sentenceOf(one, question, kept[at + 1]),
    ),
    marked: markedIn(plain).map((one) => sentenceOf(one, question)),
    stressed: stressedIn(text, question),
  };
}
