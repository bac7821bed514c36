import './request.css';
import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { FieldRule, FieldRules } from '../../../core/agreement/field-rules';
import { IconButton } from '../../kit/Button';

interface Props {
  rules: FieldRules;
  onChange: (rules: FieldRules | undefined) => void;
}

function ruleInWords(rule: FieldRule): string {
  if (typeof rule === 'number') return `± ${rule}`;
  return rule === 'ignore' ? 'ignored' : 'counts';
}

/** The rules stay in sight, because one that was forgotten could hide a difference. */
export function FieldRuleList({ rules, onChange }: Props): ReactNode {
  const entries = Object.entries(rules);
  const remove = (name: string): void => {
    const kept = entries.filter(([other]) => other !== name);
    onChange(kept.length > 0 ? Object.fromEntries(kept) : undefined);
  };
  if (entries.length === 0) return null;
  return (
    <div className="row field-rules small" role="group" aria-label="Rules for fields">
      <span className="muted">Fields</span>
      {entries.map(([name, rule]) => (
        <span key={name} className="field-rule">
          <span className="truncate" title={name}>
            {name}
          </span>{' '}
          <span className="muted">{ruleInWords(rule)}</span>
          <IconButton icon={X} label={`Remove the rule for ${name}`} onClick={() => remove(name)} />
        </span>
      ))}
    </div>
  );
}
