import { servedChanges } from '../../core/probes/served-changes';
import type { Store } from '../../io/storage/store';

export function servedChangesIn(store: Store, seriesId: string): Map<number, string> {
  return servedChanges(store.all('runs').filter((run) => run.seriesId === seriesId));
}
