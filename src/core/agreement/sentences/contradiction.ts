/** Finds two sentences that speak of one thing and cannot both hold. It prefers a miss to a guess. */
import type { Sentence } from './body';
import { isNegation } from './clauses';
import { HEDGES } from './lexicon';
import { isRounding, nearQuantity, type Quantity } from './units';
import { isName, keySet, OPPOSITES, type Word } from './words';

/** A sentence, less what can be turned round in it. */
interface Statement {
  /** Its content words, without numbers. Both words of a pair of opposites have one key here. */
  keys: string[];
  words: Word[];
  /** The side that each word with an opposite takes. */
  poles: string;
  denies: boolean;
  quantities: Quantity[];
}

export interface Outline {
  statements: Statement[];
  /** The statements by their sorted keys. Null is for keys that recur, as in a list of steps. */
  byKeys: Map<string, Statement | null>;
}

const CONDITIONS = keySet('if unless only until except when without but');
const SYMMETRIC = keySet('and or with married met , + * =');
const FEWEST_KEYS = 2;
// Among more statements than this, only those with the same keys are compared.
const MOST_PAIRS = 64;
const LONGEST_STATEMENT = 60;

function statementOf(words: Word[]): Statement {
  const statement: Statement = { keys: [], words, poles: '', denies: false, quantities: [] };
  words.forEach((word, index) => {
    const pole = OPPOSITES.get(word.key);
    if (word.quantity) statement.quantities.push(word.quantity);
    else if (isNegation(word, index, words) || word.key === 'against')
      statement.denies = !statement.denies;
    else if (word.content || CONDITIONS.has(word.key)) {
      statement.keys.push(pole?.pair ?? word.key);
      if (pole) statement.poles += pole.side;
    }
  });
  return statement;
}

export function outlineOf(sentences: Sentence[]): Outline {
  const statements = sentences
    .filter(({ text, words }) => words.length <= LONGEST_STATEMENT && !text.endsWith('?'))
    .map(({ words }) => statementOf(words));
  const byKeys: Outline['byKeys'] = new Map();
  for (const statement of statements) {
    // Within a longer answer, a sentence of one word does not show what it is about.
    if (statement.keys.length < (statements.length > 1 ? FEWEST_KEYS : 1)) continue;
    const sorted = statement.keys.toSorted().join(' ');
    byKeys.set(sorted, byKeys.has(sorted) ? null : statement);
  }
  return { statements, byKeys };
}

/** "Ann beat Bob" against "Bob beat Ann". The small words must match, or it may be a passive. */
function swapsRoles({ words: a }: Statement, { words: b }: Statement): boolean {
  if (a.length !== b.length) return false;
  const [first, second, third] = a.flatMap(({ key }, index) =>
    key === b[index]!.key ? [] : index,
  );
  if (first === undefined || second === undefined || third !== undefined) return false;
  const between = a.slice(first + 1, second);
  return (
    a[first]!.key === b[second]!.key &&
    a[second]!.key === b[first]!.key &&
    between.some((word) => (word.content && !isName(word)) || word.key === 'to') &&
    !between.some(({ key }) => SYMMETRIC.has(key))
  );
}

const mayBeRounded = (a: Quantity, b: Quantity): boolean =>
  a.unit === b.unit && isRounding(a.value, b.value);

const lacks = (quantities: Quantity[], { statements }: Outline): Quantity[] =>
  quantities.filter(
    (quantity) =>
      !statements.some((one) =>
        one.quantities.some(
          (other) => nearQuantity(quantity, other) || mayBeRounded(quantity, other),
        ),
      ),
  );

/** Each gives an amount of one kind that the other answer gives nowhere. */
function otherAmounts(one: Statement, other: Statement, a: Outline, b: Outline): boolean {
  const theirs = lacks(other.quantities, a);
  return lacks(one.quantities, b).some(({ unit }) =>
    theirs.some((quantity) => quantity.unit?.dimension === unit?.dimension),
  );
}

/** Compares two statements with the same keys. Two changes at once may undo each other. */
function clashAsTwins(one: Statement, other: Statement): boolean {
  const isInOrder = one.keys.every((key, index) => key === other.keys[index]);
  const mayBeEqual = (a: Quantity, b: Quantity): boolean =>
    nearQuantity(a, b) ||
    (mayBeRounded(a, b) && [...one.words, ...other.words].some(({ key }) => HEDGES.has(key)));
  const changes = [
    one.denies !== other.denies,
    one.poles !== other.poles,
    one.quantities.length === other.quantities.length &&
      one.quantities.some((quantity, index) => !mayBeEqual(quantity, other.quantities[index]!)),
  ];
  return changes.filter(Boolean).length === 1 && isInOrder;
}

/** Whether `long` says all that `short` does, of the same subject and under no further condition. */
function extendsStatement(long: Statement, short: Statement): boolean {
  return (
    short.keys.length >= FEWEST_KEYS &&
    long.keys[0] === short.keys[0] &&
    long.poles === short.poles &&
    short.keys.every((key) => long.keys.includes(key)) &&
    !long.keys.some((key) => CONDITIONS.has(key))
  );
}

function clashAsPart(long: Statement, short: Statement, a: Outline, b: Outline): boolean {
  if (long.denies || !extendsStatement(long, short)) return false;
  if (!short.denies) return otherAmounts(long, short, a, b);
  // What is denied in general cannot hold in a special case. A word in between may undo it: "fails to".
  return (
    short.keys.every((key, at) => key === long.keys[at]) && lacks(short.quantities, a).length === 0
  );
}

export function contradict(a: Outline, b: Outline): boolean {
  for (const [keys, one] of a.byKeys) {
    const other = b.byKeys.get(keys);
    if (one && other && (clashAsTwins(one, other) || swapsRoles(one, other))) return true;
  }
  if (a.statements.length * b.statements.length > MOST_PAIRS) return false;
  return a.statements.some((one) =>
    b.statements.some((other) => clashAsPart(one, other, a, b) || clashAsPart(other, one, b, a)),
  );
}
