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
  type Preview,
  type PreviewOutcome,
} from './import/import-calls';
export type { BlankTimes } from './import/batch';
export type { FileGrouping } from './import/files';
export type { ImportPlan, Outlook } from './import/outlook';
export type { ImportTarget, Place } from './import/routes';
export type { LastAppend } from './import/undo';
export { labelOf } from './labels';
export { answerRecords, eachRecorded, recordedAt, recordedRun, scoreRows } from './recorded';
export { removeSeries } from './removal';
export { writeSeries } from './writing';
export { hasSeveralPrompts } from './several-prompts';
