/** Changes in the answers of a series: following them, showing them and accepting them. */
export { endOfChange } from '../../core/change';
export type { Acceptance } from './accept';
export { readReferences, relateByMeaning } from './by-meaning';
export { ChangeCalls, type SharesChart } from './change-calls';
export { followProbe, followSuite } from './follow';
export { readChangeState, readLearnt, removeLearnt, writeLearnt, type Learnt } from './learnt';
export type { RelatedRun } from './observations';
export { readLearning, type ChangeStanding, type PromptStanding } from './standing';
