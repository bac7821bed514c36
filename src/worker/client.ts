import { proxy, wrap } from 'comlink';
import type { Api } from '../workspace/api';
import type { Catalogue } from '../workspace/series';
import type { Greeting, MigrationProgress } from './main';
import { letTasksCross } from './task-transfer';

/** The worker's calls as the page sees them: the same arguments, and always a promise. */
export type WorkerApi = {
  [Feature in keyof Api]: {
    [Call in keyof Api[Feature]]: Api[Feature][Call] extends (...args: infer Args) => infer Result
      ? (...args: Args) => Promise<Awaited<Result>>
      : never;
  };
};

export interface WorkerConnection {
  api: WorkerApi;
  /** Resolves if the worker dies. Calls in flight then never answer. */
  death: Promise<void>;
}

export type Connect = (
  onCatalogue: (catalogue: Catalogue) => void,
  onMigration: (fraction: number) => void,
) => Promise<WorkerConnection>;

export const connectToWorker: Connect = async (onCatalogue, onMigration) => {
  letTasksCross();
  const worker = new Worker(new URL('./main.ts', import.meta.url), { type: 'module' });
  const { lifeLock } = await new Promise<Greeting>((resolve, reject) => {
    worker.onmessage = ({ data }: MessageEvent<Greeting | MigrationProgress>) => {
      if ('migrated' in data) return onMigration(data.migrated);
      worker.onmessage = null;
      resolve(data);
    };
    worker.addEventListener('error', () => reject(new Error('Its worker could not be started.')));
  });
  const death = new Promise<void>((resolve) => {
    worker.addEventListener('error', () => resolve());
    if (lifeLock) void navigator.locks.request(lifeLock, () => resolve());
  }).then(() => worker.terminate());

  const api = wrap(worker) as unknown as WorkerApi;
  await api.catalogue.subscribe(proxy(onCatalogue));
  return { api, death };
};
