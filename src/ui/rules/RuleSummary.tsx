import type { ReactNode } from 'react';
import type { Rule } from '../../core/rules/rule';
import { useNoun } from '../data/episode-noun';
import { ruleInWords } from './field-wording';

export function RuleSummary({ rule, title }: { rule: Rule; title?: string }): ReactNode {
  const noun = useNoun();
  return (
    <span className="rule-summary">
      <strong>{title ?? rule.name}</strong>
      <code>{rule.when}</code>
      <span className="muted small">{ruleInWords(rule, noun)}</span>
    </span>
  );
}
