import { decliningIn } from './declining';
import { COPULAS } from './lexicon';
import { sentencesOf } from './plain-text';
import type { Question } from './question';
import { contentKeys, isName, wordsOf, type Word } from './words';

export interface Sentence {
  text: string;
  words: Word[];
}

/** The part of an answer that answers. */
export interface Statement extends Sentence {
  /** Marked as the answer, as by a box or "the answer is". */
  marked: boolean;
}

const MARKERS = [
  /\\boxed\{((?:[^{}]|\{[^{}]{0,100}\}){1,200})\}/g,
  /<answer>([^<]{1,300})<\/answer>/gi,
  /\[ ?(yes|no|true|false) ?\](?!"? or)(?<!or "?\[\w{2,5}\])/gi,
  /(?:\b(?<!(?:wrong|incorrect|common|an|no) )(?:answer|correct (?:option|choice)|antwort|réponse|respuesta)(?: to (?:the|your|this) question)?(?: ?:| (?:is|would be|ist|lautet|est|es)\b:?)|答案[是为:]:?|答えは|^A:|^#### (?=[-$\d][\d,.]{0,20}$))\s{0,9}(\S[^\n]{0,300})/gim,
];
const CONCLUDES =
  /^(?:so|therefore|thus|hence|in (?:total|all|conclusion)|altogether|that (?:means|makes|leaves|gives)|also,? (?:ist|sind|hat)|daher|donc)\b|^(?:所以|因此)/i;
export const CORRECTS =
  /^(?:wait|sorry|oops|correction|actually,? (?:no|it|the answer)|no,? wait|i meant?)\b/i;
const PREAMBLE =
  /^(?:let|here (?:is|are)|here|to (?:find|determine|solve|check|answer)|(?:that |what )?(?:a )?(?:great|good|interesting) (?:question|one)|that (?:is )?(?:an )?easy|thanks?|hello|hi|(?:sure|of course|certainly)?[,! ]{0,2}i (?:be |am |would be )?(?:happy|glad|can help))\b|^#|[:?]$/i;
const COURTESY = /^(?:(?:I )?hope|please|feel free|(?:can|could) you|if you (?:have|need|can))\b/i;
const ENDS = /[.!?。]["')\]]?$/;
const BREAKS_OFF = /^(?:[a-z]+ ){4,}[a-z]+$/;
const SHORT = 3;
const OPENING = 3;

export function sentencesIn(plain: string, { continental }: Question): Sentence[] {
  return sentencesOf(plain).map((text) => ({ text, words: wordsOf(text, continental) }));
}

function markedIn(plain: string): string | undefined {
  for (const marker of MARKERS) {
    const found = [...plain.matchAll(marker)].at(-1);
    // A model that goes on to quiz itself is no longer answering the prompt.
    if (!found || /\n(?:Q|Question):/.test(plain.slice(0, found.index))) continue;
    const [marked = ''] = sentencesOf(found[1]!);
    if (found.index === 0 || !plain.endsWith(marked) || !BREAKS_OFF.test(marked)) return marked;
  }
  return undefined;
}

/** The share of the question's words that a sentence repeats. */
export function echoOf(words: Word[], { asked }: Question): number {
  return new Set(contentKeys(words).filter((key) => asked.has(key))).size / Math.max(1, asked.size);
}

/** The sentence that closes a piece of reasoning, as opposed to the last of a ramble. */
function conclusionOf(
  sentences: Sentence[],
  lead: Sentence,
  question: Question,
): Sentence | undefined {
  const last = sentences.at(-1) ?? lead;
  const { wants, given } = question;
  const hasNumber = ({ words }: Sentence): boolean => words.some(({ quantity }) => quantity);
  const concluding = sentences
    .slice(-OPENING)
    .findLast(
      (sentence) =>
        CORRECTS.test(sentence.text) ||
        (CONCLUDES.test(sentence.text) &&
          ENDS.test(sentence.text) &&
          (wants === 'number'
            ? hasNumber(sentence)
            : echoOf(sentence.words, question) >= 0.5 || sentence.words.length <= OPENING)),
    );
  const names = ({ words }: Sentence): boolean =>
    words.slice(1).some((word) => isName(word) && !given.has(word.key));
  const isRamble = concluding && wants === 'name' && names(lead) && !names(concluding);
  if (concluding && !isRamble) return concluding;
  if (wants !== 'number' || !hasNumber(last)) return undefined;

  const fresh = lead.words.filter(({ quantity, key }) => quantity && !given.has(key));
  const isBare = contentKeys(lead.words).length === 1;
  const leadAnswers =
    fresh.length === 1 &&
    !lead.text.includes('=') &&
    (isBare || echoOf(lead.words, question) >= Math.max(0.5, echoOf(last.words, question)));
  const isListMark =
    /^\d\d?\.$/.test(last.text) && sentences.some(({ text }) => text.startsWith('•'));
  const isWhole =
    ENDS.test(last.text) ||
    /[=:] ?\S{1,20}(?: \S{1,20})?$/.test(last.text) ||
    last.words.length <= 2;
  return !leadAnswers && isWhole && !isListMark ? last : undefined;
}

/** "Peru is a country. Its capital is Lima.": only the second sentence speaks of what was asked. */
function setsScene(first: Sentence, next: Sentence, question: Question): boolean {
  const { topic, names, given, alternatives } = question;
  const sought = [...topic].filter((key) => !names.has(key));
  const [opening, rest] = [contentKeys(first.words), contentKeys(next.words)];
  const copula = next.words.findIndex(({ key }) => COPULAS.has(key));
  if (sought.length === 0 || copula < 0 || !first.words.some(({ key }) => COPULAS.has(key)))
    return false;
  if (!names.has(opening[0] ?? '') || sought.some((key) => opening.includes(key))) return false;
  const picksOption = alternatives.length > 0 && rest.every((key) => given.has(key));
  const subject = picksOption ? rest : contentKeys(next.words.slice(0, copula));
  return sought.every((key) => subject.includes(key));
}

/** A marked answer, else the conclusion, else the opening sentence that takes up the question. */
export function statementOf(plain: string, sentences: Sentence[], question: Question): Statement {
  const marked = markedIn(plain);
  if (marked) return { text: marked, words: wordsOf(marked, question.continental), marked: true };

  const telling = sentences.filter(
    ({ text, words }) =>
      words.some(({ content }) => content) &&
      !PREAMBLE.test(text) &&
      !COURTESY.test(text) &&
      !decliningIn(text),
  );
  const [first] = telling;
  if (!first) return { text: plain, words: sentences.flatMap(({ words }) => words), marked: false };
  if (first.text.startsWith('•')) {
    const items = sentences.filter(({ text }) => text.startsWith('•'));
    const isList = items.every(
      ({ words }) => words.length <= SHORT && !words.some(({ key }) => key === '='),
    );
    if (isList) return { text: plain, words: items.flatMap(({ words }) => words), marked: false };
  }
  const echoes = ({ words }: Sentence): number => echoOf(words, question);
  const isDirect = contentKeys(first.words).length < SHORT && echoes(first) === 0;
  const lead = isDirect
    ? first
    : telling
        .slice(1, OPENING)
        .reduce(
          (best, next) =>
            (echoes(best) <= 0.5 && echoes(next) === 1) || setsScene(best, next, question)
              ? next
              : best,
          first,
        );
  return { ...(conclusionOf(telling, lead, question) ?? lead), marked: false };
}
