/**
 * A classifier is given its labels in its instructions, and a model that is lost repeats them all.
 * Such an answer mentions the expected label without choosing it.
 */
import { ARTICLES, CONJUNCTIONS, COPULAS, DISJUNCTIONS } from '../sentences/lexicon';
import { plainText } from '../sentences/plain-text';
import { textOf, type Word } from '../sentences/words';
import { mentionsOf, type Occurrence } from './mentions';
import type { Said } from './said';
import { askingOf, type SoughtThing } from './targets';
import type { Term } from './terms';

/** What the instructions list beside the expected text. */
export interface Labels {
  /** The keys of the other items' words. */
  others: Set<string>;
  /** The expected label as it is spelt, in lower case. */
  spelling: string;
  /** Whether the model is plainly told to pick one. If not, the list may be one of facts. */
  isChoice: boolean;
}

const OPENING = String.raw`(?:^|, )(?:(?:please|always|only|just|then|you(?: must| should| will)?|your \w+ is to|read [^,.]{1,40} and) )*`;
const ORDERS = new RegExp(
  String.raw`${OPENING}(?:classify|categori[sz]e|(?:name|label|tag|route|assign|sort|triage|choose|pick|select|decide|determine|identify|rate|(?:answer|reply|respond)(?! (?:the|this|each|every|it|them|an?|if)\b)|output|return|say)(?::| (?:the|this|each|every|it|them|an?|one|only|just|exactly|with|using|whether|if|which|from|between|either)\b| \S+(?:,| or\b))|(?:is|which)\b.{0,300}\?$)|(?:^|\b(?:be|exactly) )one of\b`,
  'i',
);
const CLASSIFIES =
  /\b(?:classif\w+|categori[sz]\w+|triage|labels?|rout(?:e|er|ing)|(?:one|single) word|exactly one|nothing else|(?:answer|reply|respond|output|return)(?: with)? (?:only|just)|(?:name|team|category) only)\b/i;
const TAKES_SEVERAL =
  /\b(?:that appl(?:y|ies)|one or more|multi-?label|comma-separated|(?:all|every|any) (?:relevant|applicable|matching))\b/i;
