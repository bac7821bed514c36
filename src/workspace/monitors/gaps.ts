import { missedBy, type GapCause, type ScheduleStep } from '../../core/probes/schedule';
import type { Draft } from '../../io/storage/draft';
import { newId } from '../../io/storage/ids';
import type { MonitorRecord } from '../../io/storage/records/monitors';
import type { Store } from '../../io/storage/store';

const REASONS: Record<GapCause, string> = {
  closed: 'No tab was open',
  asleep: 'The computer slept, or its clock jumped',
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
export function gapsOf(store: Store, seriesId: string, now: number): Gap[] {
  const feeds = ({ seriesIds }: { seriesIds: string[] }): boolean => seriesIds.includes(seriesId);
  const present = store
    .all('monitors')
    .filter(feeds)
    .flatMap(({ schedule }) => missedBy(schedule, now, 'closed'));
  return [...store.all('gaps').filter(feeds), ...present]
    .map(({ from, to, cause }) => ({ from, to, reason: REASONS[cause] }))
    .sort((a, b) => a.from - b.from);
}

/** Writes a monitor's new schedule together with the gaps that it closes. */
export function putSchedule(
  draft: Draft,
  monitor: MonitorRecord,
  { schedule, missed }: ScheduleStep,
): MonitorRecord {
  const { seriesIds } = monitor;
  for (const gap of missed) draft.put('gaps', { ...gap, id: newId(), seriesIds });
  const changed = { ...monitor, schedule };
  draft.put('monitors', changed);
  return changed;
}
