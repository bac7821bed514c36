import { CheckCheck } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { plural } from '../../core/text';
import { useChange } from '../data/use-change';
import { useQuery } from '../data/use-query';
import { Button } from '../kit/Button';
import { ActionDialog } from '../shell/ActionDialog';
import { useDated } from './changes/use-dated';

/** Offers to accept a series' change as the new normal. It shows nothing while there is none. */
export function AcceptChange({ seriesId }: { seriesId: string }): ReactNode {
  const change = useChange(seriesId);
  const dated = useDated(seriesId);
  const [asking, setAsking] = useState(false);
  const standing = useQuery(asking ? seriesId : undefined, (api, id) =>
    api.changes.standing(id),
  ).data;
  if (!change && asking) setAsking(false);
  if (!change) return null;
  const isSuite = standing?.prompts.some((prompt) => prompt.seriesId);
  const baselines = standing?.baselinesToMove ?? 0;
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
          <p>{dated(change.sentence)}</p>
          <p>
            Later answers are compared with these, so a return to the old ones is a change.
            {isSuite && ' This holds for the prompts’ own series too.'}
          </p>
          {baselines > 0 && (
            <p>
              <strong>
                {baselines === 1
                  ? 'The pinned baseline moves'
                  : `${plural(baselines, 'pinned baseline')} move`}{' '}
                to the latest run.
              </strong>
            </p>
          )}
        </ActionDialog>
      )}
    </>
  );
}
