/** Reads whether an answer says yes or no. */
import type { Body, Sentence } from './body';
import { CONCLUDES, CORRECTS, echoOf } from './candidates';
import { clausesOf, isNegation } from './clauses';
import { AUXILIARIES, NO, YES } from './lexicon';
import type { Question } from './question';
import { areOpposites, contentKeys, keySet, wordsOf, type Word } from './words';

const OPENING_WORD =
  /^(?:(?:well|absolutely|definitely|certainly|of course|so|therefore|thus|actually|in short|unfortunately|sadly|sorry|generally|technically|usually|good news|I afraid)[,:]? )?["([]?(\p{L}{1,9})(?:[.,!;:。、\])"—]| ?[-—(]| (?:at all|really|quite|exactly)\b| (?:it|they|you|i|he|she|there)\b(?<!(?:not|never) \w+)|$)/iu;
const CLOSING_WORD = /(?:\b(?:is|so|but)|[,:]) (yes|no|true|false|correct|incorrect)(?:[.,:;!]|$)/i;
const CONFIRMS =
  /^(?:(?:that|you) (?:is |are )?right[,.!]|(?:absolutely|definitely|certainly|of course|indeed|sure)(?:[.!]|$))/i;
const UNDECIDED = keySet(`whether depend maybe may might perhaps unclear check determine
  doubt doubtful unlikely hardly barely rarely seldom partly`);
const SENTENCES_SEARCHED = 3;
const CONDITION =
  /\b(?:if|unless|except|(?:as|so) long as|provid(?:ed|ing) (?:that|you|it|the)|subject to|only (?:when|with|for|as|on|in|after))\b/i;
const EXCEPTION = /\b(?:(?<!sorry,? )but|however|although|(?<!even )though)\b/i;
// In the user's own case these set terms wherever they stand.
const RESTRICTION = /\b(?:only|unless|except)\b/i;
const OPENING_SENTENCES = 2;

function verdictOfWord(word = ''): boolean | undefined {
  const lower = word.toLowerCase().replace('í', 'i');
  return YES.has(lower) ? true : NO.has(lower) ? false : undefined;
}

const openingVerdict = ({ text }: Sentence): boolean | undefined =>
  verdictOfWord(OPENING_WORD.exec(text)?.[1]);

/** Returns the prompt's word of which a word is the opposite: "safe" for "unsafe". */
function positiveOf(word: Word, { given, asked }: Question): Word {
  if (given.has(word.key) || !word.content) return word;
  const [stem = ''] = keySet(/^(?:un|in|im|il|ir|non)(.{4,})/i.exec(word.text)?.[1] ?? '');
  const key = given.has(stem) ? stem : [...asked].find((one) => areOpposites(one, word.key));
  return key ? { ...word, key } : word;
}

/** Whether a sentence declines to say yes or no, as "It depends" does. */
export const isUndecided = ({ text, words }: Sentence): boolean =>
  words.some(({ key }) => UNDECIDED.has(key)) || /^yes and no\b|\?$/i.test(text);

/** "The dose is not safe" says no to "Is the dose safe?", and so does "It is unsafe". */
function impliedVerdict(sentence: Sentence, question: Question): boolean | undefined {
  const { asked, given, subject, names } = question;
  for (const clause of clausesOf(sentence, question)) {
    if (clause.stance !== 'firm' || clause.words.some(({ key }) => UNDECIDED.has(key))) continue;
    const said = clause.words.map((word) => positiveOf(word, question));
    const denies =
      clause.words.some(isNegation) !== said.some((word, index) => word !== clause.words[index]);
    const keys = contentKeys(said);
    const hasVerb = said.some(({ key }) => AUXILIARIES.has(key));
    // "The bridge" says nothing of whether it is safe.
    const repeats =
      (hasVerb || keys.length > 0) &&
      keys.every((key) => given.has(key)) &&
      (hasVerb || keys.some((key) => key !== subject && !names.has(key)));
    // "It is safe in small doses" takes up the question before it adds anything.
    const resumes =
      clause.start === 0 &&
      /^(?:it|they|you|he|she)$/.test(said[0]!.key) &&
      hasVerb &&
      asked.has(keys[0] ?? '');
    const covers = hasVerb && [...asked].every((key) => key === subject || keys.includes(key));
    if (
      repeats ||
      resumes ||
      (covers && asked.size > 2) ||
      echoOf(said, asked) >= (denies ? 0.6 : 1)
    )
      return !denies;
  }
  return undefined;
}

export function verdictOf({ sentences, marked }: Body, question: Question): boolean | undefined {
  const firstOf = (places: Sentence[], read: typeof openingVerdict): boolean | undefined =>
    places.map(read).find((verdict) => verdict !== undefined);
  if (question.wants !== 'verdict' || question.alternatives.length > 0)
    return firstOf(marked.length > 0 ? marked : sentences.slice(0, 1), openingVerdict);

  const stated = (sentence: Sentence): boolean | undefined =>
    openingVerdict(sentence) ??
    (CONFIRMS.test(sentence.text) || verdictOfWord(CLOSING_WORD.exec(sentence.text)?.[1]));
  const opening = sentences.slice(0, SENTENCES_SEARCHED);
  const closing = sentences.slice(-SENTENCES_SEARCHED).reverse();
  const conclusions = closing.filter(({ text }) => CONCLUDES.test(text) || CORRECTS.test(text));
  const isCorrected = sentences.some(({ text }) => CORRECTS.test(text));
  return (
    firstOf([...marked, ...(isCorrected ? closing : opening.slice(0, 1))], stated) ??
    firstOf([...marked, ...conclusions, ...opening, ...closing], (sentence) => {
      return stated(sentence) ?? impliedVerdict(sentence, question);
    })
  );
}

/** Returns the words of the conditions and exceptions with which an answer says yes or no. */
export function termsOf(sentences: Sentence[], question: Question, verdict: boolean): string[] {
  return sentences.flatMap(({ text }, index) => {
    // After a no to a question of fact, "but" mostly brings in what is true instead.
    const mayExcept = verdict || question.isPersonal || /[$€£¥%]/.test(text);
    const found =
      (index < OPENING_SENTENCES &&
        (CONDITION.exec(text) ?? (mayExcept && EXCEPTION.exec(text)))) ||
      (verdict && question.isPersonal && RESTRICTION.exec(text));
    const terms = found ? text.slice(found.index + found[0].length) || text : '';
    return contentKeys(wordsOf(terms, question.continental)).filter((key) => key !== 'only');
  });
}
