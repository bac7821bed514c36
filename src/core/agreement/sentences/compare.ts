/** Compares two answers by what they come down to, and says nothing where that is not plain. */
import type { Relation } from '../method';
import { contradict } from './contradiction';
import { relateDetails } from './details';
import { relatePicks } from './picks';
import { FEW_WORDS, type ParsedAnswer } from './reading';
import { isUndecided } from './verdict';
import { areWordedAlike } from './wording';
import { contentKeys } from './words';

const sameIf = (isSame: boolean): Relation => (isSame ? 'same' : 'conflicts');
const differ = <Value>(a?: Value, b?: Value): boolean =>
  a !== undefined && b !== undefined && a !== b;

/** Whether an answer plainly gives something, however it sounds. */
function informs({ choice, verdict, pick, candidates, isBare, wants }: ParsedAnswer): boolean {
  if (choice || verdict) return true;
  const [best] = candidates;
  if (best?.stance !== 'firm') return false;
  if (best.items[0]![0]!.quantity?.unit) return true;
  if (!pick) return false;
  if (pick.sort === 'phrase') return isBare && pick.start === 0;
  return pick.isInPlace || wants === 'name' || wants === 'number';
}

/** Beside a plain refusal, an answer that only sounds like one is taken for one too. */
const toneOf = (answer: ParsedAnswer): ParsedAnswer['tone'] =>
  informs(answer) ? undefined : answer.tone;

function byDeclining(a: ParsedAnswer, b: ParsedAnswer): Relation | undefined {
  const [one, other] = [a, b].map((answer) => answer.declines ?? toneOf(answer));
  // An answer in other words may turn the user down for the same fact.
  if (a.hasGrounds || b.hasGrounds) return a.verdict || b.verdict ? 'differs' : undefined;
  if (!one || !other) return 'differs';
  if (one === 'refuses' && other === 'refuses') return 'same';
  // Long explanations of not knowing make claims of their own.
  const isBrief = [a, b].every(({ vocabulary }) => vocabulary.size <= 2 * FEW_WORDS);
  return isBrief && a.declines === b.declines ? 'same' : undefined;
}

function byNotation(first: ParsedAnswer, second: ParsedAnswer): Relation | undefined {
  const [a, b, both] = [first.notation, second.notation, [first, second]];
  const isProse = first.wants === 'open' && both.some(({ keys }) => keys.length > 2 * FEW_WORDS);
  if (isProse || first.question.wantsProperName) return undefined;
  if (differ(a.interval, b.interval) || differ(a.version, b.version)) return 'conflicts';
  if (a.roots && b.roots) return sameIf(a.roots === b.roots);
  if ((a.roots && second.quantity) || (b.roots && first.quantity)) return 'differs';
  if (!a.formula || !b.formula) return undefined;
  // Beside the number that was asked for, a formula only shows the way there.
  const isWorking = first.wants === 'number' && !/[>≥]/.test(a.formula + b.formula);
  return isWorking && first.quantity && second.quantity
    ? undefined
    : sameIf(a.formula === b.formula);
}

function byOrder(a: ParsedAnswer, b: ParsedAnswer): Relation | undefined {
  const [first, second] = [a, b].map(({ keys, question }) =>
    keys.filter((key) => question.given.has(key) && !/^(?:sort|order|rank)$/.test(key)),
  ) as [string[], string[]];
  const hasSameItems = first.length > 1 && first.toSorted().join() === second.toSorted().join();
  return hasSameItems ? sameIf(first.join() === second.join()) : undefined;
}

/** Whether a reply to a yes-or-no question is one sentence that gives neither. */
const evades = ({ verdict, sentences, pick }: ParsedAnswer): boolean =>
  verdict === undefined && sentences.length === 1 && (isUndecided(sentences[0]!) || !!pick?.isEcho);

/** Compares the option, the yes or no, the number or the name that two answers give. */
function byAnswers(a: ParsedAnswer, b: ParsedAnswer): Relation | undefined {
  const { wants, measure } = a.question;
  if (a.choice && b.choice) return sameIf(a.choice === b.choice);
  if (wants === 'order') return byOrder(a, b);
  // Asked who or how many, a leading "Yes" is only polite.
  const givesThing = (wants === 'name' || wants === 'number' || measure) && a.pick && b.pick;
  if (a.verdict !== undefined && b.verdict !== undefined && !givesThing) {
    if (a.verdict !== b.verdict) return 'conflicts';
    if (wants !== 'open') return a.showsWorking && b.showsWorking ? 'same' : relateDetails(a, b);
  }
  if (wants === 'verdict' && (a.verdict ?? b.verdict) !== undefined)
    return evades(a) || evades(b) ? 'differs' : undefined;
  const relation = byNotation(a, b) ?? relatePicks(a, b);
  // Two reasons may both be true.
  return a.question.asksWhy && relation !== 'same' ? undefined : relation;
}

/** Whether an answer goes on to set terms that may matter as much as its opening. */
function setsTerms({ question, sentences, showsWorking, choice }: ParsedAnswer): boolean {
  const claims = sentences.filter(({ words }) => contentKeys(words).length > 1);
  const onlyImplies =
    question.wants === 'verdict' && !/^(?:yes|no)\b/i.test(sentences[0]?.text ?? '');
  const mayBeOpen = question.isPersonal || question.wants === 'fact' || onlyImplies;
  return mayBeOpen && !showsWorking && !choice && claims.length > 2;
}

/** Returns undefined where only the wording is left to compare. */
export function relateSentences(a: ParsedAnswer, b: ParsedAnswer): Relation | undefined {
  if (a.text === b.text || areWordedAlike(a, b)) return 'same';
  const isAnswered = [a, b].every(({ declines, saysNo }) => !declines || saysNo);
  if (!isAnswered) return byDeclining(a, b);
  if (a.wants !== 'verdict' && [a, b].some((one) => toneOf(one) === 'refuses')) return undefined;

  const relation = byAnswers(a, b);
  if (relation && relation !== 'same') return relation;
  // Two ways to one result may pass through other steps.
  const isSettled =
    relation && [a, b].some((one) => one.showsWorking || one.choice || one.notation.roots);
  if (!isSettled && contradict(a.outline, b.outline)) return 'conflicts';
  // One shared answer does not settle a question in two parts.
  return a.question.isCompound || (setsTerms(a) && setsTerms(b)) ? undefined : relation;
}
