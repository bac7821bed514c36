/** What becomes of a draft's other conditions when tuning gives it a new `when`. */
import { columnOf, partsOf, usesOf } from '../language/names';
import { parse } from '../language/parsing/parse';
import type { Tree } from '../language/tree';
import type { Rule } from '../rule';

/** The series that a rule is tuned on. */
export interface TunedSeries {
  columns: string[];
  /** The times are present only if every episode has one. */
  times?: object;
}

/** For each column that a condition reads, whether high values meet it (1), low ones (-1) or both. */
type Sides = Map<string, number[]>;

function sidesOf(text: string, { columns }: TunedSeries): Sides {
  const sides: Sides = new Map();
  const visit = (node: Tree, sign: number): void => {
    if (node.kind === 'name') {
      const column = columnOf(node.name, columns) ?? node.name;
      sides.set(column, [...(sides.get(column) ?? []), sign]);
    } else if (node.kind === 'comparison' && /^[<>]/.test(node.operator)) {
      const left = node.operator.startsWith('>') ? sign : -sign;
      visit(node.left, left);
      visit(node.right, -left);
    } else {
      const turns = node.kind === 'not' || node.kind === 'negate';
      for (const part of partsOf(node)) visit(part, turns ? -sign : sign);
    }
  };
  const parsed = parse(text);
  if (parsed.ok) visit(parsed.tree, 1);
  return sides;
}

function isReadable(text: string, { columns, times }: TunedSeries): boolean {
  const parsed = parse(text);
  if (!parsed.ok) return false;
  const { names, needsTimes } = usesOf(parsed.tree);
  return names.every((name) => columnOf(name, columns)) && (times !== undefined || !needsTimes);
}

const agree = (a: Sides, b: Sides, column: string): boolean =>
  a.get(column)!.some((sign) => b.get(column)?.includes(sign));

/** Whether two conditions bound some column from opposite sides only. */
const oppose = (a: Sides, b: Sides): boolean =>
  [...a.keys()].some((column) => b.has(column) && !agree(a, b, column));

/**
 * Adds to `changes` the removal of the conditions that make no sense beside its `when`. Those are
 * one that the series cannot answer, a `criticalWhen` that now faces the other way, and a
 * `clearWhen` on a column that the rule no longer watches from the same side.
 */
export function withRemovals(
  draft: Rule,
  changes: Partial<Rule>,
  series: TunedSeries,
): Partial<Rule> {
  const [before, after] = [
    sidesOf(draft.when, series),
    sidesOf(changes.when ?? draft.when, series),
  ];
  const isOutdated = {
    criticalWhen: (own: Sides) => oppose(own, after) && !oppose(own, before),
    clearWhen: (own: Sides) =>
      [...own.keys()].some((column) => before.has(column) && !agree(before, after, column)),
  };
  const removals: Partial<Rule> = {};
  for (const field of ['criticalWhen', 'clearWhen'] as const) {
    const text = draft[field];
    if (text === undefined) continue;
    if (!isReadable(text, series) || isOutdated[field](sidesOf(text, series)))
      removals[field] = undefined;
  }
  return { ...removals, ...changes };
}

/** The settings that `before` has and `after` lacks. */
export function settingsLost(before: Rule, after: Rule): (keyof Rule)[] {
  const fields = Object.keys(before) as (keyof Rule)[];
  return fields.filter((field) => before[field] !== undefined && after[field] === undefined);
}
