/** Imported answers as a suite: the runs that they hold, and the grid of each. */
export { readRecordedRun, recordedSideId, runsOfSeries, type SeriesRun } from './series-runs';
