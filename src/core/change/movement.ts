/** Picks what to say about one prompt whose answers have changed. */
import { TOOLS_FIELD } from '../agreement/data';
import { upperMedian } from '../median';
import { formatPercent } from '../text';
import { countsIn, facetsOf, FEW_VALUES, logFactorOf, type Side } from './evidence';
import { facesOf } from './grouping';
import { splitKey, sumOf, type AnswerCounts, type PromptHistory } from './history';

export interface Movement {
  /** For example "Lyon rose from 10% to 50%". */
  movement: string;
  /** The field that `movement` is about, or '' for whole answers. It is absent where all moved alike. */
  field?: string;
}

interface Move extends Movement {
  /** How well it sums the change up. */
  interest: number;
}

/** The counts before the change and since. */
type Sides = [AnswerCounts, AnswerCounts];

export function valuesOf(
  { counts }: AnswerCounts,
  field: string,
): [value: string, count: number][] {
  return Object.entries(counts).flatMap(([key, count]) => {
    const [own, value] = splitKey(key);
    return own === field ? [[value, count]] : [];
  });
}

export function isManyNumbers(values: readonly [string, number][]): boolean {
  const isNumber = ([value]: [string, number]): boolean => /^-?\d+(?:\.\d+)?$/.test(value);
  return values.length > FEW_VALUES && values.every(isNumber);
}

function shareWith(side: AnswerCounts, field: string): number {
  return valuesOf(side, field).reduce((sum, [, count]) => sum + count, 0) / side.total;
}

function medianOf(side: AnswerCounts, field: string): number | undefined {
  const values = valuesOf(side, field).flatMap(([value, count]) =>
    Array<number>(count).fill(Number(value)),
  );
  return upperMedian(values);
}

/** What came says more than what went. */
function moveOf(
  name: string,
  field: string | undefined,
  [from, to]: number[],
  interest: number,
): Move {
  const verb = to! > from! ? 'rose' : 'fell';
  return {
    movement: `${name} ${verb} from ${formatPercent(from!, 0)} to ${formatPercent(to!, 0)}`,
    field,
    interest: interest * (to! > from! ? 1.5 : 1),
  };
}

function gapOf([from, to]: number[]): number {
  return Math.abs(to! - from!);
}

/** A field says more than a whole answer, and so its moves weigh about twice as much. */
function movesOfField(field: string, shares: Map<string, number[]>, sides: Sides): Move[] {
  const present = sides.map((side) => shareWith(side, field));
  const missing = present.map((share) => 1 - share);
  const lacking = field === TOOLS_FIELD ? 'a tool call' : field;
  const absence = moveOf(`answers without ${lacking}`, field, missing, 1.8 * gapOf(missing));
  if (present.includes(0)) return [absence];
  const moves = [...shares].map(([value, own]) => {
    // A value that only went missing with its field has not moved.
    const gap = Math.min(gapOf(own), gapOf(own.map((share, side) => share / present[side]!)));
    return field === TOOLS_FIELD
      ? moveOf(`calls of ${value}`, field, own, 2 * gap)
      : moveOf(`${field}: ${value}`, field, own, 1.9 * gap);
  });
  if (!isManyNumbers(valuesOf(sumOf(sides), field))) return [absence, ...moves];
  const [from, to] = sides.map((side) => medianOf(side, field)!) as [number, number];
  if (from === to) return [absence, ...moves];
  const movement = `the median of ${field} ${to > from ? 'rose' : 'fell'} from ${from} to ${to}`;
  const gaps = [...shares.values()].reduce((sum, own) => sum + gapOf(own), 0);
  const interest = Math.max(gaps, ...moves.map((move) => move.interest));
  return [absence, { movement, field, interest: interest * Math.min(...present) }];
}

/** Where all the fields go missing at once, the answers have stopped being JSON. */
function lossOfJson(sides: Sides): Move[] {
  const fields = new Set(Object.keys(sumOf(sides).counts).map((key) => splitKey(key)[0]));
  fields.delete('');
  if (fields.size === 0 || fields.has(TOOLS_FIELD)) return [];
  const shares = sides.map(
    (side) => 1 - Math.max(...[...fields].map((field) => shareWith(side, field))),
  );
  return [moveOf('answers without valid JSON', undefined, shares, 1.85 * gapOf(shares))];
}

/** `strength` is the log of the evidence for the change. */
export function movementOf(history: PromptHistory): Movement & { strength: number } {
  const spans: [Side, Side] = [
    [0, 1],
    [1, history.recent.length + 1],
  ];
  const sides: Sides = [history.usual, sumOf(history.recent)];
  const faces = facesOf(history.groups);
  const facets = facetsOf(history);
  const strengths = facets.map((facet) => logFactorOf(facet, ...spans));
  const strength = Math.max(0, ...strengths);
  const least = Math.min(...[1, 1 / 4].map((part) => part * Math.max(...strengths)));
  const moves = facets
    .filter((_, at) => strengths[at]! >= least)
    .flatMap((facet) => {
      const counts = spans.map((span) => countsIn(facet, span));
      const shares = new Map(
        facet.values.map((value, column) => [
          value,
          counts.map((row, side) => row[column]! / sides[side]!.total),
        ]),
      );
      if (facet.field !== '') return movesOfField(facet.field, shares, sides);
      return [...shares].flatMap(([id, own]) =>
        faces.has(id) ? moveOf(faces.get(id)!.subject, '', own, gapOf(own)) : [],
      );
    });
  const [best] = [...moves, ...lossOfJson(sides)]
    .filter(({ interest }) => interest > 0)
    .sort((a, b) => b.interest - a.interest);
  const { movement = 'the answers are not the usual ones', field } = best ?? {};
  return { movement, field, strength };
}
