/** Finds the places where a passage names a target, whatever it says of it. */
import { QUALIFIERS } from '../sentences/lexicon';
import { areOpposites } from '../sentences/words';
import { isSameFigure } from './amounts';
import { isSameNamePart, isSameWord } from './spelling';
import { TITLES, type Asking, type SoughtThing } from './targets';
import { hasDigit, type Term } from './terms';

export interface Occurrence {
  /** The indexes of its first and last term. */
  start: number;
  end: number;
}

const WIDEST_GAP = { name: 3, phrase: 7 };
/** A target of this many words is a description, whose words may lie anywhere in a sentence. */
const DESCRIPTION = 4;

const isSameTerm = (wanted: Term, said: Term, { isRough }: SoughtThing): boolean =>
  (wanted.date ?? wanted.quantity ?? said.date)
    ? isSameFigure(wanted, said, isRough)
    : said.content === wanted.content && isSameWord(wanted, said);

const joined = (terms: (Term | undefined)[]): string =>
  terms.map((term) => term?.text.toLowerCase().replace(/s$/, '') ?? '\0').join('');

function literalMentions({ parts }: SoughtThing, terms: Term[]): Occurrence[] {
  const isSmallWords = !parts.some(({ content }) => content);
  const isOperator = (term?: Term): boolean => /^[-+*/^]$/.test(term?.key ?? '');
  return terms.flatMap((first, start) => {
    const end = start + parts.length - 1;
    if (
      !parts.every(
        ({ key, text }, at) => terms[start + at]?.key === key || terms[start + at]?.text === text,
      )
    )
      return [];
    // "It" and "The Who" are answers only where they are capitalised as no other word would be.
    const opens = terms[end - 1]?.sentence !== first.sentence;
    const standsOut = opens ? !terms[end + 1]?.content : /^\p{Lu}/u.test(terms[end]!.text);
    if (isSmallWords && !standsOut && terms.length > parts.length) return [];
    return isOperator(terms[start - 1]) || isOperator(terms[end + 1]) ? [] : [{ start, end }];
  });
}

/** "NATO" stands for "North Atlantic Treaty Organization", whichever of them was expected. */
function mentionsByInitials({ parts }: SoughtThing, terms: Term[]): Occurrence[] {
  const initials = (some: Term[]): string =>
    some.map(({ text }) => text[0]!.toUpperCase()).join('');
  if (parts.length > 2) {
    const short = initials(parts);
    return terms.flatMap(({ text }, at) => (text === short ? [{ start: at, end: at }] : []));
  }
  const short = parts[0]!.text;
  if (parts.length > 1 || !/^[A-Z]{2,6}$/.test(short)) return [];
  return terms.flatMap((first, start) => {
    if (first.text[0]!.toUpperCase() !== short[0] || !first.content) return [];
    const span = terms.slice(start, start + short.length * 2);
    const words = span.filter(({ content }) => content).slice(0, short.length);
    const isName = words.every((word) => word.isName && word.sentence === first.sentence);
    return isName && initials(words) === short
      ? [{ start, end: start + span.indexOf(words.at(-1)!) }]
      : [];
  });
}

/** A part of the target that stands at an index of the passage. */
interface Hit {
  at: number;
  part: number;
}

function hitsOf(target: SoughtThing, terms: Term[], { given }: Asking): Hit[] {
  const { parts } = target;
  const single = parts.map((part) => joined([part]));
  const paired = parts.map((part, index) => joined([part, parts[index + 1]]));
  // To repeat the prompt's "cactus" is not to give "cacti".
  const isHit = (part: Term, term: Term): boolean =>
    parts.length === 1 && given.has(term.key) && !term.date && !term.quantity
      ? term.key === part.key
      : isSameTerm(part, term, target);
  const known = new Map<string, number[]>();
  return terms.flatMap((term, at) => {
    const id = `${term.key} ${term.text}`;
    // "Gall bladder" and "gallbladder" are one word.
    const pair = term.content ? paired.indexOf(joined([term])) : -1;
    const found =
      known.get(id) ??
      (pair >= 0
        ? [pair, pair + 1]
        : parts.flatMap((part, index) => (isHit(part, term) ? index : [])));
    known.set(id, found);
    const split =
      hasDigit(term) && term.quantity ? -1 : single.indexOf(joined([term, terms[at + 1]]));
    if (found.length === 0 && split >= 0) return [at, at + 1].map((at) => ({ at, part: split }));
    return found.map((part) => ({ at, part }));
  });
}

function clustersOf(hits: Hit[], { core }: SoughtThing, terms: Term[]): Hit[][] {
  const clusters: Hit[][] = [];
  hits.forEach((hit, index) => {
    const last = hits[index - 1];
    const [from, to] = [terms[last?.at ?? 0]!, terms[hit.at]!];
    const widest = from.isName && to.isName ? WIDEST_GAP.name : WIDEST_GAP.phrase;
    const isNear = (): boolean =>
      hit.at - last!.at <= (terms[last!.at + 1]?.key === ',' ? 2 : widest) &&
      (hit.at - last!.at <= 1 ||
        !clusters
          .at(-1)!
          .slice(-core.length)
          .some(({ part }) => part === hit.part));
    if (last && from.sentence === to.sentence && (core.length >= DESCRIPTION || isNear()))
      clusters.at(-1)!.push(hit);
    else clusters.push([hit]);
  });
  return clusters;
}

