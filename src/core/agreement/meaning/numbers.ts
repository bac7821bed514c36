/** Compares the numbers of two matched sentences, since the model is weak on numbers. */
import { sameQuantity, type Quantity } from '../sentences/units';
import { nearness, type Statement } from './statements';

interface Figure {
  quantity: Quantity;
  /** The content words on each side of it, which say what a bare number counts. */
  before?: string;
  after?: string;
}

/** Sentences this near tell of one event, wherever in them its year stands. */
const SAME_EVENT = 0.4;
const PERIODS = ['time', 'calendar'];
const CLOCK = ['morning', 'afternoon'];

function figuresOf({ words }: Statement): Figure[] {
  const content = words.filter((word) => word.content);
  return content.flatMap(({ quantity, text }, at) =>
    // "One" is more often a pronoun than a count.
    quantity && !/^(?:one|half)$/i.test(text)
      ? { quantity, before: content[at - 1]?.key, after: content[at + 1]?.key }
      : [],
  );
}

const sizeOf = ({ value, unit }: Quantity): number => value * (unit?.size ?? 1);

/** Tells whether `rough` is `exact` to fewer digits, as 300,000 is 299,792. */
function rounds(rough: Quantity, exact: Quantity): boolean {
  const digits = rough.value.toExponential().replace(/e.*|\D/g, '').length;
  const inItsUnit = sizeOf(exact) / (rough.unit?.size ?? 1);
  return (
    !isYear(rough) &&
    Math.abs(inItsUnit - rough.value) <= Math.abs(rough.value) * 0.03 &&
    Number(inItsUnit.toPrecision(digits)) === rough.value
  );
}

const isYear = ({ text }: Quantity): boolean => /^(?:1\d|20)\d\d$/.test(text);

function canBeEqual(a: Quantity, b: Quantity): boolean {
  const [one, other] = [a, b].map((quantity) => ({ ...quantity, bound: undefined }));
  if (a.bound !== b.bound && (!a.bound || !b.bound)) {
    const [limit, value] = a.bound ? [a, b] : [b, a];
    return sameQuantity(one!, other!) || Math.sign(sizeOf(value) - sizeOf(limit)) === limit.bound;
  }
  return sameQuantity(a, b) || (a.value !== b.value && (rounds(a, b) || rounds(b, a)));
}

function measureTheSame(a: Figure, b: Figure): boolean {
  const [one, other] = [a.quantity.unit?.dimension, b.quantity.unit?.dimension];
  const isBeside = (!!a.before && a.before === b.before) || (!!a.after && a.after === b.after);
  if (!one || !other) return one === other && isYear(a.quantity) === isYear(b.quantity) && isBeside;
  // "30 days" may well be "1 month", but "6 weeks" is not "6 months".
  if (one !== other)
    return (
      a.quantity.value === b.quantity.value &&
      [PERIODS, CLOCK].some((kin) => kin.includes(one) && kin.includes(other))
    );
  return true;
}

/** Returns the figures of a sentence that a whole other text lacks. */
function figuresMissing(statement: Statement, other: readonly Statement[]): Figure[] {
  const given = other.flatMap(figuresOf);
  return figuresOf(statement).filter(({ quantity }) =>
    given.every((figure) => !canBeEqual(quantity, figure.quantity)),
  );
}

/** Tells whether each sentence has a figure for the same thing that the other's text lacks. */
export function numbersConflict(
  [a, b]: readonly [Statement, Statement],
  [textOfA, textOfB]: readonly [readonly Statement[], readonly Statement[]],
): boolean {
  const theirs = figuresMissing(b, textOfA);
  const dateOneEvent = (one: Figure, other: Figure): boolean =>
    isYear(one.quantity) && isYear(other.quantity) && nearness(a, b) >= SAME_EVENT;
  return figuresMissing(a, textOfB).some((one) =>
    theirs.some((other) => measureTheSame(one, other) || dateOneEvent(one, other)),
  );
}

/** Tells whether each text has a year, or a measure of one kind, that the other text lacks. */
export function haveRivalFigures([a, b]: readonly [
  readonly Statement[],
  readonly Statement[],
]): boolean {
  const kindsMissing = (text: readonly Statement[], other: readonly Statement[]): string[] =>
    text
      .flatMap((statement) => figuresMissing(statement, other))
      .flatMap(({ quantity }) => quantity.unit?.dimension ?? (isYear(quantity) ? 'year' : []));
  const theirs = new Set(kindsMissing(b, a));
  return kindsMissing(a, b).some((kind) => theirs.has(kind));
}
