/** Compares the number, date, name or phrase that each of two answers comes down to. */
import type { Relation } from '../method';
import { CLOSE, echoOf, isNumber, isStated, type RankedMention } from './candidates';
import { isRoundedForm, sameMention } from './matching';
import { FEW_WORDS, LEAST_POINTS, type ParsedAnswer } from './reading';

const ADDRESS = /(?<![\w.-])[\w.-]{1,64}(?:@|:\/\/)[\w./-]{0,200}\w/g;

type Picked = ParsedAnswer & { pick: RankedMention };

// These begin a longer name of a unit, and so do not yet tell which it is.
const OPENS_UNIT = /^(?:degrees?|square|cubic|fluid|[A-Z])$/;

const hasPick = (answer: ParsedAnswer): answer is Picked => answer.pick !== undefined;

/** Returns the candidates of an answer that are the same thing as `wanted`, and are not denied. */
export const mentionsOf = (
  wanted: RankedMention,
  { candidates, question }: ParsedAnswer,
): RankedMention[] =>
  candidates.filter((one) => isStated(one) && sameMention(one, wanted, question));

/** Returns the candidates that came close to an answer's pick, and are other things. */
const rivalsOf = ({ pick, candidates, question }: Picked): RankedMention[] =>
  candidates.filter((one) => pick.points - one.points < CLOSE && !sameMention(one, pick, question));

/** Whether a pick is surely a thing, and not just some words of a sentence. */
function isDefinite({ pick, isBare, question }: Picked): boolean {
  const { sort, sentence, clause, items, points } = pick;
  if (sort !== 'phrase' || pick.isStressed) return true;
  // A sentence that minds its capitals would have given a proper name one.
  const mindsCapitals = sentence.words.length > FEW_WORDS && /^\p{Lu}/u.test(sentence.text);
  if (question.wantsProperName && mindsCapitals) return false;
  // "It has shipped" tells what happened, and names no thing.
  if (!isBare && /^\w{4,}ed$/.test(items.flat().at(-1)!.text)) return false;
  const endsClause = clause.words.findLast(({ content }) => content) === items.flat().at(-1);
  const hasSign = points >= LEAST_POINTS || clause.words.some(({ key }) => question.names.has(key));
  return isBare || (endsClause && hasSign);
}

/** Whether an answer without a clear pick gives the other's pick in its best sentence. */
function givesPick(vague: ParsedAnswer, sure: ParsedAnswer): boolean {
  if (!hasPick(sure) || sure.pick.isEcho || !isStated(sure.pick) || !isDefinite(sure)) return false;
  const [best] = vague.candidates;
  const found = mentionsOf(sure.pick, vague).find(({ stance }) => stance === 'firm');
  if (!found || found.sentence !== best!.sentence || vague.isBare) return false;
  const isOutranked =
    hasPick(vague) && isDefinite(vague) && best!.points - found.points > 2 * CLOSE;
  if (isOutranked || (vague.pick && vague.pick.sort !== 'phrase')) return false;
  return sure.wants === 'name' || sure.wants === 'fact';
}

/** Returns the word after a number without a known unit, which may be a unit too. */
function wordAfter({ sentence, end, items }: RankedMention): string | undefined {
  const next = sentence.words[end];
  const isLabel = !items[0]!.at(-1)!.quantity?.unit && next?.content;
  return isLabel && !OPENS_UNIT.test(next.text) ? next.key : undefined;
}

/** Only their meaning tells "2 pints" and "2 quarts" from "2 guests" and "2 people". */
function mayCountOtherThings({ pick: a, question }: Picked, { pick: b }: Picked): boolean {
  const [kind, otherKind] = [a, b].map(({ items }) => items[0]!.at(-1)!.quantity?.kind);
  if (kind && otherKind && kind !== otherKind) return true;
  const [one, other] = [a, b].map(wordAfter);
  if (a.sort !== 'amount' || b.sort !== 'amount' || one === other) return false;
  if (!one || !other) return [a, b].some(({ items }) => items[0]!.at(-1)!.quantity?.unit);
  // A word of the question says what is counted, whatever else the other answer calls it.
  return !question.given.has(one) && !question.given.has(other);
}

