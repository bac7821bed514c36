/** The overview: what is wrong now, how each monitor stands, and the latest results. */
export type { BlindSpot, Hearing } from './hearing';
export type { Finding } from './findings';
export type { ImportedData } from './imported';
export type { MonitorStanding, Trend } from './monitors';
export { OverviewCalls, type Listed, type Overview, type Section } from './overview-calls';
export type { ProbeResult } from './probes';
export type { Provenance } from './series-facts';
export type { SuiteResult } from './suites';
