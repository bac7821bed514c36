import { FIELD_NAMES, FIELDS, isField } from '../../episodes/fields';
import { derivedNamed } from '../language/derived';
import { columnOf, nodesOf } from '../language/names';
import type { Tree } from '../language/tree';
import { atom, duration, seriesMatcher, type PromQuery } from './syntax';

export type Name = Extract<Tree, { kind: 'name' }>;

/** What a rule's expressions are translated against. */
export interface Context {
  columns: readonly string[];
  step: number | undefined;
  /** The series that the rule covers. All if absent. */
  covered: readonly string[] | undefined;
  /** The first name that the rule reads in each series. It lends its labels to what has none. */
  anchor: Name | undefined;
}

export function prometheusNamesIn(tree: Tree): Name[] {
  return nodesOf(tree).filter((node) => node.kind === 'name');
}

/** Prometheus cannot work out a derived name, so it is given that as a gauge of its own. */
export function columnNamed(name: string, columns: readonly string[]): string {
  return derivedNamed(name)?.short ?? columnOf(name, new Set([...columns, ...FIELD_NAMES])) ?? name;
}

/** A character that a metric's name cannot hold becomes its code, so that names stay apart. */
export function prometheusName(column: string): string {
  const name = isField(column) ? FIELDS[column].short : column;
  return `waver_${name.replace(/\W/gu, (other) => `_x${other.codePointAt(0)!.toString(16)}_`)}`;
}

export function offsetBy(ms: number): string {
  return ms > 0 ? ` offset ${duration(ms)}` : '';
}

export function selector({ name, series }: Name, context: Context): string {
  const names = series === undefined ? context.covered : [series];
  const metric = prometheusName(columnNamed(name, context.columns));
  return names ? `${metric}{${seriesMatcher(names)}}` : metric;
}

/** The name's value `ago` milliseconds earlier. */
export function selectorFor(name: Name, context: Context, ago = 0): PromQuery {
  const text = selector(name, context) + offsetBy(ago);
  return name.series === undefined ? atom(text, 'each') : atom(`max(${text})`, 'single');
}
