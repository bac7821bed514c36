import { formatCount } from '../../core/text';
import type { MonitorRecord } from '../../io/storage/records/monitors';
import type { Store } from '../../io/storage/store';
import { DELETED, nameOf, planJob } from './jobs';
import { standingOf } from './standing';

/** A monitor that should be running and is not. One that the user paused is not among them. */
export interface StoppedMonitor {
  id: string;
  name: string;
  /** `failing` means that its last run ended without storing anything, not even a fault. */
  cause: 'cap' | 'key' | 'storage' | 'deleted' | 'failing';
  /** The cause and what to do about it, in whole sentences. */
  reason: string;
  since: number;
  /** The series that it feeds, the main one first. */
  seriesIds: string[];
}

type Stop = Omit<StoppedMonitor, 'id' | 'name' | 'seriesIds'>;

function stopOf(store: Store, monitor: MonitorRecord, now: number): Stop | undefined {
  const { schedule, stalled } = standingOf(store, monitor, now);
  const { hold, accountedTo: since, dueAt, dailyCap } = schedule;
  if (hold === 'paused') return undefined;
  // The records are asked rather than the hold, which a full disk may have kept from being stored.
  const job = planJob(store, monitor, { secrets: {} });
  if ('deleted' in job) return { cause: 'deleted', reason: DELETED[job.deleted], since };
  if (stalled) {
    const reason = 'Storage is full. Delete runs or series in Settings to make room.';
    return {
      cause: 'storage',
      reason,
      since: monitor.schedule.runningSince ?? Math.min(dueAt, now),
    };
  }
  if (hold === 'key')
    return { cause: 'key', reason: 'No open tab has its key. Enter the key again.', since };
  if (hold === 'cap') {
    const reason = `Its daily cap of ${formatCount(dailyCap)} requests leaves no room for another run. Raise the cap, or it waits for midnight UTC.`;
    return { cause: 'cap', reason, since };
  }
  const { last } = monitor;
  if (!last || last.id !== undefined) return undefined;
  const reason = `Its last run stored nothing. ${last.error ?? ''}`.trim();
  return { cause: 'failing', reason, since: last.failingSince ?? last.time };
}

/** Lists the monitors that have stopped, the latest first. It writes nothing, so a full disk is no bar. */
export function stoppedMonitors(store: Store, now: number): StoppedMonitor[] {
  return store
    .all('monitors')
    .flatMap((monitor) => {
      const stop = stopOf(store, monitor, now);
      const { id, seriesIds } = monitor;
      return stop ? { id, name: nameOf(store, monitor), seriesIds, ...stop } : [];
    })
    .sort((a, b) => b.since - a.since);
}
