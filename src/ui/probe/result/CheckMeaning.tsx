import { ScanText } from 'lucide-react';
import { useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import { Button } from '../../kit/Button';
import { Dialog } from '../../kit/Dialog';
import { Notice } from '../../kit/Notice';
import { TaskProgress } from '../../kit/TaskProgress';
import { useTask } from '../../data/use-task';
import { useWorkspace } from '../../data/workspace';
import { ModelOffer } from '../../models/ModelOffer';
import { useLiveRun } from '../run-store';
import type { ShownScoring } from './use-scoring';

/** One click checks the answers by `meaning`. Without the model, it offers that first. */
export function CheckMeaning({ scoring }: { scoring: ShownScoring }): ReactNode {
  const { original, question, pairs, show } = scoring;
  const hasModel = useWorkspace((state) => state.models.meaning !== undefined);
  const isUnderWay = useLiveRun(
    ({ live }) => live?.state === 'running' && live.unchecked?.id === original.id,
  );
  const [isOffering, setOffering] = useState(false);
  const [saveError, setSaveError] = useState<string>();
  const task = useTask();

  const check = async (): Promise<void> => {
    const done = await task.run((api, watched) =>
      api.probes.checkMeaning(original.id, question, watched),
    );
    if (!done) return;
    setSaveError(done.value.saveError);
    show(done.value.saved ? undefined : { pairs: done.value.pairs });
  };

  // The user asked for a check, so it starts by itself once the model has arrived.
  const checkAsAsked = useEffectEvent(() => isOffering && void check());
  useEffect(
    () =>
      useWorkspace.subscribe(({ models }, before) => {
        if (!models.meaning || before.models.meaning) return;
        checkAsAsked();
        setOffering(false);
      }),
    [],
  );

  if (isUnderWay) return <p className="muted">The model is checking their meaning now.</p>;
  // A finished check would only find the same again.
  const isChecked = pairs.method === 'meaning' && !pairs.problem;
  if (isChecked)
    return (
      <>
        {pairs.limit && <p className="muted">{pairs.limit}</p>}
        {saveError && <Notice tone="warn">Not saved. {saveError}</Notice>}
      </>
    );
  return (
    <div className="stack tight">
      <div className="row">
        <Button
          variant="primary"
          icon={ScanText}
          disabled={task.running}
          onClick={() => (hasModel ? void check() : setOffering(true))}
        >
          Check meaning
        </Button>
        <span className="muted small">A small model reads the answers in this browser.</span>
      </div>
      <TaskProgress task={task} onCancel={task.cancel} />
      {task.error && <Notice tone="critical">{task.error}</Notice>}
      {isOffering && (
        <Dialog
          title="Get the meaning model"
          onClose={() => setOffering(false)}
          footer={<Button onClick={() => setOffering(false)}>Close</Button>}
        >
          <p>
            Checking meaning takes a small model for English, which runs in this browser. Your
            answers are sent nowhere, and the check starts as soon as the model is here.
          </p>
          <ModelOffer id="meaning" primary />
        </Dialog>
      )}
    </div>
  );
}