function relateSamePicks(a: Picked, b: Picked): Relation | undefined {
  const [region, otherRegion] = [a, b].map(({ pick }) => pick.region?.at(-1)?.key);
  if (region && otherRegion && region !== otherRegion)
    return a.isBare && b.isBare ? 'differs' : undefined;
  if (mayCountOtherThings(a, b)) return undefined;
  // Both picks may be the same wrong guess, with the real answers just behind them.
  const isDoubtful = (own: Picked, other: Picked): boolean =>
    (own.sentences.length > 1 && !isDefinite(own)) ||
    rivalsOf(own).some((rival) => mentionsOf(rival, other).length === 0);
  return isDoubtful(a, b) && isDoubtful(b, a) ? undefined : 'same';
}

/** Whether a candidate may be the answer instead of the pick. In one sentence, the order says less. */
function isRunnerUp(one: RankedMention | undefined, pick: RankedMention): boolean {
  if (!one) return false;
  const isBeside = one.sentence === pick.sentence && one.stance === 'firm' && !one.isEcho;
  return pick.points - one.points < (isBeside ? 2 * CLOSE : CLOSE);
}

/** Whether an answer gives a figure beside its pick, and neither as a step nor as one to correct. */
function affirmsFigure(
  { pick, mark, showsWorking, question }: Picked,
  figure?: RankedMention,
): boolean {
  if (!figure || !isNumber(figure) || figure.isEcho) return false;
  const [echo, echoOfPick] = [figure, pick].map(({ sentence }) =>
    echoOf(sentence.words, question.topic),
  );
  // A sentence that has less of the question may speak of something else: "On Saturdays it is 5".
  const isPlain =
    figure.stance === 'firm' &&
    (figure.sentence === pick.sentence ||
      (!!figure.items[0]!.at(-1)!.quantity?.unit && echo! >= echoOfPick!));
  return isPlain && !mark && !showsWorking && !question.mayCalculate;
}

function relateOtherPicks(a: Picked, b: Picked): Relation | undefined {
  const [one, other] = [a.pick, b.pick];
  const [[inA], [inB]] = [mentionsOf(other, a), mentionsOf(one, b)];
  // Bold type leaves no doubt which figure an answer means, and so settles the other's close call.
  const areFigures = isNumber(one) && isNumber(other);
  if (
    areFigures &&
    one.isStressed &&
    other.isStressed &&
    !inA?.isStressed &&
    !inB?.isStressed &&
    inA &&
    inB
  )
    return 'conflicts';
  const isBorneOut = (
    sure: RankedMention,
    found: RankedMention | undefined,
    pick: RankedMention,
  ): boolean => areFigures && sure.isStressed && !pick.isStressed && isRunnerUp(found, pick);
  if ((!inA && isBorneOut(one, inB, other)) || (!inB && isBorneOut(other, inA, one))) return 'same';
  if (isRunnerUp(inA, one) || isRunnerUp(inB, other)) return undefined;
  if (affirmsFigure(a, inA) || affirmsFigure(b, inB)) return undefined;
  // Under a question of no known sort, each may only lead with another of the same facts.
  if (a.wants === 'fact' && !a.question.measure && inA && inB) return undefined;
  if (!isDefinite(a) || !isDefinite(b)) return undefined;
  const areAlike =
    isNumber(one) === isNumber(other) && (one.sort === 'phrase') === (other.sort === 'phrase');
  if (!areAlike && (inA || inB) && !(a.isBare && b.isBare)) return undefined;
  const areSuggestions =
    a.wants === 'open' || (a.question.asksAdvice && !isNumber(one) && !isNumber(other));
  // Two pieces of advice that give one address may name the same contact in other words.
  if (
    areSuggestions &&
    a.text.match(ADDRESS)?.some((address) => b.text.match(ADDRESS)?.includes(address))
  )
    return undefined;
  return areSuggestions || one.isEcho || other.isEcho ? 'differs' : 'conflicts';
}

export function relatePicks(a: ParsedAnswer, b: ParsedAnswer): Relation | undefined {
  if (givesPick(a, b) || givesPick(b, a)) return 'same';
  if (!hasPick(a) || !hasPick(b)) return undefined;
  const [one, other] = [a.pick, b.pick];
  const areSame = [sameMention, isRoundedForm].some(
    (matches) => matches(one, other, a.question) || matches(other, one, a.question),
  );
  const [isDenied, isOtherDenied] = [one, other].map((pick) => !isStated(pick));
  if (!isDenied && !isOtherDenied) return areSame ? relateSamePicks(a, b) : relateOtherPicks(a, b);
  // "Not Lyon" conflicts with "Lyon", and only differs from "Paris".
  if (!a.isBare || !b.isBare) return undefined;
  return !areSame ? 'differs' : isDenied === isOtherDenied ? 'same' : 'conflicts';
}
