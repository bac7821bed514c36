import { ANSWERS_CHANGED, FIELDS, isMetric } from '../../core/episodes/fields';
import type { ReadSeries } from '../../core/formats/types';
import { nodesOf } from '../../core/rules/language/names';
import type { Tree } from '../../core/rules/language/tree';
import {
  checkRule,
  compileRule,
  covers,
  treesOf,
  type CompiledRule,
  type Rule,
} from '../../core/rules/rule';
import { describeRuleProblem, readRulesFile } from '../../core/rules/read-rules-file';
import { readTextFile } from '../files';
import { seriesAdvice } from '../series-name';
import { Failure, warn, type Terminal } from '../terminal';

export async function readRules(path: string): Promise<Rule[]> {
  const file = readRulesFile(await readTextFile(path));
  if (!file.ok) throw new Failure(`${path}: ${file.message}`);
  return file.rules;
}

export function namesIn(rule: CompiledRule): (Tree & { kind: 'name' })[] {
  return treesOf(rule)
    .flatMap((tree) => nodesOf(tree))
    .filter((node) => node.kind === 'name');
}

export function readsChanges(rule: CompiledRule): boolean {
  return namesIn(rule).some(({ name, series }) => name === ANSWERS_CHANGED && series === undefined);
}

/** Recorded answers gain `answers_changed` only once a prompt recurs, but a rule may wait for it. */
export type RuledSeries = Pick<ReadSeries, 'name' | 'episodes'> & { hasAnswers: boolean };

/**
 * Whether `typed` is one slip of the keys away from `known`, or lacks only its ending. A changed
 * number is no slip, since `p99` and `p95` are different metrics.
 */
function isNearMiss(typed: string, known: string): boolean {
  if (known.startsWith(`${typed}_`)) return true;
  let [a, b] = [typed, known];
  while (a && a[0] === b[0]) [a, b] = [a.slice(1), b.slice(1)];
  while (a && a.at(-1) === b.at(-1)) [a, b] = [a.slice(0, -1), b.slice(0, -1)];
  if (/^\d+$/.test(a + b)) return false;
  return (a.length <= 1 && b.length <= 1) || (a.length === 2 && b === `${a[1]}${a[0]}`);
}

/**
 * Compiles the enabled rules, checked against the input. One file may serve many inputs, so a metric that
 * this one lacks is taken for a mistake only if it is nearly a name that exists, or if no rule
 * would be left that can read the input.
 */
export function rulesFor(
  input: RuledSeries[],
  rules: Rule[],
  path: string,
  terminal: Terminal,
): CompiledRule[] {
  const series = input.map(({ name }) => name);
  const columns = new Set(input.flatMap(({ episodes }) => [...episodes.columns.keys()]));
  if (input.some(({ hasAnswers }) => hasAnswers)) columns.add(ANSWERS_CHANGED);
  const metrics = [...columns].filter(isMetric);
  const known = [
    ...Object.values(FIELDS).map(({ short }) => short),
    ...Object.keys(FIELDS),
    ...metrics,
  ];
  const isReadable = (rule: Rule): boolean =>
    rule.enabled !== false &&
    checkRule(rule, { metrics }).every(({ severity }) => severity !== 'error');
  const isLenient = rules.some(isReadable);
  if (rules.every(({ enabled }) => enabled === false))
    warn(terminal, `${path} has no enabled rule.`);
  return rules.flatMap((rule, index) => {
    if (rule.enabled === false) return [];
    const compiled = compileRule(rule);
    const absent = namesIn(compiled)
      .map(({ name }) => name)
      .filter((name) => !known.some((each) => isNearMiss(name.toLowerCase(), each.toLowerCase())));
    const problems = checkRule(rule, {
      series,
      metrics: isLenient ? [...metrics, ...absent] : metrics,
    });
    const applies = series.some((name) => covers(compiled, name));
    for (const problem of problems) {
      if (!applies && problem.field !== 'series') continue;
      const advice = problem.message.startsWith('No series is called') ? seriesAdvice(series) : '';
      const sentence =
        describeRuleProblem(problem, `${path}: Rule ${index + 1} ("${rule.name}")`) + advice;
      if (problem.severity === 'error') throw new Failure(sentence);
      warn(terminal, sentence);
    }
    return [compiled];
  });
}
