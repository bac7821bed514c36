/** Compares what follows the same yes or no: "within 60 days" and "within 14 days" conflict. */
import type { Relation } from '../method';
import type { RankedMention } from './candidates';
import { mentionsOf } from './picks';
import type { ParsedAnswer } from './reading';

/** Returns the likeliest amount of each dimension, date and name, of those that an answer asserts. */
function detailsOf({ candidates }: ParsedAnswer): Map<string, RankedMention> {
  const details = new Map<string, RankedMention>();
  for (const candidate of candidates.toReversed()) {
    const { sort, items, isEcho, stance } = candidate;
    const kind = sort === 'amount' ? items[0]!.at(-1)!.quantity!.unit?.dimension : sort;
    const isDetail = sort === 'name' ? candidate.start > 0 : sort !== 'phrase';
    if (isDetail && !isEcho && stance !== 'denied') details.set(kind ?? 'count', candidate);
  }
  return details;
}

/** Bare numbers and names are often only examples, so they count only in the same role. */
function playOneRole(one: RankedMention, other: RankedMention): boolean {
  const neighbourOf = ({ sort, sentence, start, end }: RankedMention): string | undefined =>
    sentence.words[sort === 'name' ? start - 1 : end]?.key;
  if (one.stance !== 'firm' || other.stance !== 'firm') return false;
  return (
    neighbourOf(one) === neighbourOf(other) ||
    (one.sort === 'name' && one.isInPlace && other.isInPlace)
  );
}

/** Terms are known to be shared only if both answers set some, and one has all the other's words. */
function differInTerms(a: ParsedAnswer, b: ParsedAnswer): boolean {
  const [few, many] = [a.terms, b.terms].sort((one, other) => one.length - other.length);
  const known = new Set(many);
  return known.size > 0 && (few!.length === 0 || !few!.every((key) => known.has(key)));
}

export function relateDetails(a: ParsedAnswer, b: ParsedAnswer): Relation | undefined {
  const theirs = detailsOf(b);
  let isOpen = differInTerms(a, b);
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
