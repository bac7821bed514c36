import { FULL_SCALE, isScore } from '../episodes/fields';
import { boundOf, withBound } from './language/bound';
import { constantOf, isPercent, limitOf, MIRRORED } from './language/constants';
import { printNumber, tidy } from './language/decimal';
import { nodesOf, partsOf } from './language/names';
import { parse } from './language/parsing/parse';
import { print } from './language/print';
import { quantityOf, type Quantity } from './language/quantity';
import { isSeasonalCall, type SeasonalCall } from './language/seasons';
import type { Bound, Place, Tree } from './language/tree';
import { plotOf, scaleOf } from './plot';

/** A line to draw. A threshold is no part of it, so that a drag redraws nothing. */
export interface Drawing {
  expression: string;
  /** What the rule compares the line with, such as its usual level. These share its scale. */
  levels: string[];
  /** The column whose vertical scale fits it; any other name is a plain number. */
  scale: string;
  /** Multiplying by this puts the expression's values on that column's scale. */
  factor: number;
  quantity: Quantity;
}

export interface Threshold {
  value: number;
  /** The side on which the rule fires. A multiple has none, since its level may be negative. */
  direction: Bound['direction'] | 'multiple';
  /** Where the number stands in the text. */
  constant: Place;
  /** Whether the text subtracts the number, as in `x < usual(x, 1d) - 5`. */
  isSubtracted: boolean;
}

export interface Panel {
  drawing: Drawing;
  thresholds: Threshold[];
  /** Where the conditions that are judged on this line stand in the text. */
  conditions: Place[];
}

/** A threshold of a condition, as tuning sees it. */
export interface Dial {
  /** The comparison that holds it, as it was typed. */
  text: string;
  /** That comparison alone, as one value above or below a number. */
  alone: string;
  /** What the threshold is a multiple of, if it is one. `alone` takes that to be positive. */
  multiplies?: Tree;
  /** The whole condition with the threshold at another value. */
  turnedTo: (value: number) => string;
}

type Comparison = Tree & { kind: 'comparison' };

interface Judged {
  subject: Tree;
  threshold?: Omit<Threshold, 'constant' | 'direction'> & {
    constant: Tree;
    direction: Bound['direction'];
  };
  multiplies?: Tree;
  level?: Tree;
}

const seasonalsIn = (tree: Tree): SeasonalCall[] => nodesOf(tree).filter(isSeasonalCall);

/** The conditions that the connectives join, and whether each lies under a NOT. */
function leavesOf(tree: Tree, isNegated = false): { leaf: Tree; isNegated: boolean }[] {
  if (tree.kind !== 'logic' && tree.kind !== 'not') return [{ leaf: tree, isNegated }];
  return partsOf(tree).flatMap((part) => leavesOf(part, isNegated !== (tree.kind === 'not')));
}

/** Reads `x > level * 1.5` as a bound on `x / level`, and `x > level + 9` as one on `x - level`. */
function marginOf(own: Tree, other: Tree, direction: Bound['direction']): Judged | undefined {
  if (other.kind !== 'arithmetic' || other.operator === '/') return undefined;
  const isFirst = other.operator !== '-' && constantOf(other.left) !== undefined;
  const [constant, level] = isFirst ? [other.left, other.right] : [other.right, other.left];
  const value = constantOf(constant);
  if (value === undefined) return undefined;
  const [isMultiple, isSubtracted] = [other.operator === '*', other.operator === '-'];
  return {
    subject: { ...other, operator: isMultiple ? '/' : '-', left: own, right: level },
    threshold: { value: tidy(isSubtracted ? -value : value), direction, constant, isSubtracted },
    multiplies: isMultiple ? level : undefined,
  };
}

