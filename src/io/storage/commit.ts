import type { Backend, Writes } from './backend';
import {
  idInIndexKey,
  indexesPrefix,
  indexKeysOf,
  isHistory,
  type HistoryCollection,
} from './indexes';
import { ASIDE, RECORD, splitRecordKey, type CommitLog } from './layout';
import { parseRecord, type Records } from './records';

const COMMITS_REMEMBERED = 32;
/** Past this many keys, other tabs are quicker to start afresh than to follow the commit. */
const MOST_KEYS_LISTED = 2000;

export interface Commit {
  /** The draft's writes, with those that keep the indexes true and save unreadable records. */
  writes: Writes;
  recordKeys: string[];
  log: CommitLog;
}

/** Works out all that a draft's writes entail, given the log as it stands before them. */
export async function planCommit(
  backend: Backend,
  drafted: Writes,
  log: CommitLog,
  unreadable: ReadonlySet<string>,
): Promise<Commit> {
  const revision = log.revision + 1;
  const writes = new Map(drafted);
  const recordKeys = [...drafted.keys()].filter((key) => key.startsWith(RECORD));
  const replaced = recordKeys.filter(
    (key) => unreadable.has(key) || isHistory(splitRecordKey(key).collection),
  );
  const oldValues = replaced.length > 0 ? await backend.read(replaced) : [];
  let { runs } = log;
  /** By collection, the ids of the damaged records that are replaced. */
  const damaged = new Map<HistoryCollection, Set<string>>();
  replaced.forEach((key, index) => {
    const { collection, id } = splitRecordKey(key);
    const stored = oldValues[index];
    const before = isHistory(collection) ? parseRecord(collection, stored) : undefined;
    const isDamaged = !before && stored !== undefined;
    if (isDamaged) writes.set(`${ASIDE}${revision}/${key}`, stored);
    if (!isHistory(collection)) return;
    if (isDamaged) damaged.set(collection, (damaged.get(collection) ?? new Set<string>()).add(id));
    const after = drafted.get(key) as Records[typeof collection] | undefined;
    const stale = new Set(before ? indexKeysOf(collection, id, before) : []);
    for (const entry of after ? indexKeysOf(collection, id, after) : [])
      if (!stale.delete(entry)) writes.set(entry, true);
    for (const entry of stale) writes.set(entry, undefined);
    if (collection === 'runs' && runs !== undefined)
      runs = isDamaged ? undefined : runs + Number(Boolean(after)) - Number(Boolean(before));
  });
  // A damaged record no longer tells its index keys, so they are looked for.
  for (const [collection, ids] of damaged) {
    for (const entry of await backend.keys(indexesPrefix(collection)))
      if (ids.has(idInIndexKey(entry)) && !writes.has(entry)) writes.set(entry, undefined);
  }
  const recent =
    recordKeys.length > MOST_KEYS_LISTED
      ? []
      : [...log.recent, recordKeys].slice(-COMMITS_REMEMBERED);
  return { writes, recordKeys, log: { id: log.id, revision, recent, runs } };
}
