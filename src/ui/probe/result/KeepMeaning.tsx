import type { ReactNode } from 'react';
import type { Run } from '../../../core/probes/run';
import { Button } from '../../kit/Button';
import { Notice } from '../../kit/Notice';
import { changeSettings, reuse, useProbeForm } from '../form-store';

/** A check covers one run, so this offers `meaning` for the probe's later runs too. */
export function KeepMeaning({ run }: { run: Run }): ReactNode {
  const isInForm = useProbeForm(
    ({ settings }) => settings.method === 'meaning' && settings.prompt === run.settings.prompt,
  );
  if (run.pairs.method !== 'meaning' || run.settings.method !== 'answer') return null;
  if (isInForm) return <Notice>The form now has this probe with the method “Same meaning”.</Notice>;
  const keep = (): void => {
    reuse(run);
    changeSettings({ method: 'meaning' });
  };
  return (
    <Notice
      action={
        <Button compact onClick={keep}>
          Always check meaning
        </Button>
      }
    >
      The check covers these answers. In the series, this run and later ones stay unassessed.
    </Notice>
  );
}
