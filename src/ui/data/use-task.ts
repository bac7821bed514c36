import { useCallback, useEffect, useRef, useState } from 'react';
import type { Progress, Task } from '../../core/task';
import { messageOf } from '../../core/text';
import type { WorkerApi } from '../../worker/client';
import { call } from './workspace';

// Each step of the bar redraws the view that holds it.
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
  const current = useRef<AbortController>(undefined);
  useEffect(() => () => current.current?.abort(), []);

  const cancel = useCallback(() => {
    current.current?.abort();
    setState({ running: false });
  }, []);

  const run = useCallback<TaskControl['run']>(async (work) => {
    current.current?.abort();
    const controller = (current.current = new AbortController());
    const { signal } = controller;
    const update = (next: TaskState): void => {
      if (!signal.aborted) setState(next);
    };
    let shown = { label: '', at: 0 };
    const report = (progress: Progress): void => {
      const at = performance.now();
      if (progress.label === shown.label && at - shown.at < PROGRESS_EVERY_MS) return;
      shown = { label: progress.label, at };
      update({ running: true, progress });
    };
    update({ running: true });
    try {
      const value = await call((api) => work(api, { signal, report }));
      update({ running: false });
      // Work that finished although it was cancelled has happened, unless newer work replaces it.
      return current.current === controller ? { value } : undefined;
    } catch (error) {
      update({ running: false, error: messageOf(error) });
      return undefined;
    } finally {
      // Also closes the task's channel, so that no late update follows the result.
      controller.abort();
    }
  }, []);

  return { ...state, run, cancel };
}