function judge(comparison: Comparison, isNegated: boolean): Judged {
  const limit = limitOf(comparison);
  const { left, right, operator } = comparison;
  if (operator === '=' || operator === '!=')
    return limit ? { subject: limit.subject } : { subject: left, level: right };
  const sideOf = (sign: string): Bound['direction'] =>
    sign.startsWith('>') === isNegated ? 'below' : 'above';
  if (limit) {
    const { subject, constant, value } = limit;
    const direction = sideOf(limit.operator);
    return { subject, threshold: { value: tidy(value), direction, constant, isSubtracted: false } };
  }
  return (
    marginOf(left, right, sideOf(operator)) ??
    marginOf(right, left, sideOf(MIRRORED[operator])) ??
    (seasonalsIn(left).length > seasonalsIn(right).length
      ? { subject: right, level: left }
      : { subject: left, level: right })
  );
}

/**
 * The panels that show a condition: one for each line that a part of it is judged on, after one for
 * each metric whose usual or earlier level it reads. A rule of flags alone has one panel.
 */
export function panelsOf(when: string, columns: readonly string[], fallback: string): Panel[] {
  const panels = new Map<string, Panel>();
  const panelOf = (subject: Tree, level?: Tree): Panel => {
    const [expression, scale] = [print(subject), scaleOf(subject, columns)];
    const factor = isScore(scale) ? FULL_SCALE : 1;
    const quantity = quantityOf(subject, columns);
    const panel = panels.get(expression) ?? {
      drawing: { expression, levels: [], scale, factor, quantity },
      thresholds: [],
      conditions: [],
    };
    panels.set(expression, panel);
    if (level) panel.drawing.levels = [...new Set([...panel.drawing.levels, print(level)])];
    return panel;
  };

  const parsed = parse(when);
  const leaves = parsed.ok ? leavesOf(parsed.tree) : [];
  if (leaves.every(({ leaf }) => leaf.kind === 'name')) {
    const shown = parse(plotOf(when, columns, fallback).expression);
    return shown.ok ? [panelOf(shown.tree)] : [];
  }
  for (const { leaf, isNegated } of leaves) {
    for (const seasonal of seasonalsIn(leaf)) panelOf(seasonal.operand, seasonal);
    const { subject, threshold, level, multiplies }: Judged =
      leaf.kind === 'comparison' ? judge(leaf, isNegated) : { subject: leaf };
    const panel = panelOf(subject, level);
    panel.conditions.push({ from: leaf.from, to: leaf.to });
    if (!threshold) continue;
    const { constant } = threshold;
    panel.thresholds.push({
      ...threshold,
      direction: multiplies ? 'multiple' : threshold.direction,
      constant: { from: constant.from, to: constant.to },
    });
    if (isPercent(constant) && panel.drawing.quantity === 'number')
      panel.drawing.quantity = 'share';
  }
  return [...panels.values()];
}

/** Moves one of a condition's thresholds, and leaves the rest as it was typed. */
export function withThreshold(
  when: string,
  { expression }: Pick<Drawing, 'expression'>,
  { constant: { from, to }, isSubtracted }: Threshold,
  value: number,
): string {
  const opening = `${expression} > `;
  const moved = withBound(opening + when.slice(from, to), {
    threshold: isSubtracted ? -value : value,
  });
  return when.slice(0, from) + moved.slice(opening.length) + when.slice(to);
}

/** The thresholds that the panels of a condition have, in the order of its text. */
export function dialsOf(when: string): Dial[] {
  const parsed = parse(when);
  return (parsed.ok ? leavesOf(parsed.tree) : []).flatMap(({ leaf, isNegated }) => {
    if (leaf.kind !== 'comparison') return [];
    const { subject, threshold, multiplies } = judge(leaf, isNegated);
    if (!threshold) return [];
    const { direction, value, constant } = threshold;
    const expression = print(subject);
    const sign = direction === 'above' ? '>' : '<';
    const orEqual = leaf.operator.endsWith('=') === isNegated ? '' : '=';
    const alone = `${expression} ${sign}${orEqual} ${printNumber(value, isPercent(constant))}`;
    const turnedTo = (to: number): string => withThreshold(when, { expression }, threshold, to);
    const text = when.slice(leaf.from, leaf.to);
    return boundOf(alone) ? { text, alone, multiplies, turnedTo } : [];
  });
}
