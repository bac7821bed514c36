/** Suites: running many prompts on several models. */
export {
  gridColumn,
  gridRow,
  isInChange,
  pageOfGrid,
  type EmptyCell,
  type GridColumn,
  type GridFilter,
  type GridRequest,
  type Move,
  type ShownCell,
  type SuiteGrid,
  type WholeGrid,
  type WholeRow,
} from './grid';
export { gridCell, type GridAnswer, type GridCell, type WholeCell } from './grid-cells';
export {
  askSuite,
  type AskProgress,
  type ColumnOutcome,
  type ConnectedColumn,
  type SuiteCell,
} from './ask-suite';
export { removeSuite } from './history';
export { SuiteCalls, summariseRun, type SuiteExtras, type SuiteSummary } from './suite-calls';
export { runSuite, storeSuiteRun, type SuiteProgress } from './suite-runs';
