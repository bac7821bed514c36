import { FIELDS, FULL_SCALE, isField, isScore, type FieldName } from '../episodes/fields';
import { isShare } from '../episodes/shares';
import { boundOf } from './language/bound';
import { columnOf, usesOf } from './language/names';
import { parse } from './language/parsing/parse';
import { print } from './language/print';
import type { Bound, Tree } from './language/tree';

/** The line on which a rule is best judged. */
export interface Plot {
  expression: string;
  /** The column whose vertical scale fits it; any other name is a plain number. */
  scale: string;
  /** Multiplying by this puts the expression's values on that column's scale. */
  factor: number;
  bound?: Bound;
}

/** The column whose vertical scale fits an expression, or '' for a plain number. */
export function scaleOf(tree: Tree, columns: readonly string[]): string {
  if (tree.kind === 'name') return columnOf(tree.name, columns) ?? '';
  const keepsScale =
    tree.kind === 'window' && ['avg', 'min', 'max', 'ago', 'usual'].includes(tree.name);
  return keepsScale && isScore(scaleOf(tree.operand, columns)) ? 'ci_out' : '';
}

/**
 * The metrics of Waver's that show why a flag was raised. Disagreement does not: a failed run has
 * none, and that of a steadily wrong one looks healthy.
 */
const BEHIND_FLAG: Partial<Record<FieldName, string[]>> = {
  fault: ['failed'],
  ghost_suspect: ['correct', 'drift'],
  ghost_confirmed: ['correct', 'drift'],
};

function metricBehind(flags: readonly string[], columns: readonly string[]): string | undefined {
  if (!isShare('failed', columns) || !columns.includes('failed')) return undefined;
  return flags
    .flatMap((flag) => (isField(flag) && BEHIND_FLAG[flag]) || [])
    .find((metric) => columns.includes(metric));
}

/**
 * What the bound applies to; without one, the first number that the rule reads, the metric behind
 * its flags, or `fallback`.
 */
export function plotOf(when: string, columns: readonly string[], fallback: string): Plot {
  const bound = boundOf(when);
  const parsed = parse(when);
  const read = parsed.ok
    ? [...usesOf(parsed.tree).names].flatMap((name) => columnOf(name, columns) ?? [])
    : [];
  const column =
    read.find((name) => !isField(name) || FIELDS[name].kind !== 'flag') ??
    metricBehind(read, columns) ??
    fallback;
  const name = isField(column) ? FIELDS[column].short : column;
  const subject: Tree = bound?.subject ?? { kind: 'name', name, from: 0, to: 0 };
  const scale = scaleOf(subject, columns);
  return { expression: print(subject), scale, factor: isScore(scale) ? FULL_SCALE : 1, bound };
}
