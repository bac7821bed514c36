/** Imported answers as a suite: the runs that they hold, and the grid of each. */
export type { RecordedChoice } from './choice';
export type { RecordedOutline, RunOption } from './outline';
export { RecordedCalls } from './recorded-calls';
export { readRecordedRun, recordedSideId, runsOfSeries, type SeriesRun } from './series-runs';
