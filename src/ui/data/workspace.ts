import { create } from 'zustand';
import { DEFAULT_CHECK } from '../../core/check/threshold-check';
import { messageOf } from '../../core/text';
import type { Catalogue } from '../../workspace/series';
import type { Connect, WorkerConnection, WorkerApi } from '../../worker/client';

interface WorkspaceState extends Catalogue {
  status: 'opening' | 'ready' | 'failed';
  failure?: string;
  /** The share of an earlier release's data that has been brought up to date, while that lasts. */
  migrated?: number;
  /** How often the worker has died and been started again. */
  restarts: number;
  /** How often the passing of time has changed what a query would answer. */
  ticks: number;
}

export const useWorkspace = create<WorkspaceState>(() => ({
  status: 'opening',
  restarts: 0,
  ticks: 0,
  revision: -1,
  refusals: 0,
  datasets: [],
  check: DEFAULT_CHECK,
  models: {},
  storage: { unsaved: undefined, full: false, unreadable: [] },
}));

const RESTART_DELAY_MS = 250;
const MOST_RESTARTS = 10;

let connection: Promise<WorkerConnection>;
const interruptions = new Set<() => void>();

export function connectWorkspace(connect: Connect): void {
  const fail = (error: unknown): void =>
    useWorkspace.setState({ status: 'failed', failure: messageOf(error) });

  const keepAlive = async (delay: number): Promise<WorkerConnection> => {
    if (delay > 0) await new Promise((resolve) => setTimeout(resolve, delay));
    const opened = await connect(
      (catalogue) => useWorkspace.setState({ ...catalogue, status: 'ready', migrated: undefined }),
      (migrated) => useWorkspace.setState({ migrated }),
    );
    void opened.death.then(() => {
      for (const interrupt of interruptions) interrupt();
      const restarts = useWorkspace.getState().restarts + 1;
      if (restarts > MOST_RESTARTS) return fail('Its worker keeps stopping.');
      connection = keepAlive(RESTART_DELAY_MS);
      connection.catch(fail);
      useWorkspace.setState({ restarts });
    });
    return opened;
  };

  connection = keepAlive(0);
  connection.catch(fail);
}

/** Every call goes through here, so that none hangs if the worker dies. */
export async function call<T>(request: (api: WorkerApi) => Promise<T>): Promise<T> {
  const { api } = await connection;
  return new Promise((resolve, reject) => {
    const interrupt = (): void =>
      reject(new Error('The worker stopped before this was finished. Try again.'));
    interruptions.add(interrupt);
    void request(api)
      .then(resolve, reject)
      .finally(() => interruptions.delete(interrupt));
  });
}
