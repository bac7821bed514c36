/** Change detection: learning what each prompt usually gets, and telling when that changes. */
export type { AnswerChange, PromptChange } from './describe';
export { ChangeDetector } from './detector';
export type { ChangeState, Observation } from './history';
