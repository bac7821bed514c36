import { Trash2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import {
  BROWSER_MODELS,
  kindOf,
  type InstalledModel,
  type ModelId,
  type ModelKey,
} from '../../core/browser-models';
import { Button } from '../kit/Button';
import { formatBytes } from '../kit/format';
import { formatTime } from '../kit/time';
import { ActionDialog } from '../shell/ActionDialog';
import { useWorkspace } from '../data/workspace';
import { giveEndpoint } from '../models/chat-endpoint';
import { ModelOffer } from '../models/ModelOffer';
import { SettingsSection } from './SettingsSection';

function StoredModel({
  modelKey,
  model,
}: {
  modelKey: ModelKey;
  model: InstalledModel;
}): ReactNode {
  const { label, withoutIt } = BROWSER_MODELS[kindOf(modelKey)];
  const { name, bytes, source, time } = model;
  const [isRemoving, setRemoving] = useState(false);
  return (
    <div className="row spread">
      <div>
        {name && <p className="verbatim">{name}</p>}
        <p className="small">
          In this browser: {formatBytes(bytes)},{' '}
          {source === 'disk' ? 'chosen from disk' : 'downloaded'} on {formatTime(time)}.
        </p>
      </div>
      <Button
        compact
        icon={Trash2}
        aria-label={name && `Remove ${name}`}
        onClick={() => setRemoving(true)}
      >
        Remove
      </Button>
      {isRemoving && (
        <ActionDialog
          title={`Remove the ${label.toLowerCase()}?`}
          action="Remove"
          danger
          work={(api) => api.models.remove(modelKey)}
          onClose={() => setRemoving(false)}
        >
          {name && <strong className="verbatim">{name}</strong>}
          <p>{withoutIt}</p>
        </ActionDialog>
      )}
    </div>
  );
}

function ModelRow({ id }: { id: ModelId }): ReactNode {
  const { label, purpose } = BROWSER_MODELS[id];
  const models = useWorkspace((state) => state.models);
  const keys = (Object.keys(models) as ModelKey[]).filter(
    (key) => models[key] && kindOf(key) === id,
  );
  return (
    <div className="stack tight">
      <div>
        <strong>{label}</strong>
        <p className="muted small">{purpose}</p>
      </div>
      <div className="stack tight" role="status">
        {keys.map((key) => (
          <StoredModel key={key} modelKey={key} model={models[key]!} />
        ))}
      </div>
      {(id === 'chat' || keys.length === 0) && <ModelOffer id={id} onAdded={giveEndpoint} />}
    </div>
  );
}

export function ModelsSection(): ReactNode {
  return (
    <SettingsSection
      title="Models in this browser"
      description="A model is fetched only when you ask. Backups do not hold it."
    >
      {(Object.keys(BROWSER_MODELS) as ModelId[]).map((id) => (
        <ModelRow key={id} id={id} />
      ))}
    </SettingsSection>
  );
}
