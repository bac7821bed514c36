/** Adding a model. The work lives outside the views, so that it goes on when they close. */
import type { ModelId } from '../../core/browser-models';
import type { Progress, Task } from '../../core/task';
import type { WorkerApi } from '../../worker/client';
import { createTaskSlot, type TaskSlot } from '../data/task-slot';
import { createUserStore } from '../data/user-stores';
import type { TaskState } from '../data/use-task';

interface Adding extends TaskState {
  /** The files of a choice that failed, which the next choice may complete. */
  chosen?: File[];
}

/** Hears the name of a chat model once it is stored. */
export type OnAdded = (api: WorkerApi, name: string) => void | Promise<void>;

const slots = new Map<ModelId, TaskSlot>();

export const useAdding = createUserStore<Partial<Record<ModelId, Adding>>>(
  () => ({}),
  () => [...slots.keys()].forEach(cancelAdding),
);

async function add(
  id: ModelId,
  work: (api: WorkerApi, task: Task) => Promise<string | undefined>,
  onAdded?: OnAdded,
  chosen?: File[],
): Promise<void> {
  const slot = slots.get(id) ?? createTaskSlot();
  slots.set(id, slot);
  const show = (state: Adding | undefined): void => useAdding.setState({ [id]: state });
  show({ running: true });
  const ending = await slot.run(
    async (api, task) => {
      const name = await work(api, task);
      if (name) await onAdded?.(api, name);
    },
    (progress: Progress) => show({ running: true, progress }),
  );
  if (ending) show('error' in ending ? { running: false, error: ending.error, chosen } : undefined);
}

export function download(id: ModelId, onAdded?: OnAdded): Promise<void> {
  return add(id, (api, task) => api.models.download(id, task), onAdded);
}

/** A file picker takes files from one folder only, so a model's files may be chosen in turn. */
export function addFromDisk(id: ModelId, files: File[], onAdded?: OnAdded): Promise<void> {
  const kindOf = ({ name }: File): string | undefined => name.split('.').at(-1)?.toLowerCase();
  const kinds = new Set(files.map(kindOf));
  const earlier = useAdding.getState()[id]?.chosen ?? [];
  const all = [...files, ...earlier.filter((file) => !kinds.has(kindOf(file)))];
  return add(id, (api, task) => api.models.addFromDisk(id, all, task), onAdded, all);
}

export function cancelAdding(id: ModelId): void {
  slots.get(id)?.cancel();
  useAdding.setState({ [id]: undefined });
}
