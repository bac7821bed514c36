import {
  beginRun,
  canAfford,
  changeHold,
  endRun,
  isDue,
  type Absence,
  type Hold,
  type Missed,
  type Schedule,
} from '../../core/probes/schedule';
import { messageOf } from '../../core/text';
import type { Draft } from '../../io/storage/draft';
import { StorageFullError } from '../../io/storage/quota';
import type { MonitorRecord } from '../../io/storage/records/monitors';
import { leadLock } from '../../io/storage/tabs';
import { endUnmonitored, moveMonitor } from './edits';
import { putSchedule } from './gaps';
import { planJob, runJob, seriesIdsOf, type Job, type PageKeys } from './jobs';
import { runMeter } from './meter';
import { hasUnsavedPause } from './standing';
import type { Workspace } from '../workspace';

/** If two ticks lie further apart than this, the computer slept between them. */
const LONGEST_TICK_MS = 10_000;
const RETRY_MS = 5000;
/** A tab without the key gives one that has it this long to take the lock. */
const PATIENCE_MS = 1000;

export const lockOf = (monitorId: string): string => leadLock(`monitor/${monitorId}`);

interface Lead {
  granted: boolean;
  release: () => void;
}

interface Running {
  since: number;
  job: Job;
  cancel: AbortController;
}

/**
 * Runs the monitors whose locks this tab holds. Each tick compares the clock with the stored due
 * times, so no timer has to survive a sleep.
 */
export class Scheduler {
  keys: PageKeys = { secrets: {} };
  private readonly openedAt: number;
  private readonly leads = new Map<string, Lead>();
  private readonly running = new Map<string, Running>();
  private readonly busy = new Set<string>();
  private readonly failedAt = new Map<string, number>();
  private readonly unledSince = new Map<string, number>();
  /** When a step last failed for lack of room. */
  private fullAt = -Infinity;
  private awake: { ms: number; readAt: number };

  constructor(private readonly workspace: Workspace) {
    this.openedAt = workspace.now();
    this.awake = { ms: 0, readAt: this.openedAt };
  }

  /** Resolves once the runs that it began are stored. Ticks may overlap. */
  async tick(): Promise<void> {
    const { store } = this.workspace;
    const awake = this.awakeMs();
    for (const [id, { since, cancel }] of this.running) {
      const monitor = store.get('monitors', id);
      if (monitor?.schedule.runningSince !== since || hasUnsavedPause(store, monitor))
        cancel.abort();
    }
    const ids = new Set([...store.all('monitors').map(({ id }) => id), ...this.leads.keys()]);
    const steps = [...ids].map(async (id) => {
      if (this.busy.has(id) || awake - (this.failedAt.get(id) ?? -Infinity) < RETRY_MS) return;
      this.busy.add(id);
      // Only storage can fail here. The store reports that, and nothing is sent uncounted.
      await this.step(id).catch((error: unknown) => {
        this.failedAt.set(id, this.awakeMs());
        if (error instanceof StorageFullError) this.fullAt = this.workspace.now();
      });
      this.busy.delete(id);
    });
    await Promise.all(steps);
  }

  absenceOf({ dueAt, accountedTo }: Schedule): Absence {
    const missedFrom = Math.max(dueAt, accountedTo);
    if (this.fullAt >= missedFrom) return 'full';
    return this.openedAt > missedFrom ? 'closed' : 'asleep';
  }

  /** A clock that stands still in a sleep, and never goes back. */
  private awakeMs(): number {
    const readAt = this.workspace.now();
    const passed = readAt - this.awake.readAt;
    const ms = this.awake.ms + (passed > 0 && passed <= LONGEST_TICK_MS ? passed : 0);
    this.awake = { ms, readAt };
    return ms;
  }

  private async step(id: string): Promise<void> {
    const { store } = this.workspace;
    const monitor = store.get('monitors', id);
    const job = monitor && planJob(store, monitor, this.keys);
    const lacksKey = job && 'locked' in job && job.locked.length > 0;
    if (job && 'locked' in job && !lacksKey) {
      this.unledSince.delete(id);
      if (!this.lead(id)) return;
    } else {
      this.leads.get(id)?.release();
      if (lacksKey && !(await this.isUnled(id))) return;
    }
    // The step is decided twice: cheaply here, and then for good on the latest state of every tab.
    if (!this.decide(id)) return;
    const claimed = await store.transact((draft) => this.decide(id)?.(draft));
    if (claimed) await this.run(id, claimed);
  }

