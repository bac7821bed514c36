import type { Entailer } from '../core/agreement/method';
import type { Backend } from '../io/storage/backend';
import { memoryBackend } from '../io/storage/memory-backend';
import type { OnMigration } from '../io/storage/migrations/migrate';
import { NewerFormatError } from '../io/storage/disk';
import { Store } from '../io/storage/store';
import { singleTab, type Tabs } from '../io/storage/tabs';
import type { Models } from './models';
import { SeriesCache } from './series';

/** The stored data and the clock, which every feature works on. */
export interface Workspace {
  store: Store;
  cache: SeriesCache;
  tabs: Tabs;
  now: () => number;
  /**
   * Loads the meaning model, or gives nothing if there is none. Whoever opens the workspace sets
   * this, and whatever scores answers passes it to `scoreAnswers`.
   */
  entailer?: () => Promise<Entailer | undefined>;
  /** The models that this browser keeps. The command has none. */
  models?: Models;
  /** Why the work is kept in memory only, if it is. */
  unsaved?: 'unavailable' | 'newer-format';
}

export async function openWorkspace(
  backend: Backend,
  tabs: Tabs,
  now: () => number = Date.now,
  onMigration?: OnMigration,
): Promise<Workspace> {
  try {
    const store = await Store.open(backend, tabs, onMigration);
    return { store, cache: new SeriesCache(store), tabs, now };
  } catch (error) {
    const alone = singleTab();
    const store = await Store.open(memoryBackend(), alone);
    const unsaved = error instanceof NewerFormatError ? 'newer-format' : 'unavailable';
    return { store, cache: new SeriesCache(store), tabs: alone, now, unsaved };
  }
}
