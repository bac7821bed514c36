/** Sums up how a series or a monitor stands, in one word. */
import { standingOf, type QualifiedCi } from '../episodes/shares';

/** Worst first. */
export const HEALTHS = [
  'failing',
  'changed',
  'wrong',
  'suspect',
  'unsteady',
  'unassessed',
  'steady',
] as const;
export type Health = (typeof HEALTHS)[number];

/** What is known of the last run or episode of a series. */
export interface LastResult extends Partial<QualifiedCi> {
  fault?: boolean;
  ghost?: boolean;
  suspect?: boolean;
  changed?: boolean;
  /** The share of the checked answers that were right. */
  correct?: number;
}

export function healthOf({ ci, correct = 1, ...last }: LastResult): Health {
  if (last.fault) return 'failing';
  if (last.changed) return 'changed';
  if (last.ghost || correct < 1) return 'wrong';
  if (last.suspect) return 'suspect';
  const band = ci === undefined ? undefined : standingOf({ ci, ...last }).band;
  if (!band) return 'unassessed';
  return band.id === 'stable' ? 'steady' : 'unsteady';
}

/** The states of a monitor, the most pressing first. Only `steady` says that all is well. */
export const MONITOR_STATES = [
  'stopped',
  'failing',
  'changed',
  'wrong',
  'suspect',
  'unsteady',
  'mixed',
  'firing',
  'overdue',
  'paused',
  'waiting',
  'unusual',
  'unassessed',
  'blind',
  'learning',
  'steady',
] as const;
export type MonitorState = (typeof MONITOR_STATES)[number];

export function isAmiss(state: MonitorState): boolean {
  return MONITOR_STATES.indexOf(state) <= MONITOR_STATES.indexOf('firing');
}

export function byState(a: { state: MonitorState }, b: { state: MonitorState }): number {
  return MONITOR_STATES.indexOf(a.state) - MONITOR_STATES.indexOf(b.state);
}

export function worstOf(found: readonly MonitorState[]): MonitorState {
  return MONITOR_STATES.find((state) => found.includes(state)) ?? 'unassessed';
}

export interface MonitorFacts {
  isStopped: boolean;
  isPaused: boolean;
  /** Whether a run has been due for a while and has not begun. */
  isLate: boolean;
  everyMs: number;
  /** The time since its last result. It is absent if there has been none. */
  ageMs?: number;
  /** What its series, its detectors and its rules have found. */
  found: readonly MonitorState[];
}

const GRACE_MS = 60_000;

/** What a monitor last found is its state only while it keeps checking. */
export function monitorStateOf(facts: MonitorFacts): MonitorState {
  const { isStopped, isPaused, isLate, everyMs, ageMs, found } = facts;
  if (isStopped) return 'stopped';
  if (isPaused) return 'paused';
  if (isLate || (ageMs ?? 0) > 2 * everyMs + GRACE_MS) return 'overdue';
  if (ageMs === undefined) return 'waiting';
  return worstOf(found);
}
