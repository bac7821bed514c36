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
}

export function MonitorButton({ target, editedFrom, ...look }: Props): ReactNode {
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
          onClose={() => setChosen(undefined)}
        />
      )}
    </>
  );
}
