/** Endpoints and runs: asking a model, storing its answers and finding them again. */
export { AnswerCalls, type Analysis, type AnswerGroup, type PromptAnswers } from './answer-calls';
export { BaselineCalls } from './baseline-calls';
export type { CutOffs } from './cut-offs';
export { EndpointCalls, findEndpoint, readEndpoints, type SavedEndpoint } from './endpoint-calls';
export { FieldRuleCalls } from './field-rule-calls';
export { findRun, findServedChanges, readRun } from './history';
export { findLeftBaselines, type LeftBaseline, type Move } from './left-baselines';
export { ProbeCalls, type RunAddress, type RunOutcome } from './probe-calls';
export { addMeasurement, addRun, probeSeries } from './runs';
export type { FoundRun, FoundSeries } from './search';
export { compareWithPast, takeRun, type Connections, type SampleChanges } from './take-run';
export type { DiffPart } from './word-diff';
