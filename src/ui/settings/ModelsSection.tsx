import { Trash2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { BROWSER_MODELS, type ModelId } from '../../core/browser-models';
import { Button } from '../kit/Button';
import { formatBytes } from '../kit/format';
import { formatTime } from '../kit/time';
import { ActionDialog } from '../shell/ActionDialog';
import { useWorkspace } from '../data/workspace';
import { ModelOffer } from '../models/ModelOffer';
import { SettingsSection } from './SettingsSection';

function ModelRow({ id }: { id: ModelId }): ReactNode {
  const { label, purpose, withoutIt } = BROWSER_MODELS[id];
  const installed = useWorkspace((state) => state.models[id]);
  const [isRemoving, setRemoving] = useState(false);
  return (
    <div className="stack tight">
      <div className="row spread">
        <div>
          <strong>{label}</strong>
          <p className="muted small">{purpose}</p>
          <p className="small" role="status">
            {installed &&
              `In this browser: ${formatBytes(installed.bytes)}, ${installed.source === 'disk' ? 'chosen from disk' : 'downloaded'} on ${formatTime(installed.time)}.`}
          </p>
        </div>
        {installed && (
          <Button compact icon={Trash2} onClick={() => setRemoving(true)}>
            Remove
          </Button>
        )}
      </div>
      {!installed && <ModelOffer id={id} />}
      {isRemoving && (
        <ActionDialog
          title={`Remove the ${label.toLowerCase()}?`}
          action="Remove"
          danger
          work={(api) => api.models.remove(id)}
          onClose={() => setRemoving(false)}
        >
          <p>{withoutIt}</p>
        </ActionDialog>
      )}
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
