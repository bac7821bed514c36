/** Suites and their results as files: exporting them, and adding those of others to the workspace. */
export type { AddedSuite } from './import-suite';
export { SuiteFileCalls, type FileOutcome, type PromptList } from './suite-file-calls';
