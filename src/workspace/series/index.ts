/** Datasets and series: importing, storing, reading and deleting their episodes. */
export { SeriesCache, requireSeries } from './cache';
export {
  CatalogueCalls,
  type Catalogue,
  type DatasetInfo,
  type SeriesInfo,
} from './catalogue-calls';
export { CheckCalls, type CheckPage } from './check-calls';
export {
  EpisodeCalls,
  type ChartData,
  type EpisodeSelection,
  type Figures,
  type Row,
} from './episode-calls';
export {
  ImportCalls,
  type ImportInput,
  type ImportTarget,
  type Preview,
  type PreviewOutcome,
} from './import-calls';
export { labelOf } from './labels';
export {
  answerRecords,
  eachRecorded,
  readRecorded,
  recordedAt,
  recordedRun,
  scoreRows,
} from './recorded';
export { removeSeries } from './removal';
export { writeSeries } from './writing';