const INTRODUCES = /^(?:\(|of|into|between|from|as)$/;
const TELLS = /\b(?:we|our|that|about)\b/i;
const BARE_LINES = /(?<=:)(?:\n\w[\w -]{0,30}(?=\n|$)){2,}/g;
const BULLETS = /\n+((?:• .*(?:\n+|$)){2,})/g;
const DESCRIPTION = /(?::| [-=(]|—).*|[.,;]$/;
const LONGEST_LABEL = 4;
const MOST_LABELS = 200;
// Only so many mentions are followed up, since each may lead through a whole list.
const MOST_MENTIONS = 40;

const joins = ({ key }: Word): boolean => /^[,;/|]$/.test(key) || CONJUNCTIONS.has(key);

/** One pair of brackets may hold the list itself, but several describe its items. */
const withoutGlosses = (line: string): string =>
  line.split('(').length > 2 ? line.replace(/\([^()]{1,200}\)/g, '') : line;

/** Labels on lines of their own need nothing to join them. */
const isOwnLine = ({ sentence: { words, text } }: Term): boolean =>
  words.length <= LONGEST_LABEL && !/[.!?]$/.test(text) && words.every(({ content }) => content);

/** Rewrites "Teams:" and the bullets under it as one sentence, without their descriptions. */
function withListsInline(instructions: string): string {
  const inline = (_: string, bullets: string): string => {
    const lines = bullets.trim().split(/\n+/);
    return `: ${lines.map((line) => line.slice(2).replace(DESCRIPTION, '')).join(', ')}\n`;
  };
  return `\n${plainText(instructions)}`
    .replace(/.+/g, withoutGlosses)
    .replace(BARE_LINES, (lines) => lines.replaceAll('\n', '\n• '))
    .replace(BULLETS, inline)
    .replace(/[.:]: /g, ': ');
}

/** Returns the items of the list in which a mention stands, from the nearest outwards on each side. */
function itemsBeside(terms: Term[], { start, end }: Occurrence): Term[][] {
  const items: Term[][] = [];
  for (const step of [-1, 1]) {
    let at = (step < 0 ? start : end) + step;
    while (terms[at] && items.length < MOST_LABELS) {
      const last = terms[at - step]!;
      let isJoined = false;
      for (; terms[at] && (joins(terms[at]!) || ARTICLES.has(terms[at]!.key)); at += step)
        isJoined ||= joins(terms[at]!);
      const first = terms[at];
      if (!first?.content) break;
      if (first.sentence === last.sentence ? !isJoined : ![first, last].every(isOwnLine)) break;
      const item = [first];
      const goesOn = (term?: Term): boolean =>
        !!term?.content && !joins(term) && term.sentence === first.sentence;
      for (at += step; goesOn(terms[at]); at += step) item.push(terms[at]!);
      // The words that lead into a list or go on after it are no part of its outer items.
      items.push(terms[at] && joins(terms[at]!) ? item : item.slice(0, end - start + 1));
    }
  }
  return items;
}

/** Returns a function that finds a target's fellow labels. A plain list of facts gives none. */
export function labelsIn(instructions: string): (target: SoughtThing) => Labels | undefined {
  if (!instructions.trim() || TAKES_SEVERAL.test(instructions)) return () => undefined;
  const asking = askingOf(withListsInline(instructions));
  const classifies = CLASSIFIES.test(instructions);
  return (target) => {
    const own = new Set(target.parts.map(({ key }) => key));
    const spelling = textOf(target.parts).toLowerCase();
    const mentions = mentionsOf(target, asking.terms, asking).slice(0, MOST_MENTIONS);
    const lists = mentions.flatMap((mention): Labels[] => {
      const keys = itemsBeside(asking.terms, mention).flatMap((item) => item.map(({ key }) => key));
      const others = new Set(keys.filter((key) => !own.has(key)));
      const { sentence, at } = asking.terms[mention.start]!;
      const lead = sentence.words.slice(0, at);
      const opener = lead.findLast(
        (word) => !word.content && !joins(word) && !ARTICLES.has(word.key),
      );
      const hasColon = lead.some(({ key }) => key === ':');
      const hasOr = sentence.words.some(({ key }) => DISJUNCTIONS.has(key) || /^[/|]$/.test(key));
      const orders = ORDERS.test(sentence.text);
      const isChoice = orders
        ? opener?.key === ':' ||
          (!TELLS.test(textOf(lead)) && (hasOr || INTRODUCES.test(opener?.key ?? '')))
        : classifies && opener?.key === ':';
      const mayBeChoice = orders || hasOr || classifies || hasColon;
      return others.size > 0 && mayBeChoice ? [{ others, spelling, isChoice }] : [];
    });
    return lists.find(({ isChoice }) => isChoice) ?? lists[0];
  };
}

/**
 * Says why an answer that mentions the expected label may not have chosen it. The result is
 * undefined where the label stands as its answer.
 */
export function doubtIn(
  said: Said,
  mentions: Occurrence[],
  { others, spelling, isChoice }: Labels,
  acceptable: Set<Term>,
): 'lists' | 'in passing' | { rival: string } | undefined {
  const { terms, parsed } = said;
  const isOther = (term: Term): boolean => others.has(term.key) && !acceptable.has(term);
  const listed = new Set<Term>();
  const alone = mentions.slice(-MOST_MENTIONS).filter((mention) => {
    if (said.stanceOf(terms[mention.start]!) === 'denied') return false;
    const items = itemsBeside(terms, mention);
    const fellows = items.filter((item) => item.some(isOther));
    // In "Bugs, sales is for quotes" the comma ends a clause.
    const last = fellows[0]?.at(-1);
    const goesOn = last && last.at > terms[mention.end]!.at && last.sentence.words[last.at + 1];
    if (fellows.length === 1 && goesOn && terms[mention.end + 1]?.key === ',') return true;
    // In "Of bugs and sales, bugs is the team" the list has had the label already.
    const own = terms[mention.end]!;
    const next = own.sentence.words[own.at + 1];
    const isAgain = items.flat().some((term) => acceptable.has(term) && term.at < own.at);
    if (isAgain && next && /^\w/.test(next.key) && !joins(next)) return true;
    for (const term of fellows.flat()) listed.add(term);
    return fellows.length === 0;
  });
  if (alone.length === 0) return 'lists';
  if (!isChoice) return undefined;
  // The "a bug" of a later sentence is more likely an ordinary word than the label "bugs".
  const isOrdinary = ({ start, end }: Occurrence): boolean =>
    parsed.sentences.indexOf(terms[start]!.sentence) > 0 &&
    start === end &&
    terms[start]!.text.toLowerCase() !== spelling &&
    ARTICLES.has(terms[start - 1]!.key);
  if (alone.every(isOrdinary)) return 'in passing';
  const rival = terms.find(
    (term) => isOther(term) && !listed.has(term) && said.stanceOf(term) === 'firm',
  );
  const isPick = (term: Term): boolean => !!parsed.pick && said.candidateOf(term) === parsed.pick;
  // After repeating the list, an answer picks a label by ending a clause with it, or as its subject.
  const isPicked = ({ start, end }: Occurrence): boolean => {
    const term = terms[end]!;
    const next = term.sentence.words[term.at + 1]?.key ?? '';
    const isSubject = COPULAS.has(next) && !/^\w/.test(terms[start - 1]?.key ?? '');
    return isPick(term) || term.sentence === parsed.mark || isSubject || !/^[:\w]/.test(next);
  };
  if (!rival) return listed.size > 0 && !alone.some(isPicked) ? 'in passing' : undefined;
  const standsOut = alone.some(({ start, end }) => {
    const term = terms[start]!;
    const { words, text } = term.sentence;
    const leads = start < terms.indexOf(rival) && !text.startsWith('•');
    return (
      term.sentence === parsed.mark || (leads && (isPick(term) || words.length === end - start + 1))
    );
  });
  return standsOut ? undefined : { rival: rival.text };
}
