/** Suites: running many prompts on several models, and comparing the results. */
export type { ChangedPrompt, SideSummary } from './compare-sides';
export { ComparisonCalls, type ComparisonPage } from './comparison-calls';
export type { SideOption } from './comparison-sides';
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