  private async isUnled(id: string): Promise<boolean> {
    if (await this.workspace.tabs.isTaken(lockOf(id))) {
      this.unledSince.delete(id);
      return false;
    }
    const since = this.unledSince.get(id) ?? this.awakeMs();
    this.unledSince.set(id, since);
    return this.awakeMs() - since >= PATIENCE_MS;
  }

  /** Whether this tab holds the monitor's lock. If not, it joins the queue for it. */
  private lead(id: string): boolean {
    const known = this.leads.get(id);
    if (known) return known.granted;
    const lead: Lead = { granted: false, release: () => {} };
    const released = new Promise<void>((resolve) => {
      lead.release = () => {
        if (this.leads.get(id) === lead) this.leads.delete(id);
        resolve();
      };
    });
    this.leads.set(id, lead);
    const hold = (): Promise<void> => {
      lead.granted = true;
      return released;
    };
    this.workspace.tabs.exclusively(lockOf(id), hold).catch(lead.release);
    return false;
  }

  /** The write that the monitor needs now, if any. One that claims a run returns it. */
  private decide(id: string): ((draft: Draft) => Running | void) | undefined {
    const { store } = this.workspace;
    const monitor = store.get('monitors', id);
    if (!monitor) return undefined;
    const { schedule } = monitor;
    const now = this.workspace.now();
    const absence = this.absenceOf(schedule);
    const job = planJob(store, monitor, this.keys);
    if (hasUnsavedPause(store, monitor)) {
      const step = changeHold({ ...schedule, asked: undefined }, 'paused', now, absence);
      return (draft) => void putSchedule(draft, monitor, step);
    }
    const hold = holdOf(schedule, job, now);
    // This tab is not running it, so a run that is marked as under way has lost its tab.
    if (hold !== schedule.hold || schedule.runningSince !== undefined) {
      return (draft) => {
        if (hold === 'deleted') endUnmonitored(store, draft, monitor.seriesIds);
        putSchedule(draft, monitor, changeHold(schedule, hold, now, absence));
      };
    }
    if ('deleted' in job || job.locked.length > 0 || !this.leads.get(id)?.granted) return undefined;
    if (!isDue(schedule, now) || !canAfford(schedule, job.cost, now)) return undefined;
    return (draft) => {
      const step = beginRun(schedule, job.cost, now, absence);
      putSchedule(draft, moveMonitor(store, draft, monitor, job), step);
      return { since: now, job, cancel: new AbortController() };
    };
  }

  private async run(id: string, running: Running): Promise<void> {
    const { store, now } = this.workspace;
    const began = this.awakeMs();
    this.running.set(id, running);
    const meter = runMeter(this.workspace, id, { prepaid: running.job.cost, since: running.since });
    const result = await runJob(this.workspace, running.job, meter, running.cancel.signal).catch(
      (error: unknown) => ({ error: messageOf(error) }),
    );
    this.running.delete(id);
    await store.transact((draft) => {
      const monitor = store.get('monitors', id);
      // An edit may have overtaken the run, which then fed series that the monitor has left.
      const fed = seriesIdsOf(running.job);
      endUnmonitored(store, draft, fed);
      if (monitor?.schedule.runningSince !== running.since) return;
      const last: MonitorRecord['last'] = { ...result, time: now() };
      if (!last.id) last.failingSince = monitor.last?.failingSince ?? last.time;
      const schedule = endRun(monitor.schedule, this.awakeMs() - began);
      // A run that stored nothing leaves a gap, just as one that never began.
      const to = Math.max(now(), running.since + 1);
      const missed: Missed[] = last.id ? [] : [{ from: running.since, to, cause: 'interrupted' }];
      const isCurrent = monitor.seriesIds.includes(fed[0]!);
      putSchedule(draft, isCurrent ? { ...monitor, last } : monitor, { schedule, missed });
    });
    await meter.settle();
  }
}

function holdOf(
  schedule: Schedule,
  job: ReturnType<typeof planJob>,
  now: number,
): Hold | undefined {
  if (schedule.hold === 'paused') return 'paused';
  if ('deleted' in job) return 'deleted';
  if (job.locked.length > 0) return 'key';
  const next = isDue(schedule, now) ? now : schedule.dueAt;
  return canAfford(schedule, job.cost, next) ? undefined : 'cap';
}
