/** Monitors: running a probe or a suite on a schedule. */
export { gapsOf, putStep } from './gaps';
export { MonitorCalls, type MonitorSummary, type MonitorTarget } from './monitor-calls';
