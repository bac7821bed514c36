/** Comparing any two stored sets of answers: suite columns, single runs and imports. */
export {
  ComparisonCalls,
  type ComparedPrompt,
  type ComparisonPage,
  type MovedPrompt,
  type SidePair,
  type Verdict,
} from './comparison-calls';
export { lastComparisonOf } from './kept';
export type { SideOption } from './options';
export type { AnswersAddress } from './sides';
