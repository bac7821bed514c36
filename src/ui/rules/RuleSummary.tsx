import type { ReactNode } from 'react';
import { describeRule } from '../../core/rules/describe';
import type { Rule } from '../../core/rules/rule';

export function RuleSummary({ rule, title }: { rule: Rule; title?: string }): ReactNode {
  return (
    <span className="rule-summary">
      <strong>{title ?? rule.name}</strong>
      <code>{rule.when}</code>
      <span className="muted small">{describeRule(rule)}</span>
    </span>
  );
}
