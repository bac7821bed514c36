import './request.css';
import type { ReactNode } from 'react';
import type { FieldRule, FieldRules } from '../../../core/agreement/field-rules';
import { RemoveButton } from '../../kit/Button';
import { useRemovals } from '../../kit/Undo';

interface Props {
  rules: FieldRules | undefined;
  onChange: (rules: FieldRules | undefined) => void;
}

function ruleInWords(rule: FieldRule): string {
  if (typeof rule === 'number') return `± ${rule}`;
  return rule === 'ignore' ? 'ignored' : 'counts';
}

/** The rules stay in sight, because one that was forgotten could hide a difference. */
export function FieldRuleList({ rules, onChange }: Props): ReactNode {
  const entries = Object.entries(rules ?? {});
  const { remove, undoNotice } = useRemovals(rules, onChange);
  const removeRule = (name: string): void => {
    const kept = entries.filter(([other]) => other !== name);
    remove(`the rule for ${name}`, kept.length > 0 ? Object.fromEntries(kept) : undefined);
  };
  if (entries.length === 0) return undoNotice;
  return (
    <div className="row field-rules small" role="group" aria-label="Rules for fields">
      <span className="muted">Fields</span>
      {entries.map(([name, rule]) => (
        <span key={name} className="field-rule">
          <span className="truncate" title={name}>
            {name}
          </span>{' '}
          <span className="muted">{ruleInWords(rule)}</span>
          <RemoveButton label={`Remove the rule for ${name}`} onClick={() => removeRule(name)} />
        </span>
      ))}
      {undoNotice}
    </div>
  );
}
