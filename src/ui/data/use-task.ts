import { useCallback, useEffect, useState } from 'react';
import type { Progress, Task } from '../../core/task';
import type { WorkerApi } from '../../worker/client';
import { createTaskSlot } from './task-slot';

// Progress is shown at this pace because each step of the bar redraws the view that holds it.
const PROGRESS_EVERY_MS = 100;

export interface TaskState {
  running: boolean;
  progress?: Progress;
  error?: string;
}

export interface TaskControl extends TaskState {
  /** Cancels the run before it. Resolves to `undefined` if this one fails or is cancelled. */
  run: <T>(work: (api: WorkerApi, task: Task) => Promise<T>) => Promise<{ value: T } | undefined>;
  cancel: () => void;
}

/** Work that a user started: its progress, its error and a way to cancel it. */
export function useTask(): TaskControl {
  const [state, setState] = useState<TaskState>({ running: false });
  const [slot] = useState(createTaskSlot);
  useEffect(() => slot.cancel, [slot]);

  const cancel = useCallback(() => {
    slot.cancel();
    setState({ running: false });
  }, [slot]);

  const run = useCallback<TaskControl['run']>(
    async (work) => {
      let shown = { label: '', at: 0 };
      setState({ running: true });
      const ending = await slot.run(work, (progress: Progress) => {
        const at = performance.now();
        if (progress.label === shown.label && at - shown.at < PROGRESS_EVERY_MS) return;
        shown = { label: progress.label, at };
        setState({ running: true, progress });
      });
      if (!ending) return undefined;
      setState({ running: false, error: 'error' in ending ? ending.error : undefined });
      return 'value' in ending ? ending : undefined;
    },
    [slot],
  );

  return { ...state, run, cancel };
}
