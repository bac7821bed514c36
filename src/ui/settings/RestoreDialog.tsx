import type { ReactNode } from 'react';
import { plural } from '../../core/text';
import type { BackupHead } from '../../io/storage/backup-file';
import { formatTime } from '../kit/time';
import { Notice } from '../kit/Notice';
import { ActionDialog } from '../shell/ActionDialog';
import { useQuery } from '../data/use-query';
import { describeContents } from './contents-words';

interface Props {
  file: File;
  head: BackupHead;
  onRestored: () => void;
  onClose: () => void;
}

export function RestoreDialog({ file, head, onRestored, onClose }: Props): ReactNode {
  const { data: here } = useQuery(null, (api) => api.backup.contents());
  if (!here) return null;
  const replaced = describeContents(here);
  return (
    <ActionDialog
      title="Restore this backup?"
      action={replaced ? 'Replace and restore' : 'Restore'}
      danger={Boolean(replaced)}
      work={(api, task) => api.backup.restore(file, task).then(onRestored)}
      onClose={onClose}
    >
      <p>
        The backup of <strong>{formatTime(head.createdAt)}</strong> holds{' '}
        {describeContents(head.contents) || 'no data'}.
      </p>
      {Boolean(head.leftOut) && (
        <Notice tone="warn">
          It is incomplete: {plural(head.leftOut!, 'stored item')} could not be read when it was
          made.
        </Notice>
      )}
      {replaced && (
        <Notice tone="warn">
          It replaces everything in this browser: {replaced}. This cannot be undone.
        </Notice>
      )}
      <p className="muted">
        Monitors come back paused, old notices are not sent, and any limit on old answers is lifted.
        Keys and webhook URLs that this browser lacks have to be entered again.
      </p>
    </ActionDialog>
  );
}
