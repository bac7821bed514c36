import { shorten } from '../../../text';
import { addedPercentWarnings } from './added-percent';
import { functionNamed } from '../catalogue';
import { certaintyWarnings } from './certainty';
import { groupingWarnings } from './grouping';
import { BUILT_IN_NAMES, columnOf, fieldOf, isCondition, nodesOf, partsOf, usesOf } from '../names';
import { nearest } from '../nearest';
import { parse } from '../parsing/parse';
import { print, printName } from '../print';
import { errorAt, replacement } from '../parsing/scanner';
import { isSeasonal } from '../seasons';
import type { Problem, Scope, Tree, Validation } from '../tree';

const SHORT_NAMES = BUILT_IN_NAMES.map((field) => field.short);

type Name = Extract<Tree, { kind: 'name' }>;

function unknownName(node: Name, { metrics }: Scope): Problem | undefined {
  if (!metrics || fieldOf(node.name) || columnOf(node.name, metrics)) return undefined;
  const name = nearest(node.name, [...SHORT_NAMES, ...metrics]);
  const cause = `No field or metric is called "${shorten(node.name, 60)}".`;
  if (name === undefined) return errorAt(node, `${cause} Use one such as ci, ema or al.`);
  return errorAt(node, `${cause} Did you mean ${printName(name)}?`, [
    replacement(node, print({ ...node, name })),
  ]);
}

function unknownSeries(node: Name, scope: Scope): Problem | undefined {
  if (node.series === undefined || !scope.series) return;
  if (scope.series.some((name) => name.normalize() === node.series)) return;
  const series = nearest(node.series, scope.series);
  const cause = `No series is called "${shorten(node.series, 60)}".`;
  if (series === undefined) return errorAt(node, `${cause} Check its name under Episodes.`);
  return errorAt(node, `${cause} Did you mean "${series}"?`, [
    replacement(node, print({ ...node, series })),
  ]);
}

/** `usual(latency)` parses as the metric `usual` in a series, but most likely lacks its period. */
function missingPeriod(node: Name): Problem | undefined {
  const entry = functionNamed(node.name);
  if (!entry || !isSeasonal(entry.name) || node.series === undefined) return undefined;
  const meant = `${entry.name}(${printName(node.series)}, 1d)`;
  return errorAt(node, `${entry.name} needs to know how far to look back, as in ${meant}.`, [
    replacement(node, meant),
  ]);
}

function nameError(node: Name, scope: Scope): Problem | undefined {
  const unknown = unknownName(node, scope) ?? unknownSeries(node, scope);
  const namesSeries = scope.series?.some((name) => name.normalize() === node.series);
  return unknown && !namesSeries ? (missingPeriod(node) ?? unknown) : unknown;
}

function notACondition(node: Tree, text: string): Problem {
  const written = text.slice(node.from, node.to);
  const isScore = node.kind === 'name' && fieldOf(node.name)?.kind === 'score';
  const compared = `${written} > ${isScore ? '45%' : '0'}`;
  return errorAt(
    node,
    `${shorten(written, 60)} is a number, and a condition is needed here. Compare it with something.`,
    node.kind === 'number' ? [] : [replacement(node, compared)],
  );
}

function errorsIn(tree: Tree, text: string, scope: Scope): Problem[] {
  const mustBeConditions = new Set([tree]);
  return nodesOf(tree).flatMap((node) => {
    const counts = node.kind === 'window' && node.name === 'count';
    if (counts || node.kind === 'logic' || node.kind === 'not') {
      for (const part of partsOf(node)) mustBeConditions.add(part);
    }
    const unknown = node.kind === 'name' && nameError(node, scope);
    if (unknown) return unknown;
    return mustBeConditions.has(node) && !isCondition(node) ? notACondition(node, text) : [];
  });
}

/** Everything that is wrong with a condition, or doubtful, in the order of the text. */
export function checkExpression(text: string, scope: Scope = {}): Validation {
  const parsed = parse(text);
  if (!parsed.ok) return { problems: [parsed.problem], functions: [], series: [] };
  const { tree } = parsed;
  const { functions, series } = usesOf(tree);
  const errors = errorsIn(tree, text, scope);
  if (errors.length > 0) return { problems: errors, functions, series };
  const problems = [
    ...groupingWarnings(tree),
    ...certaintyWarnings(tree),
    ...addedPercentWarnings(tree),
  ];
  return { tree, problems: problems.sort((a, b) => a.from - b.from), functions, series };
}
