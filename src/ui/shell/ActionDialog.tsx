import type { ReactNode } from 'react';
import type { Task } from '../../core/task';
import type { WorkerApi } from '../../worker/client';
import { Button } from '../kit/Button';
import { Dialog } from '../kit/Dialog';
import { Notice } from '../kit/Notice';
import { TaskProgress } from '../kit/TaskProgress';
import { useTask } from '../data/use-task';

interface Props {
  title: string;
  /** The verb on the button. */
  action: string;
  danger?: boolean;
  work: (api: WorkerApi, task: Task) => Promise<unknown>;
  onClose: () => void;
  children: ReactNode;
}

/** Asks before one call, and closes only once it has succeeded. */
export function ActionDialog({ title, action, danger, work, onClose, children }: Props): ReactNode {
  const task = useTask();
  return (
    <Dialog
      title={title}
      onClose={onClose}
      onSubmit={() => void task.run(work).then((done) => done && onClose())}
      footer={
        <>
          <TaskProgress task={task} />
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant={danger ? 'danger' : 'primary'} disabled={task.running}>
            {action}
          </Button>
        </>
      }
    >
      {children}
      {task.error && <Notice tone="critical">{task.error}</Notice>}
    </Dialog>
  );
}
