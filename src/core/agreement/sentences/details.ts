/** Compares what follows the same yes or no: "within 60 days" and "within 14 days" conflict. */
import type { Relation } from '../method';
import type { Candidate } from './candidates';
import { mentionsOf } from './picks';
import type { ParsedAnswer } from './reading';
import { keySet } from './words';

const RESTRICTIONS = keySet('only unless except');

/** Returns the likeliest amount of each dimension, date and name, of those that an answer asserts. */
function detailsOf({ candidates }: ParsedAnswer): Map<string, Candidate> {
  const details = new Map<string, Candidate>();
  for (const candidate of candidates.toReversed()) {
    const { sort, items, isEcho, stance } = candidate;
    const kind = sort === 'amount' ? items[0]!.at(-1)!.quantity!.unit?.dimension : sort;
    const isDetail = sort === 'name' ? candidate.start > 0 : sort !== 'phrase';
    if (isDetail && !isEcho && stance !== 'denied') details.set(kind ?? 'count', candidate);
  }
  return details;
}

/** Bare numbers and names are often only examples, so they count only in the same role. */
function playOneRole(one: Candidate, other: Candidate): boolean {
  const neighbourOf = ({ sort, sentence, start, end }: Candidate): string | undefined =>
    sentence.words[sort === 'name' ? start - 1 : end]?.key;
  if (one.stance !== 'firm' || other.stance !== 'firm') return false;
  return (
    neighbourOf(one) === neighbourOf(other) ||
    (one.sort === 'name' && one.isInPlace && other.isInPlace)
  );
}

const restricts = ({ verdict, keys }: ParsedAnswer): boolean =>
  verdict === true && keys.some((key) => RESTRICTIONS.has(key));

export function relateDetails(a: ParsedAnswer, b: ParsedAnswer): Relation | undefined {
  const theirs = detailsOf(b);
  let isOpen = a.question.isPersonal && restricts(a) !== restricts(b);
  for (const [kind, one] of detailsOf(a)) {
    const other = theirs.get(kind);
    if (!other || mentionsOf(one, b).length + mentionsOf(other, a).length > 0) continue;
    if ((kind === 'count' || kind === 'name') && !playOneRole(one, other)) continue;
    if (a.sentences.indexOf(one.sentence) < 2 && b.sentences.indexOf(other.sentence) < 2)
      return 'conflicts';
    isOpen ||= kind !== 'count' && kind !== 'name';
  }
  return isOpen ? undefined : 'same';
}
