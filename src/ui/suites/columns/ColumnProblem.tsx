import { useState, type ReactNode } from 'react';
import { EndpointDialog } from '../../endpoints/EndpointDialog';
import { useEndpoints } from '../../endpoints/secrets';
import { Button } from '../../kit/Button';
import { Notice } from '../../kit/Notice';

interface Props {
  tone: 'warn' | 'critical';
  endpointId?: string;
  needsKey?: boolean;
  children: ReactNode;
}

/** Says why a column cannot be asked, beside the way to its endpoint's key and address. */
export function ColumnProblem({ tone, endpointId, needsKey, children }: Props): ReactNode {
  const known = useEndpoints().endpoints?.find(({ endpoint }) => endpoint.id === endpointId);
  const [isEditing, setEditing] = useState(false);
  const action = known && (
    <Button compact onClick={() => setEditing(true)}>
      {needsKey ? 'Enter the key' : 'Edit the endpoint'}
    </Button>
  );
  return (
    <>
      <Notice {...{ tone, action }}>{children}</Notice>
      {known && isEditing && (
        <EndpointDialog
          // The form puts the focus on the key of an endpoint that is locked.
          editing={{ ...known, locked: known.locked || Boolean(needsKey) }}
          onClose={() => setEditing(false)}
        />
      )}
    </>
  );
}
