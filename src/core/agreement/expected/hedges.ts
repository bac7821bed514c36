/** Tells whether a mention is only one of several things that an answer leaves open. */
import { CONJUNCTIONS } from '../sentences/lexicon';
import { yearOf } from './amounts';
import type { Mention } from './mentions';
import { listedWith, LONGEST_NAME, type Sort } from './rivals';
import type { Said } from './said';
import type { Term } from './terms';

/** A sentence that matches this adds to the answer, or gives another name for it. */
export const ADDS_OR_RENAMES =
  /^•|\b(?:known as|called|named?|aka|referred|nickname\w*|alias|pseudonym|born|specifically|precisely|namely|short for|stands for|means|translat\w+|also|another|other|both|additionally|includ\w+)\b/i;
const UNSURE =
  /\b(?:either|could|might|may be|maybe|perhaps|possibly|probably|depend\w*|not sure|one of|some (?:say|sources))\b/i;

/** Returns the indexes of the prompt's other options that stand in one list with a mention. */
export function optionsBeside(
  mention: Mention,
  terms: Term[],
  isRival: (at: number) => boolean,
): number[] {
  const { items, isChoice } = listedWith(mention, terms, CONJUNCTIONS);
  const others = items.filter(isRival);
  return isChoice || others.length > 1 ? others : [];
}

/** "5 to 7 days" gives neither number, but "1939 to 1945" and "from 80 to 100" give both. */
function isInRange(terms: Term[], at: number): boolean {
  return [at, at - 2].some((low) => {
    const opener = terms[low - 1]?.key;
    const isJoined =
      opener === 'between'
        ? terms[low + 1]?.key === 'and'
        : opener !== 'from' && terms[low + 1]?.key === 'to' && yearOf(terms[at]!) === undefined;
    return (
      isJoined && (terms[low]?.quantity?.value ?? NaN) < (terms[low + 2]?.quantity?.value ?? NaN)
    );
  });
}

export function isHedged(
  mention: Mention,
  said: Said,
  sort: Sort,
  isRival: (at: number) => boolean,
): boolean {
  const { terms, sentences } = said.passage;
  const { start, end } = mention;
  if (sort === 'option') return optionsBeside(mention, terms, isRival).length > 0;
  if (sort === 'figure' && isInRange(terms, start)) return true;
  const { items, isChoice } = listedWith(mention, terms);
  const others = items.filter(isRival);
  if (!isChoice || others.length === 0) return false;

  // "Or" also brings in the same amount in another unit, or another name for the same thing.
  if (sort === 'figure') {
    const unit = terms[start]!.quantity?.unit;
    return others.some((at) => {
      const other = terms[at]!.quantity?.unit;
      return Math.abs(at - start) <= 3 && (!unit || !other || unit === other);
    });
  }
  const isBare = sentences[terms[start]!.sentence]!.terms.length <= end - start + LONGEST_NAME;
  return (
    said.sentenceHas(UNSURE, start) ||
    (sort === 'name' && isBare && !said.sentenceHas(ADDS_OR_RENAMES, start))
  );
}
