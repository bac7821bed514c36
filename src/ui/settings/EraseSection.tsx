import { useState, type ReactNode } from 'react';
import { Button } from '../kit/Button';
import { formatTime } from '../kit/time';
import { Notice } from '../kit/Notice';
import { ActionDialog } from '../shell/ActionDialog';
import { useQuery } from '../data/use-query';
import { eraseUserData } from '../data/user-stores';
import { useWorkspace } from '../data/workspace';
import { describeContents } from './contents-words';
import { useLastBackup } from './last-backup';
import { SettingsSection } from './SettingsSection';

function EraseDialog({
  onErased,
  onClose,
}: {
  onErased: () => void;
  onClose: () => void;
}): ReactNode {
  const { data: here } = useQuery(null, (api) => api.backup.contents());
  const last = useLastBackup((state) => state.time);
  const doomed = here && describeContents(here);
  return (
    <ActionDialog
      title="Delete everything?"
      action="Delete everything"
      danger
      work={(api) => eraseUserData(() => api.backup.erase()).then(onErased)}
      onClose={onClose}
    >
      <p>
        This deletes all that Waver keeps in this browser{doomed && `: ${doomed}`}. Keys, webhook
        URLs, unsaved rules, pasted text and downloaded models go too. It cannot be undone.
      </p>
      <p className="muted">
        {last === undefined
          ? 'You have not made a backup here.'
          : `Your last backup is from ${formatTime(last)}.`}
      </p>
    </ActionDialog>
  );
}

function reveal(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'nearest' });
}

export function EraseSection(): ReactNode {
  const [isAsking, setAsking] = useState(false);
  const [erasedAt, setErasedAt] = useState<number>();
  const revision = useWorkspace((state) => state.revision);
  return (
    <SettingsSection
      title="Start afresh"
      description="Remove all of Waver’s data from this browser."
      action={<Button onClick={() => setAsking(true)}>Delete everything</Button>}
    >
      {erasedAt === revision && (
        <div role="status" ref={reveal}>
          <Notice tone="ok">Everything was deleted.</Notice>
        </div>
      )}
      {isAsking && (
        <EraseDialog
          onErased={() => setErasedAt(useWorkspace.getState().revision)}
          onClose={() => setAsking(false)}
        />
      )}
    </SettingsSection>
  );
}
