/** Change detection: learning what each prompt usually gets, and telling when that changes. */
export { sharesOverTime, type AnswerShares, type ChartedRun } from './answer-shares';
export { beforeAndAfter, type AnswerTally } from './before-and-after';
export { endOfChange, type AnswerChange, type PromptChange } from './describe';
export { ChangeDetector, MOST_PROMPTS, type AcceptedPrompt } from './detector';
export { referencesOf, relateFrom, type Finding } from './findings';
export type { ChangeState, Observation, PromptHistory } from './history';
export { FEW_VALUES } from './evidence';
export { fieldKeysOf, labelOfAnswer, mayBeReworded } from './grouping';
export { countKey, splitKey } from './history';
