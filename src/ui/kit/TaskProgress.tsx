import type { ReactNode } from 'react';
import type { Progress } from '../../core/task';
import { Button } from './Button';

interface Props {
  task: { running: boolean; progress?: Progress };
  onCancel?: () => void;
}

export function TaskProgress({ task: { running, progress }, onCancel }: Props): ReactNode {
  if (!running) return null;
  const label = progress?.label ?? 'Working';
  return (
    <div className="progress after-a-moment">
      <span className="muted small">{label}…</span>
      <progress aria-label={label} value={progress?.fraction} />
      {onCancel && (
        <Button compact onClick={onCancel}>
          Cancel
        </Button>
      )}
    </div>
  );
}
