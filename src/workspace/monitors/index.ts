/** Monitors: running a probe or a suite on a schedule. */
export type { Coverage } from './coverage';
export { followEdit, type Burden, type Edit, type EditEffect } from './edits';
export { findGaps, idleSeries, putSchedule } from './gaps';
export { resultOf } from './jobs';
export { MonitorCalls, type MonitorSummary, type MonitorTarget } from './monitor-calls';
export { stoppedMonitors, type StoppedMonitor } from './stopped';
