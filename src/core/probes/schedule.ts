/** When a monitor runs, what it may spend, and which stretches of time it missed. */
import { formatCount, plural } from '../text';
import { DAY_MS } from '../time';
import { requestsOf, type ProbeSettings } from './settings';

const LONGEST_INTERVAL_DAYS = 30;
const LEAST_GRACE_MS = 5000;
const MOST_GRACE_MS = 60_000;

/** What keeps a monitor from running. */
export const HOLDS = ['paused', 'key', 'cap', 'deleted'] as const;
export type Hold = (typeof HOLDS)[number];

/** Why a monitor that nothing held did not run. */
export type Absence = 'closed' | 'asleep' | 'full';

export const GAP_CAUSES = [...HOLDS, 'closed', 'asleep', 'interrupted'] as const;
export type GapCause = (typeof GAP_CAUSES)[number] | 'full';

export interface Missed {
  from: number;
  to: number;
  cause: GapCause;
}

export interface Pace {
  everyMs: number;
  dailyCap: number;
}

export interface Schedule extends Pace {
  dueAt: number;
  /** The requests counted on one day, which is in days since 1970, UTC. */
  spent: { day: number; requests: number };
  hold?: Hold;
  /** Whatever was missed before this time has been handed out already. */
  accountedTo: number;
  runningSince?: number;
  /** One run is wanted at once, even if paused. */
  asked?: boolean;
}

export interface ScheduleStep {
  schedule: Schedule;
  missed: Missed[];
}

const dayOf = (time: number): number => Math.floor(time / DAY_MS);

export function newSchedule(pace: Pace, now: number): Schedule {
  return { ...pace, dueAt: now, spent: { day: dayOf(now), requests: 0 }, accountedTo: now };
}

/** `cost` is the number of requests in one run. */
export function paceProblem({ everyMs, dailyCap }: Pace, cost: number): string | undefined {
  if (!(everyMs >= 1000 && everyMs <= LONGEST_INTERVAL_DAYS * DAY_MS)) {
    return `The interval must be from 1 second to ${LONGEST_INTERVAL_DAYS} days.`;
  }
  if (Number.isInteger(dailyCap) && dailyCap >= cost) return undefined;
  return `One run takes ${plural(cost, 'request')}. Set the daily cap to ${formatCount(cost)} or more.`;
}

/** Counts the requests for one prompt and one model, with the most that the scorer can need. */
export function requestsPerRun(
  settings: Pick<ProbeSettings, 'samples' | 'method' | 'rewordings'>,
): number {
  const { model, scorer } = requestsOf(settings);
  return model + scorer;
}

export function runsPerDay(everyMs: number): number {
  return Math.ceil(DAY_MS / everyMs);
}

export function spentToday({ spent }: Schedule, now: number): number {
  return spent.day === dayOf(now) ? spent.requests : 0;
}

export function canAfford(schedule: Schedule, cost: number, now: number): boolean {
  return spentToday(schedule, now) + cost <= schedule.dailyCap;
}

export function spend(schedule: Schedule, requests: number, now: number): Schedule {
  return {
    ...schedule,
    spent: { day: dayOf(now), requests: spentToday(schedule, now) + requests },
  };
}

/** Nothing is given back once another day's count has begun. */
export function refund(schedule: Schedule, requests: number, paidAt: number): Schedule {
  return spentToday(schedule, paidAt) >= requests ? spend(schedule, -requests, paidAt) : schedule;
}

export function capRenewsAt({ spent }: Schedule): number {
  return (spent.day + 1) * DAY_MS;
}

export function isDue({ dueAt, everyMs, hold, asked }: Schedule, now: number): boolean {
  const clockWentBack = dueAt - now > everyMs;
  return Boolean(asked) || (hold !== 'paused' && (now >= dueAt || clockWentBack));
}

/** The time since a run fell due, unless it is only a little late. */
export function missedBy(schedule: Schedule, now: number, absence: Absence): Missed[] {
  const { dueAt, everyMs, hold, accountedTo, runningSince } = schedule;
  const grace = Math.min(Math.max(everyMs, LEAST_GRACE_MS), MOST_GRACE_MS);
  if (runningSince !== undefined || now - dueAt <= grace) return [];
  const from = Math.max(dueAt, accountedTo);
  // The moment between the lifting of a hold and the run that follows is no absence.
  if (!hold && now - from <= grace) return [];
  // A spent cap explains nothing beyond its own day.
  const heldTo = hold === 'cap' ? Math.max(from, Math.min(now, capRenewsAt(schedule))) : now;
  const spans: Missed[] = [{ from, to: heldTo, cause: hold ?? absence }];
  if (now - heldTo > grace) spans.push({ from: heldTo, to: now, cause: absence });
  return spans.filter((span) => span.to > span.from);
}

/** Puts a hold on or lifts it. A run that was under way is given up. */
export function changeHold(
  before: Schedule,
  hold: Hold | undefined,
  now: number,
  absence: Absence,
): ScheduleStep {
  const idle = { ...before, runningSince: undefined };
  const missed = missedBy(idle, now, absence);
  const from = before.runningSince;
  const to = Math.min(now, before.dueAt);
  if (from !== undefined && to > from) missed.unshift({ from, to, cause: 'interrupted' });
  return { schedule: { ...idle, hold, accountedTo: now }, missed };
}

/** Pays for one run and moves the due time past now, however many runs were missed. */
export function beginRun(
  before: Schedule,
  cost: number,
  now: number,
  absence: Absence,
): ScheduleStep {
  const { dueAt, everyMs, hold } = before;
  const isOnBeat = now >= dueAt && now - dueAt < everyMs / 2;
  const schedule: Schedule = {
    ...spend(before, cost, now),
    dueAt: (isOnBeat ? dueAt : now) + everyMs,
    hold: hold === 'paused' ? hold : undefined,
    accountedTo: now,
    runningSince: now,
    asked: undefined,
  };
  return { schedule, missed: missedBy(before, now, absence) };
}

/** A run that outlasts its interval delays the next. Time asleep is no part of `tookMs`. */
export function endRun(schedule: Schedule, tookMs: number): Schedule {
  const { dueAt, runningSince = -Infinity } = schedule;
  return { ...schedule, dueAt: Math.max(dueAt, runningSince + tookMs), runningSince: undefined };
}

/** A new interval counts from the last run. */
export function changePace(schedule: Schedule, pace: Pace, now: number): Schedule {
  const { dueAt, everyMs } = schedule;
  const moved = dueAt > now ? Math.max(now, dueAt - everyMs + pace.everyMs) : dueAt;
  return { ...schedule, ...pace, dueAt: moved };
}
