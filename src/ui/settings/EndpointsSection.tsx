import { Bird, KeyRound, Pencil, Plus, Trash2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { whereItRuns } from '../../core/probes/endpoint';
import { endpointLabel } from '../../core/probes/identity';
import { Badge } from '../kit/Badge';
import { Button, IconButton } from '../kit/Button';
import { Notice } from '../kit/Notice';
import { DeleteEndpointDialog } from '../endpoints/DeleteEndpointDialog';
import { EndpointDialog } from '../endpoints/EndpointDialog';
import { useEndpoints, type KnownEndpoint } from '../endpoints/secrets';
import { useCanaryStart } from '../monitors/use-canary-start';
import { SettingsSection } from './SettingsSection';

function KeyBadge({
  known: { usesSecrets, locked, remembered },
}: {
  known: KnownEndpoint;
}): ReactNode {
  if (!usesSecrets) return null;
  const kept = remembered ? 'Key remembered' : 'Key kept until reload';
  return (
    <Badge tone={locked ? 'warn' : 'neutral'} icon={KeyRound}>
      {locked ? 'Key needed' : kept}
    </Badge>
  );
}

export function EndpointsSection(): ReactNode {
  const { endpoints = [], error } = useEndpoints();
  const [dialog, setDialog] = useState<ReactNode>();
  const canary = useCanaryStart(endpoints);
  const close = (): void => setDialog(undefined);
  return (
    <SettingsSection
      title="Endpoints"
      description="The models that you probe. A key goes only to the server it was entered for. A canary warns you when the model behind an endpoint is swapped."
      action={
        <Button icon={Plus} onClick={() => setDialog(<EndpointDialog onClose={close} />)}>
          Add an endpoint
        </Button>
      }
    >
      {error && <Notice tone="critical">{error}</Notice>}
      {endpoints.length > 0 && (
        <ul className="plain-list endpoint-list">
          {endpoints.map((known) => {
            const { endpoint } = known;
            const label = endpointLabel(endpoint);
            return (
              <li key={endpoint.id}>
                <div className="row spread">
                  <div>
                    <strong>{label}</strong>
                    <p className="muted small">{whereItRuns(endpoint)}</p>
                  </div>
                  <div className="row">
                    <KeyBadge known={known} />
                    <Button
                      compact
                      icon={Bird}
                      aria-label={`Start a canary on ${label}`}
                      onClick={() => canary.start(endpoint.id)}
                    >
                      Start a canary
                    </Button>
                  </div>
                </div>
                <IconButton
                  icon={Pencil}
                  label={`Edit ${label}`}
                  onClick={() => setDialog(<EndpointDialog editing={known} onClose={close} />)}
                />
                <IconButton
                  icon={Trash2}
                  label={`Delete ${label}`}
                  onClick={() =>
                    setDialog(<DeleteEndpointDialog endpoint={endpoint} onClose={close} />)
                  }
                />
              </li>
            );
          })}
        </ul>
      )}
      {canary.feedback}
      {dialog}
    </SettingsSection>
  );
}
