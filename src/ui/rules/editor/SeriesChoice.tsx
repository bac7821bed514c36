import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../../kit/Button';
import { SelectField } from '../../kit/Field';
import { FIELD_LABELS } from '../field-wording';
import type { Editing } from './editing';

export function SeriesChoice({ rule, scope, problems, onChange }: Editing): ReactNode {
  const chosen = rule.series ?? [];
  const choose = (names: string[]): void =>
    onChange({ series: names.length > 0 ? names : undefined });
  const others = (scope.series ?? []).filter((name) => !chosen.includes(name));
  return (
    <div className="rule-wide stack tight">
      <SelectField
        label={FIELD_LABELS.series}
        hint={problems.find(({ field }) => field === 'series')?.message}
        value=""
        options={[
          { value: '', label: rule.series ? 'Add a series…' : 'All series' },
          ...others.map((name) => ({ value: name, label: name })),
        ]}
        onChange={(name) => name && choose([...chosen, name])}
      />
      {chosen.length > 0 && (
        <div className="row rule-series">
          {chosen.map((name) => (
            <Button
              key={name}
              compact
              aria-label={`Remove ${name}`}
              onClick={() => choose(chosen.filter((other) => other !== name))}
            >
              <span className="truncate">{name}</span> <X aria-hidden />
            </Button>
          ))}
        </div>
      )}
    </div>
  );
}
