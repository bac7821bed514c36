import { Repeat } from 'lucide-react';
import { useState, type ComponentProps, type ReactNode } from 'react';
import type { Probe } from '../../core/probes/run';
import type { MonitorTarget } from '../../workspace/monitors';
import { Button } from '../kit/Button';
import { deferred } from '../kit/deferred';

const MonitorDialog = deferred(async () => (await import('./MonitorDialog')).MonitorDialog);

interface Props extends ComponentProps<typeof Button> {
  /** Called at a click. Without a target, nothing opens. */
  target: () => MonitorTarget | undefined;
  /** The probe that the target was edited from. */
  editedFrom?: Probe;
  /** The model of the run that is to be repeated, which may not be its endpoint's. */
  model?: string;
}

export function MonitorButton({ target, editedFrom, model, ...look }: Props): ReactNode {
  const [chosen, setChosen] = useState<MonitorTarget>();
  return (
    <>
      <Button icon={Repeat} onClick={() => setChosen(target())} {...look}>
        Monitor this
      </Button>
      {chosen && (
        <MonitorDialog
          target={chosen}
          editedFrom={editedFrom}
          model={model}
          onClose={() => setChosen(undefined)}
        />
      )}
    </>
  );
}
