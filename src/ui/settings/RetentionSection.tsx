import { useState, type ReactNode } from 'react';
import { plural } from '../../core/text';
import { useQuery } from '../data/use-query';
import { useTask } from '../data/use-task';
import { Button } from '../kit/Button';
import { Notice } from '../kit/Notice';
import { NumberField } from '../kit/NumberField';
import { ActionDialog } from '../shell/ActionDialog';
import { SettingsSection } from './SettingsSection';

const USUAL_DAYS = 30;
const MOST_DAYS = 3650;
const WHAT_STAYS = 'Scores, baselines, the evidence of firings and imported answers stay.';

function LimitDialog({ initial, onClose }: { initial: number; onClose: () => void }): ReactNode {
  const [days, setDays] = useState(initial);
  const { data: older } = useQuery(days, (api) => api.retention.countOlder(days));
  return (
    <ActionDialog
      title="Keep only recent answers?"
      action={older ? 'Delete older answers' : 'Set the limit'}
      danger={Boolean(older)}
      work={(api, task) => api.retention.limit(days, task)}
      onClose={onClose}
    >
      <NumberField
        whole
        label="Keep answers for the last"
        unit="days"
        min={1}
        max={MOST_DAYS}
        value={days}
        onChange={setDays}
      />
      <p>From now on, older runs are deleted with their answers. {WHAT_STAYS}</p>
      {older !== undefined && (
        <Notice tone={older > 0 ? 'warn' : 'neutral'}>
          {older > 0
            ? `This deletes up to ${plural(older, 'run')} now, and cannot be undone.`
            : 'No run is that old yet.'}
        </Notice>
      )}
    </ActionDialog>
  );
}

export function RetentionSection(): ReactNode {
  const { data: retention, error } = useQuery(null, (api) => api.retention.get());
  const [isAsking, setAsking] = useState(false);
  const task = useTask();
  const failure = task.error ?? error;
  return (
    <SettingsSection
      title="Old answers"
      description={
        retention
          ? `Answers are kept for the last ${plural(retention.days, 'day')}. ${WHAT_STAYS}`
          : 'Every run is kept with its answers until you delete its series.'
      }
      action={
        <div className="row">
          {retention && (
            <Button onClick={() => void task.run((api) => api.retention.lift())}>
              Keep everything
            </Button>
          )}
          <Button onClick={() => setAsking(true)}>
            {retention ? 'Change the limit' : 'Set a limit'}
          </Button>
        </div>
      }
    >
      {failure && <Notice tone="critical">{failure}</Notice>}
      {isAsking && (
        <LimitDialog initial={retention?.days ?? USUAL_DAYS} onClose={() => setAsking(false)} />
      )}
    </SettingsSection>
  );
}
