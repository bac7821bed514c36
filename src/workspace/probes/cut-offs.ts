import type { RunRecord } from '../../io/storage/records/runs';
import type { Store } from '../../io/storage/store';
import { readRun } from './history';

const READ_AT_ONCE = 50;
const MOST_REMEMBERED = 20_000;

/** How many answers the token cap ended, of how many. */
export interface CutOffs {
  count: number;
  samples: number;
  /** How many answers Waver ended for their length. */
  runaways: number;
}

interface RunCounts {
  capped: number;
  runaways: number;
}

// Only a run's blob tells, so each count is remembered. A run changes only by gaining samples.
const counted = new Map<string, RunCounts>();

async function countIn(store: Store, { id, samples }: RunRecord): Promise<RunCounts> {
  const key = `${id} ${samples}`;
  let count = counted.get(key);
  if (count === undefined) {
    const run = await readRun(store, id);
    count = {
      capped: run.samples.filter(({ cutOff }) => cutOff).length,
      runaways: run.samples.filter(({ runaway }) => runaway).length,
    };
    if (counted.size >= MOST_REMEMBERED) counted.clear();
    counted.set(key, count);
  }
  return count;
}

/** `id` names a run or a suite run. Answers that were cut off before any text count too. */
export async function cutOffsOf(store: Store, id: string): Promise<CutOffs> {
  const suiteRun = await store.history.get('suiteRuns', id);
  const ids = suiteRun?.models.flatMap(({ runIds }) => runIds) ?? [id];
  const records = await store.history.getMany('runs', ids);
  const found: CutOffs = { count: 0, samples: 0, runaways: 0 };
  const add = async (record: RunRecord): Promise<void> => {
    const { capped, runaways } = await countIn(store, record);
    found.count += capped;
    found.samples += record.samples;
    found.runaways += runaways;
  };
  // A run that cannot be read says so when it is opened, and must not hide the others.
  for (let from = 0; from < records.length; from += READ_AT_ONCE)
    await Promise.allSettled(records.slice(from, from + READ_AT_ONCE).map(add));
  return found;
}
