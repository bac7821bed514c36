/** What the text and the JSON of a verdict both say. */
import type { PromptSide } from '../../core/comparison';
import type { Outcome, Section } from '../../core/report';
import type { Judged } from './judge';

export type ModelSection = Pick<Section, 'outcome' | 'finding'> & Judged;

/** Programs get few words. A model that could not be asked has its `error`, and an exit code. */
export function verdictOf(outcome: Outcome): Exclude<Outcome, 'not asked'> {
  return outcome === 'not asked' ? 'not assessed' : outcome;
}

/** Whether most answers missed the expected one. It is unknown where none could be checked. */
export function isWrong({ accuracy }: PromptSide): boolean | undefined {
  return accuracy === undefined ? undefined : accuracy < 0.5;
}

/** Whether the answers are known to differ. Prose that differs only in its wording is one answer. */
export function isUnsteady({ answers }: PromptSide): boolean {
  return answers.length > 1;
}