/** Some of a target's words name it, unless other words stand in the place of the rest. */
function mentionIn(
  hits: Hit[],
  target: SoughtThing,
  terms: Term[],
  asking: Asking,
): Occurrence | undefined {
  const { parts, core } = target;
  const found = new Set(hits.map(({ part }) => parts[part]!));
  const [first, last] = [hits[0]!, hits.at(-1)!];
  let [start, end] = [first.at, last.at];
  const isNamed = hits.every(({ at }) => terms[at]!.isName || hasDigit(terms[at]!));
  const beside = (at: number): Term | undefined =>
    terms[at]?.sentence === terms[start]!.sentence && terms[at].content ? terms[at] : undefined;

  let isReplaced = false;
  for (const [hit, step] of [
    [first, -1],
    [last, 1],
  ] as const) {
    const said = beside(hit.at + step);
    if (!said || (isNamed && !said.isName && step > 0)) continue;
    const side = step < 0 ? parts.slice(0, hit.part) : parts.slice(hit.part + 1);
    const lacking = side.filter((part) => !found.has(part));
    const variant = isNamed ? lacking.find((part) => isSameNamePart(part, said)) : undefined;
    if (variant) {
      found.add(variant);
      [start, end] = step < 0 ? [start - 1, end] : [start, end + 1];
    } else if (step < 0 && QUALIFIERS.has(said.key) && !asking.given.has(said.key)) {
      if (said.key === 'non' || (said.isName && isNamed && hit.part === 0)) return undefined;
    } else if (isNamed)
      isReplaced ||=
        said.isName && !TITLES.has(said.key) && (lacking.length > 0 || !asking.given.has(said.key));
    else isReplaced ||= lacking.some((part) => core.includes(part)) && !asking.given.has(said.key);
  }

  const missing = core.filter((part) => !found.has(part));
  const near = terms.slice(Math.max(0, start - WIDEST_GAP.name), end + WIDEST_GAP.name);
  const isEssential = (part: Term): boolean =>
    hasDigit(part) ||
    part.key === 'not' ||
    (core.length < DESCRIPTION &&
      (QUALIFIERS.has(part.key) || (part.text.length === 1 && part === parts.at(-1)))) ||
    near.some((term) => areOpposites(part.key, term.key));
  if (missing.length === 0) return { start, end };
  if (missing.some(isEssential)) return undefined;

  const share = 1 - missing.length / core.length;
  const hasHead = found.has(core.at(-1)!);
  const isPerson = /\bwho/i.test(asking.prompt);
  const isEnough =
    core.length >= DESCRIPTION && !isNamed
      ? share >= 0.5
      : isReplaced
        ? isNamed && hasHead && share > 0.5
        : share > 0.5 ||
          (hasHead
            ? isNamed || (share > 0.3 && missing.filter(({ isName }) => isName).length < 2)
            : isNamed && share === 0.5 && !isPerson);
  return isEnough ? { start, end } : undefined;
}

const COUNTRIES = new Intl.DisplayNames('en', { type: 'region', fallback: 'none' });
const ALPHABET = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];
let countries: Set<string | undefined> | undefined;

function isCountry(name: string): boolean {
  countries ??= new Set(ALPHABET.flatMap((a) => ALPHABET.map((b) => COUNTRIES.of(a + b))));
  return countries.has(name) || /^(?:USA?|UK|United|England|Scotland|Wales)$/.test(name);
}

/** "Portland, Oregon" is not "Portland, Maine", but "Munich, Germany" may be "Munich, Bavaria". */
function liesElsewhere({ end }: Occurrence, { region }: SoughtThing, terms: Term[]): boolean {
  const [comma, said] = [terms[end + 1], terms[end + 2]];
  if (!region || comma?.key !== ',' || !said?.isName) return false;
  const wanted = region.flatMap(({ parts }) => parts);
  const following = terms.slice(end + 2, end + 8);
  if (wanted.some((part) => following.some((term) => isSameWord(part, term)))) return false;
  const isAbbreviated = [said, wanted[0]!].some(({ text }) => text.length <= 2);
  return !isAbbreviated && isCountry(said.text) === isCountry(wanted[0]!.text);
}

/** As versions, 2.1 and 2.10 differ. */
const isSameVersion = (a: Term, b: Term): boolean =>
  /\.\d*[1-9]0$/.test(a.text) === /\.\d*[1-9]0$/.test(b.text);

function figureMentions(
  figure: Term,
  { isRough }: SoughtThing,
  terms: Term[],
  asking: Asking,
): Occurrence[] {
  const isVersion = asking.question.asked.has('version');
  const dimensionOf = ({ quantity }: Term): string | undefined => quantity?.unit?.dimension;
  const wanted = dimensionOf(figure);
  // Beside "8 g", the 4 of "4 doses" is not the 4 g that was expected.
  const needsUnit = !!wanted && terms.some((term) => dimensionOf(term) === wanted);
  return terms.flatMap((term, at) => {
    const next = term.sentence.words[term.at + 1];
    const countsOther = needsUnit && !dimensionOf(term) && next?.content && !next.quantity;
    const isSame =
      isSameFigure(figure, term, isRough) && (!isVersion || isSameVersion(figure, term));
    return isSame && !countsOther ? [{ start: at, end: at }] : [];
  });
}

export function mentionsOf(target: SoughtThing, terms: Term[], asking: Asking): Occurrence[] {
  if (target.isLiteral) return literalMentions(target, terms);
  if (target.figure) return figureMentions(target.figure, target, terms, asking);
  return clustersOf(hitsOf(target, terms, asking), target, terms)
    .flatMap((hits) => mentionIn(hits, target, terms, asking) ?? [])
    .concat(mentionsByInitials(target, terms))
    .filter((mention) => !liesElsewhere(mention, target, terms));
}
