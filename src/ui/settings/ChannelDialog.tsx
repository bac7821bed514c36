import { useState, type ReactNode } from 'react';
import { freeName } from '../../core/text';
import { kindOfUrl } from '../../core/alerts/webhook-target';
import type { ChannelInfo } from '../../workspace/outbox';
import { SelectField, TextField } from '../kit/Field';
import { askForDesktop, desktopProblem } from '../shell/notices/desktop';
import { ActionDialog } from '../shell/ActionDialog';
import { CHANNEL_KINDS, type ChannelKind } from './channel-kinds';

const KINDS = Object.entries(CHANNEL_KINDS).map(([value, { label }]) => ({
  value: value as ChannelKind,
  label,
}));

interface Props {
  editing?: ChannelInfo;
  takenNames: string[];
  onClose: () => void;
}

export function ChannelDialog({ editing, takenNames, onClose }: Props): ReactNode {
  const [kind, setKind] = useState(editing?.kind ?? 'webhook');
  const [name, setName] = useState(editing?.name ?? '');
  const [url, setUrl] = useState('');
  const { label, help } = CHANNEL_KINDS[kind];
  const suggestedName = editing?.name ?? freeName(label, takenNames);
  return (
    <ActionDialog
      title={editing ? 'Edit the channel' : 'Add a channel'}
      action="Save"
      onClose={onClose}
      work={async (api) => {
        if (kind === 'desktop' && editing?.kind !== 'desktop') {
          await askForDesktop();
          const problem = desktopProblem('Save again, and allow them when the browser asks.');
          if (problem) throw new Error(problem);
        }
        await api.channels.save({ id: editing?.id, kind, name: name.trim() || suggestedName, url });
      }}
    >
      <SelectField label="Kind" hint={help} value={kind} options={KINDS} onChange={setKind} />
      {kind !== 'desktop' && (
        <TextField
          label="Webhook URL"
          mono
          autoFocus
          inputMode="url"
          spellCheck={false}
          placeholder={editing?.maskedUrl || 'https://'}
          hint={
            editing?.maskedUrl
              ? 'Leave it empty to keep the saved one.'
              : 'It is kept in this browser, and never shown again or exported.'
          }
          value={url}
          onChange={(next) => {
            setUrl(next);
            const known = kindOfUrl(next.trim());
            if (known !== 'webhook') setKind(known);
          }}
        />
      )}
      <TextField
        label="Name"
        hint="How a rule refers to it."
        placeholder={suggestedName}
        maxLength={80}
        value={name}
        onChange={setName}
      />
    </ActionDialog>
  );
}
