import { askedKey } from '../../core/recorded-runs';
import type { SeriesRecord } from '../../io/storage/records/series';
import type { Store } from '../../io/storage/store';
import { Memo } from '../memo';
import { eachRecorded } from './recorded';

const remembered = new Memo<Promise<boolean>>();

async function findSecondPrompt(store: Store, seriesId: string): Promise<boolean> {
  let first: string | undefined;
  for await (const row of eachRecorded(store, seriesId)) {
    const key = askedKey(row);
    if (key !== (first ??= key)) return true;
  }
  return false;
}

/** Whether the rows of a series ask different things. The reading stops at the second prompt. */
export function hasSeveralPrompts(store: Store, series: SeriesRecord): Promise<boolean> {
  return remembered.awaited(series, [], () => findSecondPrompt(store, series.id));
}
