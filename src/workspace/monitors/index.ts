/** Monitors: running a probe or a suite on a schedule. */
export { gapsOf, putSchedule } from './gaps';
export { MonitorCalls, type MonitorSummary, type MonitorTarget } from './monitor-calls';
