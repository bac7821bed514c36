import type { ReactNode } from 'react';
import { Checkbox, SelectField } from '../../kit/Field';
import { useQuery } from '../../data/use-query';
import { FIELD_LABELS } from '../field-wording';
import type { Editing } from './editing';

const REACHES = [
  { value: 'all', label: 'All channels' },
  { value: 'chosen', label: 'Only those ticked' },
] as const;

export function ChannelChoice({ rule: { channels: chosen }, onChange }: Editing): ReactNode {
  const { data } = useQuery(null, (api) => api.channels.list());
  const known = data?.map(({ name }) => name) ?? [];
  let hint: string | undefined;
  if (chosen?.length === 0) hint = 'Only the app itself is told.';
  if (data?.length === 0) hint = 'Only the app itself is told. Add channels in Settings.';
  return (
    <div className="rule-wide stack tight">
      <SelectField
        label={FIELD_LABELS.channels}
        hint={hint}
        value={chosen ? 'chosen' : 'all'}
        options={REACHES}
        onChange={(reach) => onChange({ channels: reach === 'all' ? undefined : known })}
      />
      {chosen && (
        <div className="row">
          {[...new Set([...known, ...chosen])].map((name) => (
            <Checkbox
              key={name}
              label={!data || known.includes(name) ? name : `${name} (not configured)`}
              checked={chosen.includes(name)}
              onChange={(checked) =>
                onChange({
                  channels: checked ? [...chosen, name] : chosen.filter((other) => other !== name),
                })
              }
            />
          ))}
        </div>
      )}
    </div>
  );
}
