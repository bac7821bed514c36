import type { Task } from '../../core/task';
import { messageOf } from '../../core/text';
import type { WorkerApi } from '../../worker/client';
import { call } from './workspace';

/** Runs one cancellable piece of work at a time, for a view or for a store that outlives views. */
export interface TaskSlot {
  /**
   * Cancels the work before it. Resolves to `undefined` when the caller has nothing to show:
   * a cancel stopped this work, or newer work has replaced it.
   */
  run: <Value, Update>(
    work: (api: WorkerApi, task: Task<Update>) => Promise<Value>,
    onUpdate: (update: Update) => void,
  ) => Promise<{ value: Value } | { error: string } | undefined>;
  cancel: () => void;
}

export function createTaskSlot(): TaskSlot {
  let current: AbortController | undefined;
  return {
    cancel: () => current?.abort(),
    async run(work, onUpdate) {
      current?.abort();
      const controller = (current = new AbortController());
      const { signal } = controller;
      const report: typeof onUpdate = (update) => {
        if (!signal.aborted) onUpdate(update);
      };
      try {
        const value = await call((api) => work(api, { signal, report }));
        // Work that finished in spite of a late cancel has happened, so the caller hears of it.
        return current === controller ? { value } : undefined;
      } catch (error) {
        return signal.aborted ? undefined : { error: messageOf(error) };
      } finally {
        // Aborting closes the task's channel, so that no late update follows the result.
        controller.abort();
      }
    },
  };
}
