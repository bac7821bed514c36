import type { ReactNode } from 'react';
import type { Endpoint } from '../../core/probes/endpoint';
import { endpointLabel } from '../../core/probes/identity';
import { EditNotice } from '../monitors/EditNotice';
import { ActionDialog } from '../shell/ActionDialog';
import { holdSecrets } from './secrets';

interface Props {
  endpoint: Endpoint;
  onClose: () => void;
}

export function DeleteEndpointDialog({ endpoint, onClose }: Props): ReactNode {
  return (
    <ActionDialog
      title="Delete this endpoint?"
      action="Delete"
      danger
      work={(api) =>
        api.endpoints.remove(endpoint.id).then(() => holdSecrets(endpoint.id, undefined))
      }
      onClose={onClose}
    >
      <p className="verbatim">
        <strong>{endpointLabel(endpoint)}</strong> and its key are removed from this browser. Its
        runs and series stay.
      </p>
      <EditNotice edit={{ collection: 'endpoints', id: endpoint.id }} />
    </ActionDialog>
  );
}
