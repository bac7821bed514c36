import { nodesOf } from './language/names';
import { parse } from './language/parsing/parse';
import { print } from './language/print';
import { EXPRESSION_FIELDS, type Rule } from './rule';

function renamedIn(text: string, from: string, to: string): string {
  const parsed = parse(text);
  if (!parsed.ok) return text;
  // From the right, so that the places still to come stay true.
  return nodesOf(parsed.tree).reduceRight(
    (changed, node) =>
      node.kind === 'name' && node.series === from.normalize()
        ? changed.slice(0, node.from) + print({ ...node, series: to }) + changed.slice(node.to)
        : changed,
    text,
  );
}

/** The rule with `to` wherever it names the series `from`, and all else as it was written. */
export function withSeriesRenamed(rule: Rule, from: string, to: string): Rule {
  const renamed = { ...rule };
  for (const field of EXPRESSION_FIELDS) {
    const text = rule[field];
    if (text !== undefined) renamed[field] = renamedIn(text, from, to);
  }
  const isRenamed = (name: string): boolean => name.normalize() === from.normalize();
  if (rule.series?.some(isRenamed)) {
    renamed.series = [...new Set(rule.series.map((name) => (isRenamed(name) ? to : name)))];
  }
  return renamed;
}
