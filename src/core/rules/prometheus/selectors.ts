import { FIELD_NAMES, FIELDS, isField } from '../../episodes/fields';
import { derivedNamed } from '../language/derived';
import { columnOf, nodesOf } from '../language/names';
import type { Tree } from '../language/tree';
import { treesOf, type CompiledRule } from '../rule';
import { atom, duration, seriesMatcher, type PromQuery } from './syntax';

export type Name = Extract<Tree, { kind: 'name' }>;

/** The series that an alert is for. */
export type Scope = { only: readonly string[] } | { except: readonly string[] };

/** What a rule's expressions are translated against. */
export interface Context {
  columns: readonly string[];
  step: number | undefined;
  scope: Scope;
  /** The first name that the rule reads in each series. It lends its labels to what has none. */
  anchor: Name | undefined;
  /** Whether the value is a divisor or may be compared with 0, where no tolerance hides rounding. */
  needsExactZero?: boolean;
}

export function prometheusNamesIn(tree: Tree): Name[] {
  return nodesOf(tree).filter((node) => node.kind === 'name');
}

export function anchorOf(rule: CompiledRule): Name | undefined {
  return treesOf(rule)
    .flatMap(prometheusNamesIn)
    .find(({ series }) => series === undefined);
}

export function hasWindow(rule: CompiledRule): boolean {
  return treesOf(rule)
    .flatMap(nodesOf)
    .some(({ kind }) => kind === 'window');
}

export function isInScope(scope: Scope, name: string): boolean {
  return 'only' in scope ? scope.only.includes(name) : !scope.except.includes(name);
}

/** It is empty for a scope that takes in every series. */
export function scopeMatcher(scope: Scope): string {
  if ('only' in scope) return seriesMatcher(scope.only);
  return scope.except.length > 0 ? seriesMatcher(scope.except, true) : '';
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
  const matcher = series === undefined ? scopeMatcher(context.scope) : seriesMatcher([series]);
  const metric = prometheusName(columnNamed(name, context.columns));
  return matcher ? `${metric}{${matcher}}` : metric;
}

/** The name's value `ago` milliseconds earlier. */
export function selectorFor(name: Name, context: Context, ago = 0): PromQuery {
  const text = selector(name, context) + offsetBy(ago);
  return name.series === undefined ? atom(text, 'each') : atom(`max(${text})`, 'single');
}
