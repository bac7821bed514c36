/** Makes the answers since a change the usual ones. */
import { ChangeDetector } from '../../core/change';
import type { Draft } from '../../io/storage/draft';
import type { SeriesRecord } from '../../io/storage/records/series';
import type { Store } from '../../io/storage/store';
import { readChangeState, writeChangeState } from './learnt';

export interface Acceptance {
  /** The number of pinned baselines that were moved to the latest run of their series. */
  movedBaselines: number;
}

export async function acceptChange(
  store: Store,
  draft: Draft,
  series: SeriesRecord,
): Promise<Acceptance> {
  const record = store.get('learnt', series.id);
  draft.put('series', { ...series, change: undefined });
  if (record) draft.put('learnt', { ...record, isAccepted: true, heldChange: undefined });
  const { state } = record?.kind === 'answers' ? await readChangeState(store, series.id) : {};
  if (state) {
    const detector = new ChangeDetector(state);
    detector.accept();
    writeChangeState(draft, series.id, detector.state, { isAccepted: true });
  }
  return { movedBaselines: 0 };
}
