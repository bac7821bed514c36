import type { RunRecord } from '../../io/storage/records/runs';
import type { Store } from '../../io/storage/store';
import { readRun } from './runs';

const READ_AT_ONCE = 50;

/** How many answers the token cap ended, of how many. */
export interface CutOffs {
  count: number;
  samples: number;
  /** The count of each run that has one, by its id. */
  byRun: Record<string, number>;
}

// Only the run itself tells, so each is read once. A run that grows gets a new record.
const counted = new WeakMap<RunRecord, number>();

async function countIn(store: Store, record: RunRecord): Promise<number> {
  let count = counted.get(record);
  if (count === undefined) {
    count = (await readRun(store, record.id)).samples.filter(({ cutOff }) => cutOff).length;
    counted.set(record, count);
  }
  return count;
}

/** `id` names a run or a suite run. Answers that were cut off before any text count too. */
export async function cutOffsOf(store: Store, id: string): Promise<CutOffs> {
  const ids = store.get('suiteRuns', id)?.models.flatMap(({ runIds }) => runIds) ?? [id];
  const records = ids.flatMap((runId) => store.get('runs', runId) ?? []);
  const found: CutOffs = { count: 0, samples: 0, byRun: {} };
  const add = async (record: RunRecord): Promise<void> => {
    const count = await countIn(store, record);
    found.count += count;
    found.samples += record.samples;
    if (count > 0) found.byRun[record.id] = count;
  };
  // A run that cannot be read says so when it is opened, and must not hide the others.
  for (let from = 0; from < records.length; from += READ_AT_ONCE)
    await Promise.allSettled(records.slice(from, from + READ_AT_ONCE).map(add));
  return found;
}
