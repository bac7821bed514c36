/** Compares the number, date, name or phrase that each of two answers comes down to. */
import type { Relation } from '../method';
import { isNumber, type Candidate } from './candidates';
import { isRoundedForm, sameMention } from './matching';
import { FEW_WORDS, LEAST_POINTS, type ParsedAnswer } from './reading';

type Picked = ParsedAnswer & { pick: Candidate };

/** A candidate within so many points of the first may be the answer too. */
const CLOSE = 1.25;

const hasPick = (answer: ParsedAnswer): answer is Picked => answer.pick !== undefined;

/** Returns the candidates of an answer that are the same thing as `wanted`, and are not denied. */
export const mentionsOf = (
  wanted: Candidate,
  { candidates, question }: ParsedAnswer,
): Candidate[] =>
  candidates.filter((one) => !one.clause.denies && sameMention(one, wanted, question));

/** Returns the candidates that came close to an answer's pick, and are other things. */
const rivalsOf = ({ pick, candidates, question }: Picked): Candidate[] =>
  candidates.filter((one) => pick.points - one.points < CLOSE && !sameMention(one, pick, question));

/** Whether a pick is surely a thing, and not just some words of a sentence. */
function isDefinite({ pick, isBare, question }: Picked): boolean {
  const { sort, sentence, clause, items, points } = pick;
  if (sort !== 'phrase' || pick.isStressed) return true;
  // A sentence that minds its capitals would have given a proper name one.
  const mindsCapitals = sentence.words.length > FEW_WORDS && /^\p{Lu}/u.test(sentence.text);
  if (question.wantsProperName && mindsCapitals) return false;
  const endsClause = clause.words.findLast(({ content }) => content) === items.flat().at(-1);
  const hasSign = points >= LEAST_POINTS || clause.words.some(({ key }) => question.names.has(key));
  return isBare || (endsClause && hasSign);
}

/** A bracket after the answer gives it in other terms: "100 °C (212 °F)". */
const isGloss = (gloss: Candidate | undefined, { sentence, end }: Candidate): boolean =>
  gloss?.sentence === sentence &&
  sentence.words[end]?.key === '(' &&
  gloss.start <= end + 2 &&
  gloss.start > end;

/** Whether an answer without a clear pick gives the other's pick in its best sentence. */
function givesPick(vague: ParsedAnswer, sure: ParsedAnswer): boolean {
  if (!hasPick(sure) || sure.pick.isEcho || sure.pick.clause.denies || !isDefinite(sure))
    return false;
  const [best] = vague.candidates;
  const found = mentionsOf(sure.pick, vague).find(({ clause }) => !clause.isAside);
  if (!found || found.sentence !== best!.sentence || vague.isBare) return false;
  const isOutranked =
    hasPick(vague) && isDefinite(vague) && best!.points - found.points > 2 * CLOSE;
  if (isOutranked || (vague.pick && vague.pick.sort !== 'phrase')) return false;
  return (
    sure.wants === 'name' ||
    (sure.wants === 'fact' && (sure.isBare || found.isStressed || found === best))
  );
}

function relateSamePicks(a: Picked, b: Picked): Relation | undefined {
  const [region, otherRegion] = [a, b].map(({ pick }) => pick.region?.at(-1)?.key);
  if (region && otherRegion && region !== otherRegion)
    return a.isBare && b.isBare ? 'differs' : undefined;
  // Both picks may be the same wrong guess, with the real answers just behind them.
  const isDoubtful = (own: Picked, other: Picked): boolean =>
    (own.pick.isEcho && !own.pick.isInPlace) ||
    (own.sentences.length > 1 && !isDefinite(own)) ||
    rivalsOf(own).some((rival) => mentionsOf(rival, other).length === 0);
  return isDoubtful(a, b) && isDoubtful(b, a) ? undefined : 'same';
}

function relateOtherPicks(a: Picked, b: Picked): Relation | undefined {
  const [one, other] = [a.pick, b.pick];
  const [[inA], [inB]] = [mentionsOf(other, a), mentionsOf(one, b)];
  if (isGloss(inA, one) || isGloss(inB, other)) return 'same';
  if (rivalsOf(a).includes(inA!) || rivalsOf(b).includes(inB!)) return undefined;
  const [areBare, areApart] = [a.isBare && b.isBare, !inA && !inB];
  if (!isDefinite(a) || !isDefinite(b))
    return areBare && areApart && (isDefinite(a) || isDefinite(b)) ? 'differs' : undefined;
  const areAlike =
    isNumber(one) === isNumber(other) && (one.sort === 'phrase') === (other.sort === 'phrase');
  if (!areBare && !areAlike && !areApart) return undefined;
  const areSuggestions =
    a.wants === 'open' || (a.question.asksAdvice && !isNumber(one) && !isNumber(other));
  return areSuggestions || one.isEcho || other.isEcho ? 'differs' : 'conflicts';
}

export function relatePicks(a: ParsedAnswer, b: ParsedAnswer): Relation | undefined {
  if (givesPick(a, b) || givesPick(b, a)) return 'same';
  if (!hasPick(a) || !hasPick(b)) return undefined;
  const [one, other] = [a.pick, b.pick];
  const areSame = [sameMention, isRoundedForm].some(
    (matches) => matches(one, other, a.question) || matches(other, one, a.question),
  );
  if (!one.clause.denies && !other.clause.denies)
    return areSame ? relateSamePicks(a, b) : relateOtherPicks(a, b);
  // "Not Lyon" conflicts with "Lyon", and only differs from "Paris".
  if (!a.isBare || !b.isBare) return undefined;
  return !areSame ? 'differs' : one.clause.denies === other.clause.denies ? 'same' : 'conflicts';
}
