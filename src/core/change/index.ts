/** Change detection: learning what each prompt usually gets, and telling when that changes. */
export type { AnswerChange, PromptChange } from './describe';
export { ChangeDetector } from './detector';
export type { ChangeState, Observation } from './history';

/** The metric that is 1 while a series' answers are changed, and else 0. */
export const ANSWERS_CHANGED = 'answers_changed';
