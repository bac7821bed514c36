import { isDue, type Schedule } from '../../core/probes/schedule';
import type { MonitorRecord } from '../../io/storage/records/monitors';
import type { Store } from '../../io/storage/store';

export interface Standing {
  schedule: Schedule;
  /** Whether the monitor should be running, and cannot because storage is full. */
  stalled: boolean;
}

/** Whether a monitor was paused on a full disk, where its permit went but its record stayed. */
export function hasUnsavedPause(store: Store, { id, schedule }: MonitorRecord): boolean {
  return schedule.hold !== 'paused' && !store.get('permits', id);
}

/** What a monitor is really doing. On a full disk its record cannot be rewritten to say so. */
export function standingOf(store: Store, monitor: MonitorRecord, now: number): Standing {
  const { schedule } = monitor;
  const idle = { ...schedule, runningSince: undefined };
  if (hasUnsavedPause(store, monitor))
    return { schedule: { ...idle, hold: 'paused', asked: undefined }, stalled: false };
  const stalled = store.full && (schedule.runningSince !== undefined || isDue(schedule, now));
  return { schedule: stalled ? idle : schedule, stalled };
}
