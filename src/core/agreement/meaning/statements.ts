/** Splits a text into the sentences that claim something, with what matching them needs. */
import { capitalised } from '../../text';
import { plainText, sentencesOf } from '../sentences/plain-text';
import { isName, keySet, wordsOf, type Word } from '../sentences/words';

export interface Statement {
  /** The sentence as it was written, less Markdown. */
  text: string;
  /** Equal for sentences that differ only in case, punctuation or spelling. */
  wording: string;
  words: Word[];
  /** The stems of its content words. */
  topics: Set<string>;
  /** Those of its topics that are proper names. */
  names: string[];
}

// Cutting a word short ties "approval" to "approves", which is all that matching needs.
const STEM_LENGTH = 5;
// Any two texts share these, whatever they are about.
const COMMONPLACE = keySet(`
  one every each all other first day time way thing get make made like up out over now still`);
const MOST_CLAUSES = 4;
const FEWEST_TOPICS_IN_CLAUSE = 3;
/** So many characters at either end of a prompt are searched for what it asks. */
const PROMPT_END = 500;
const MARKUP: [RegExp, string][] = [
  [/^[ \t]{0,8}(?:[-*+•>]|\d{1,2}[.)])[ \t]+/gm, ''],
  [/```[\w+-]{0,20}|\*\*|__|`/g, ''],
  [/\[([^[\]\n]{1,200})\]\(http[^)\s]{1,500}\)/g, '$1'],
  [/[‘’]/g, "'"],
];
// A greeting may open a sentence that goes on to answer, so only its own clause is dropped.
const SALUTE = String.raw`(?:hi|hello|hey|dear|good (?:morning|afternoon|evening))(?: \w{1,20}){0,2}`;
const PLEASANTRY = String.raw`sure(?: thing)?|of course|certainly|absolutely|no problem|okay|ok|thanks|thank you|welcome(?: aboard| back)?|enjoy|good luck|(?:best|kind) regards|(?:that's |that is |what )?(?:an? )?(?:great|good|excellent|interesting) question`;
const SYMPATHY = String.raw`(?:(?:thanks|thank you) for|(?:ouch, |oh no, )?(?:I'm |I am )?(?:so |really |very )?sorry (?:to hear|about|for)|I apologi[sz]e|(?:I'm |I'd be |I am )?(?:happy|glad) to (?:help|explain|assist))(?:(?! but | and )[^,.!:;—\d]){0,60}`;
const GREETING = new RegExp(`^(?:${SALUTE}|${PLEASANTRY}|${SYMPATHY})(?:[,.!:;—]+ ?|$)`, 'i');
const CLOSING =
  /^(?:(?:please |just )?(?:let (?:me|us) know|feel free|(?:don't|do not) hesitate)|(?:I )?hope (?:this|that|it|you)|have an? (?:great|nice|good|wonderful|lovely)|if you (?:have|need) (?:any|more|further|other|additional)(?:thing else| \w+)? ?(?:questions?|help|assistance|,))\b/i;
const INTRODUCTION = /^(?:here|below)(?:'s| is| are)\b.{0,200}:$/i;
const HEADING = /^(?:#{1,6} (.{1,100})|\*\*([^*.!]{1,60})\*\*:?|((?:\S{1,20} ){0,2}\S{1,20}):)$/;
const SHORT_SUM = /([$€£]\d[\d.]{0,9}) ?(mn?|bn?)\b/gi;
const QUESTION = /\?["')]?$/;

const topicOf = ({ key, quantity }: Word): string => (quantity ? key : key.slice(0, STEM_LENGTH));

function statementOf(text: string): Statement {
  const inFull = text.replace(SHORT_SUM, (_, sum: string, scale: string) =>
    /^m/i.test(scale) ? `${sum} million` : `${sum} billion`,
  );
  const words = wordsOf(plainText(inFull), false);
  const topics = new Set(
    words.filter(({ content, key }) => content && !COMMONPLACE.has(key)).map(topicOf),
  );
  const names = words.slice(1).filter(isName).map(topicOf);
  const wording = words
    .filter(({ key, content }) => content || /\p{L}/u.test(key))
    .map(({ key, text, quantity }) => (quantity ? text.toLowerCase() : key));
  return { text, words, wording: wording.join(' '), topics, names };
}

function withoutGreeting(sentence: string): string {
  const rest = sentence.replace(GREETING, '').replace(GREETING, '');
  return rest === sentence ? rest : capitalised(rest);
}

const withoutMarkup = (line: string): string =>
  MARKUP.reduce((plain, [pattern, replacement]) => plain.replace(pattern, replacement), line);

/** Splits a text at its headings. */
function sectionsOf(text: string): { heading?: string; sentences: string[] }[] {
  const sections: ReturnType<typeof sectionsOf> = [{ sentences: [] }];
  for (const line of text.split('\n').map((one) => one.trim())) {
    const heading = HEADING.exec(line)?.slice(1).find(Boolean);
    if (heading)
      sections.push({ heading: withoutMarkup(heading).replace(/:$/, ''), sentences: [] });
    else sections.at(-1)!.sentences.push(...sentencesOf(withoutMarkup(line)));
  }
  return sections;
}

/**
 * Returns a text's distinct claims. Greetings, headings, questions and closing offers are left
 * out, unless the text is nothing else.
 */
export function statementsIn(text: string): Statement[] {
  const sections = sectionsOf(text);
  const claiming = sections.flatMap(({ heading, sentences }) =>
    sentences
      .map(withoutGreeting)
      .filter((one) => one && ![CLOSING, INTRODUCTION, QUESTION].some((kind) => kind.test(one)))
      // Where there are several headings, "It is reliable" is said of the one above it.
      .map((one) => (heading && sections.length > 2 ? `${heading}: ${one}` : one)),
  );
  for (const candidates of [claiming, sentencesOf(withoutMarkup(text))]) {
    const statements = candidates.map(statementOf).filter(({ wording }) => wording);
    if (statements.length > 0)
      return [...new Map(statements.map((one) => [one.wording, one])).values()];
  }
  return [];
}

/** Returns the clauses of a sentence that could stand alone, if it has more than one. */
export function clausesOf({ text }: Statement): Statement[] {
  const parts = text.split(/[,;:—] (?:and |but |so |which )?| (?:because|so|while|whereas) /);
  if (parts.length === 1) return [];
  return parts
    .slice(0, MOST_CLAUSES)
    .map((part) => statementOf(capitalised(part).replace(/\.?$/, '.')))
    .filter(({ topics }) => topics.size >= FEWEST_TOPICS_IN_CLAUSE);
}

/** Returns the topics of a prompt's last question, or else of its opening instruction. */
export function topicsAsked(prompt: string): Set<string> {
  const question = sentencesOf(prompt.slice(-PROMPT_END)).findLast((one) => QUESTION.test(one));
  return statementOf(question ?? prompt.slice(0, PROMPT_END).split(/[:\n]|\. /)[0]!).topics;
}

/** Tells whether a sentence has a content word beyond `topics`. */
export function saysMoreThan({ words }: Statement, topics: ReadonlySet<string>): boolean {
  return words.some((word) => word.content && !topics.has(topicOf(word)));
}

/** Returns the cosine of two sentences' topics, from 0 (none shared) to 1 (all shared). */
export function nearness(a: Statement, b: Statement): number {
  let shared = 0;
  for (const topic of a.topics) if (b.topics.has(topic)) shared++;
  return shared / Math.sqrt(a.topics.size * b.topics.size || 1);
}
