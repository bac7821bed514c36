import type { ReactNode } from 'react';
import type { Rule } from '../../core/rules/rule';
import { ruleInWords } from './field-wording';

export function RuleSummary({ rule, title }: { rule: Rule; title?: string }): ReactNode {
  return (
    <span className="rule-summary">
      <strong>{title ?? rule.name}</strong>
      <code>{rule.when}</code>
      <span className="muted small">{ruleInWords(rule)}</span>
    </span>
  );
}
