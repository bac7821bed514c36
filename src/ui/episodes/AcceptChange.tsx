import { CheckCheck } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useWorkspace } from '../data/workspace';
import { Button } from '../kit/Button';
import { ActionDialog } from '../shell/ActionDialog';

/** Offers to accept a series' change as the new normal. It shows nothing while there is none. */
export function AcceptChange({ seriesId }: { seriesId: string }): ReactNode {
  const sentence = useWorkspace(
    ({ datasets }) =>
      datasets.flatMap(({ series }) => series).find(({ id }) => id === seriesId)?.change?.sentence,
  );
  const [asking, setAsking] = useState(false);
  if (sentence === undefined) return null;
  return (
    <>
      <Button compact icon={CheckCheck} onClick={() => setAsking(true)}>
        Accept as the new normal
      </Button>
      {asking && (
        <ActionDialog
          title="Accept as the new normal?"
          action="Accept"
          work={(api) => api.changes.accept(seriesId).then(() => api.inbox.closeChange(seriesId))}
          onClose={() => setAsking(false)}
        >
          <p>{sentence}</p>
          <p>
            Later runs are compared with these answers, so a return to the old ones is a change.
          </p>
        </ActionDialog>
      )}
    </>
  );
}
