import type { Notice } from '../../core/alerts/notice';
import { tellAll } from '../../core/alerts/telling';
import type { NoticeRecord } from '../../io/storage/records/notices';
import type { Workspace } from '../workspace';
import { asUntold, findHeard, groupByEvent, type UntoldRecord } from './hearing';
import { bySendingOrder } from './queues';
import { findRunsUnderWay } from './suite-lock';

const MOST_REREAD = 200;

/** The latest message about one event, which the page shows as a toast. */
interface FreshNotice {
  firingId: string;
  notice: Notice;
}

export interface News {
  shown: FreshNotice[];
  more: number;
  /** The revision from which to ask next time. It stays before a suite run that is under way. */
  revision: number;
  /** The ids of the messages after that revision which this news covers, to be skipped next time. */
  covered: string[];
  /** So many notices were read that the page should move on, even with nothing to show. */
  isLong: boolean;
}

/** The newest events with news since revision `seen`, oldest first, and how many more there are. */
export async function newsSince(
  workspace: Workspace,
  seen: number,
  limit: number,
  skipped: readonly string[],
): Promise<News> {
  const { store } = workspace;
  const { history, revision: latest } = store;
  const isForToast = ({ seriesId, deliveries }: NoticeRecord): boolean =>
    !store.get('datasets', store.get('series', seriesId)?.datasetId ?? '')?.sample &&
    deliveries.every(({ state }) => state !== 'suppressed');
  const since = await history.find('notices', 'order', { from: seen + 1, to: latest + 1 });
  const records = since.filter(isForToast);
  const underWay = await findRunsUnderWay(workspace, records);
  const firstHeld = records.find(({ suiteRunId }) => underWay.has(suiteRunId));
  const revision = firstHeld ? firstHeld.order[0] - 1 : latest;

  const fresh: (FreshNotice & { last: NoticeRecord })[] = [];
  for (const [event, untold] of groupByEvent(records.map(asUntold))) {
    const heard = await findHeard(
      store,
      event,
      untold.map(({ record }) => record),
      (record) => record.order[0] <= seen && isForToast(record),
    );
    const isHeld = ({ record }: UntoldRecord): boolean => underWay.has(record.suiteRunId);
    const held = new Set(untold.filter(isHeld).map(({ firing }) => firing));
    const isOpen = (id: string): boolean => held.has(id) || !!history.getCurrent('firings', id);
    const ready = untold.filter((item) => !isHeld(item));
    const telling = tellAll(ready, heard, isOpen).tellings.at(-1);
    if (!telling) continue;
    const { items, message } = telling;
    const { firing } = items.find(({ notice }) => notice.id === message.id)!;
    fresh.push({ firingId: firing, notice: message, last: items.at(-1)!.record });
  }
  const all = fresh
    .filter(({ notice }) => !skipped.includes(notice.id))
    .sort((a, b) => bySendingOrder(a.last, b.last))
    .map(({ firingId, notice }) => ({ firingId, notice }));
  // The line that counts the rest takes the place of one toast.
  const shown = all.length > limit ? all.slice(all.length - limit + 1) : all;
  const covered = fresh.flatMap(({ last, notice }) => (last.order[0] > revision ? notice.id : []));
  return {
    shown,
    more: all.length - shown.length,
    revision,
    covered,
    isLong: since.length > MOST_REREAD,
  };
}
