import type { Task } from '../../core/task';
import { DAY_MS } from '../../core/time';
import type { Records } from '../../io/storage/records';
import type { Workspace } from '../workspace';
import { pruneRuns } from './pruning';

const PRUNE_EVERY_MS = DAY_MS / 4;
const LOOK_EVERY_MS = 60_000;

/** Prunes if a limit is set and no tab has done so lately. It stops if the limit is changed. */
export async function pruneIfDue(workspace: Workspace): Promise<void> {
  const { store, now } = workspace;
  const { days, prunedAt = 0 } = store.get('retention', 'settings') ?? {};
  if (days === undefined || Math.abs(now() - prunedAt) < PRUNE_EVERY_MS) return;
  const limitStands = (): boolean => store.get('retention', 'settings')?.days === days;
  await pruneRuns(workspace, days, { isWanted: limitStands });
  await store.transact((draft) => {
    if (limitStands()) draft.put('retention', { id: 'settings', days, prunedAt: now() });
  });
}

export function keepPruning(workspace: Workspace): void {
  // Only storage can fail here, which the store reports. The next look tries again.
  void pruneIfDue(workspace)
    .catch(() => {})
    .then(() => setTimeout(() => keepPruning(workspace), LOOK_EVERY_MS));
}

export class RetentionCalls {
  readonly #workspace: Workspace;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  /** The limit, or null while answers are kept for ever. */
  get(): Records['retention'] | null {
    return this.#workspace.store.get('retention', 'settings') ?? null;
  }

  /** How many runs are older than that, including those that would be spared. */
  countOlder(days: number): Promise<number> {
    const { store, now } = this.#workspace;
    return store.history.count('runs', 'time', { to: now() - days * DAY_MS });
  }

  /** Deletes what is older, which also makes room on a full disk, and then sets the limit. */
  async limit(days: number, { signal, report }: Task): Promise<void> {
    if (!Number.isInteger(days) || days < 1) throw new Error('Enter a whole number of days.');
    const { store, now } = this.#workspace;
    await pruneRuns(this.#workspace, days, { isWanted: () => !signal.aborted, report });
    signal.throwIfAborted();
    await store.transact((draft) =>
      draft.put('retention', { id: 'settings', days, prunedAt: now() }),
    );
  }

  lift(): Promise<void> {
    return this.#workspace.store.transact((draft) => draft.remove('retention', 'settings'));
  }
}
