import {
  missedBy,
  type GapCause,
  type Missed,
  type ScheduleStep,
} from '../../core/probes/schedule';
import type { Draft } from '../../io/storage/draft';
import { newId } from '../../io/storage/ids';
import type { MonitorRecord } from '../../io/storage/records/monitors';
import type { Store } from '../../io/storage/store';
import { standingOf } from './standing';

const REASONS: Record<GapCause, string> = {
  closed: 'No tab was open',
  asleep: 'The computer slept, or its clock jumped',
  full: 'Storage was full',
  interrupted: 'A run was cut short',
  paused: 'The monitor was paused',
  key: 'No open tab had the key',
  cap: 'The daily cap was spent',
  deleted: 'The endpoint or suite was deleted',
};

export interface Gap {
  from: number;
  to: number;
  /** A sentence without its full stop. */
  reason: string;
}

/** When a monitor should have fed this series and did not, oldest first and up to `now`. */
export async function findGaps(store: Store, seriesId: string, now: number): Promise<Gap[]> {
  const { history } = store;
  await history.hold('gaps', seriesId, -Infinity);
  const feeds = ({ seriesIds }: { seriesIds: string[] }): boolean => seriesIds.includes(seriesId);
  const present = store
    .all('monitors')
    .filter(feeds)
    .flatMap((monitor) =>
      missedBy(standingOf(store, monitor, now).schedule, now, store.full ? 'full' : 'closed'),
    );
  const stored = history
    .held('gaps')
    .filter(feeds)
    .map((gap): Missed => ({ ...gap, cause: gap.full ? 'full' : gap.cause }));
  return [...stored, ...present]
    .map(({ from, to, cause }) => ({ from, to, reason: REASONS[cause] }))
    .sort((a, b) => a.from - b.from);
}

/** The series whose monitor is overdue, or could not store its last run. */
export function idleSeries(store: Store, now: number): Set<string> {
  const isIdle = (monitor: MonitorRecord): boolean => {
    const { schedule, stalled } = standingOf(store, monitor, now);
    const storedNothing = monitor.last !== undefined && monitor.last.id === undefined;
    return (
      stalled || storedNothing || missedBy(schedule, now, 'closed').some(({ to }) => to >= now)
    );
  };
  return new Set(
    store
      .all('monitors')
      .filter(isIdle)
      .flatMap(({ seriesIds }) => seriesIds),
  );
}

/** Writes a monitor's new schedule together with the gaps that it closes. */
export function putSchedule(
  draft: Draft,
  monitor: MonitorRecord,
  { schedule, missed }: ScheduleStep,
): MonitorRecord {
  const { seriesIds } = monitor;
  for (const { from, to, cause } of missed) {
    const why = cause === 'full' ? ({ cause: 'interrupted', full: true } as const) : { cause };
    draft.put('gaps', { id: newId(), seriesIds, from, to, ...why });
  }
  const changed = { ...monitor, schedule };
  draft.put('monitors', changed);
  return changed;
}
