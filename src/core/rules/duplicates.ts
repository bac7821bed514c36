import { canonical } from './language/canonical';
import { printSpan, sizeOf } from './language/span';
import type { RuleSpan } from './language/tree';
import { checkRule, compileRule, type Rule } from './rule';

function waitOf(span: RuleSpan | undefined): string {
  return span && sizeOf(span) > 0 ? printSpan(span) : '';
}

/**
 * Equal for rules that fire on the same episodes, whatever their names, severities and notices.
 * Undefined for a rule with an error, though a draft needs no name.
 */
export function meaningOf(rule: Rule): string | undefined {
  const problems = checkRule(rule);
  if (problems.some((each) => each.severity === 'error' && each.field !== 'name')) return undefined;
  const compiled = compileRule(rule);
  const wait = waitOf(compiled.for);
  return JSON.stringify([
    canonical(compiled.when),
    // Firing on the first true episode is firing at once.
    wait === '1' ? '' : wait,
    waitOf(compiled.keepFiringFor),
    canonical(compiled.clearWhen ?? { kind: 'not', operand: compiled.when, from: 0, to: 0 }),
    rule.series && [...new Set(rule.series)].sort(),
    compiled.validUntil,
    compiled.triggerLimit,
  ]);
}
