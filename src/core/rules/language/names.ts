import {
  ANSWERS_CHANGED,
  FIELD_NAMES,
  FIELDS,
  TIME,
  type Field,
  type FieldName,
} from '../../episodes/fields';
import { DERIVED_NAMES, derivedNamed } from './derived';
import type { Connective, Tree } from './tree';

/** The names that a rule may use whatever series there are. Any other is one of the user's metrics. */
export const BUILT_IN_NAMES: readonly Field[] = [
  ...Object.values(FIELDS),
  { kind: 'flag', short: ANSWERS_CHANGED, label: 'Answers changed', highest: 1 },
  ...DERIVED_NAMES,
];

function fieldNameOf(name: string): FieldName | undefined {
  const lower = name.toLowerCase();
  return FIELD_NAMES.find((field) => field === lower || FIELDS[field].short === lower);
}

/** What a built-in name stands for; undefined for a metric. */
export function fieldOf(name: string): Field | undefined {
  const field = fieldNameOf(name);
  return field ? FIELDS[field] : BUILT_IN_NAMES.find(({ short }) => short === name.toLowerCase());
}

/**
 * The column that a name reads: `ci` is `ci_out`. Letter case matters only between twins. A derived
 * name reads its source, unless the series has a metric of that very name.
 */
export function columnOf(name: string, columns: Iterable<string>): string | undefined {
  const readable = [...columns].filter((column) => column !== TIME);
  const field = fieldNameOf(name);
  if (field && readable.includes(field)) return field;
  if (readable.includes(name)) return name;
  const plain = (text: string): string => text.toLowerCase().normalize();
  return (
    readable.find((column) => plain(column) === plain(name)) ??
    derivedNamed(name)?.sources.find((source) => readable.includes(source))
  );
}

export function partsOf(tree: Tree): Tree[] {
  return 'left' in tree ? [tree.left, tree.right] : 'operand' in tree ? [tree.operand] : [];
}

/** The conditions that a chain of these connectives joins at the top of `tree`. */
export function joinedBy(connectives: readonly Connective[], tree: Tree): Tree[] {
  const isJoin = tree.kind === 'logic' && connectives.includes(tree.operator);
  return isJoin ? partsOf(tree).flatMap((part) => joinedBy(connectives, part)) : [tree];
}

/** Every node, each before its parts, from left to right. */
export function nodesOf(tree: Tree): Tree[] {
  const nodes: Tree[] = [];
  const waiting = [tree];
  for (let node; (node = waiting.pop());) {
    nodes.push(node);
    waiting.push(...partsOf(node).reverse());
  }
  return nodes;
}

export interface Uses {
  /** The names that are read in the rule's own series, as they are written. */
  names: string[];
  series: string[];
  functions: string[];
  needsTimes: boolean;
}

export function usesOf(tree: Tree): Uses {
  const [names, series, functions] = [new Set<string>(), new Set<string>(), new Set<string>()];
  let needsTimes = false;
  for (const node of nodesOf(tree)) {
    if (node.kind === 'name') {
      if (node.series === undefined) names.add(node.name);
      else series.add(node.series);
    } else if (node.kind === 'abs') {
      functions.add('abs');
    } else if (node.kind === 'window') {
      functions.add(node.name);
      needsTimes ||= 'ms' in node.window;
    }
  }
  return { names: [...names], series: [...series], functions: [...functions], needsTimes };
}

export function isCondition(tree: Tree): boolean {
  if (tree.kind === 'name') return fieldOf(tree.name)?.kind === 'flag';
  return tree.kind === 'comparison' || tree.kind === 'logic' || tree.kind === 'not';
}
