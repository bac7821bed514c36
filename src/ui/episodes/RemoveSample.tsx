import { useState, type ReactNode } from 'react';
import { plural } from '../../core/text';
import { useTask } from '../data/use-task';
import type { WorkerApi } from '../../worker/client';
import { Button } from '../kit/Button';
import { Notice } from '../kit/Notice';
import { ActionDialog } from '../shell/ActionDialog';
import { go, href } from '../shell/address';

const remove = (api: WorkerApi): Promise<void> => api.sample.remove().then(() => go(href('')));

/** Removes the sample with one click, unless something of the user's own depends on it. */
export function RemoveSample(): ReactNode {
  const [borrowers, setBorrowers] = useState(0);
  const task = useTask();
  const askOrRemove = async (api: WorkerApi): Promise<void> => {
    const count = await api.baselines.countCarriedFrom(await api.sample.seriesIds());
    if (count > 0) setBorrowers(count);
    else await remove(api);
  };
  return (
    <>
      <Button variant="quiet" onClick={() => void task.run(askOrRemove)}>
        Remove the sample
      </Button>
      {task.error && <Notice tone="critical">{task.error}</Notice>}
      {borrowers > 0 && (
        <ActionDialog
          title="Remove the sample?"
          action="Remove"
          danger
          work={remove}
          onClose={() => setBorrowers(0)}
        >
          <p>
            {plural(borrowers, 'series', 'series')} of your own will lose the baseline that was
            carried over from the sample. Everything else of yours stays.
          </p>
        </ActionDialog>
      )}
    </>
  );
}
