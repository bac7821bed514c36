/** Suites: running many prompts on several models. */
export type { GridCell, GridColumn } from './grid';
export {
  askSuite,
  type AskProgress,
  type ColumnOutcome,
  type ConnectedColumn,
  type SuiteCell,
} from './ask-suite';
export { removeSuite } from './history';
export { SuiteCalls, type SuiteSummary } from './suite-calls';
export { runSuite, storeSuiteRun, type SuiteProgress } from './suite-runs';
