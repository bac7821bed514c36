import { useState, type ReactNode } from 'react';
import type { MonitorSummary } from '../../workspace/monitors';
import { Button } from '../kit/Button';
import { EndpointDialog } from '../endpoints/EndpointDialog';
import { useEndpoints, type KnownEndpoint } from '../endpoints/secrets';

/** Asks for the first key that a monitor lacks. */
export function EnterKey({ monitor }: { monitor: MonitorSummary }): ReactNode {
  const { endpoints } = useEndpoints();
  const [editing, setEditing] = useState<KnownEndpoint>();
  const lacking = endpoints?.find(
    ({ endpoint, locked }) => locked && monitor.locked.includes(endpoint.id),
  );
  return (
    <>
      <Button compact disabled={!lacking} onClick={() => setEditing(lacking)}>
        Enter the key
      </Button>
      {editing && <EndpointDialog editing={editing} onClose={() => setEditing(undefined)} />}
    </>
  );
}
