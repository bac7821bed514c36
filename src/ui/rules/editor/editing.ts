import type { Scope } from '../../../core/rules/language/tree';
import type { Rule, RuleProblem } from '../../../core/rules/rule';

/** Every field of the editor is given these props. */
export interface Editing {
  rule: Rule;
  scope: Scope;
  problems: RuleProblem[];
  /** A change to `undefined` removes the field. */
  onChange: (changes: Partial<Rule>) => void;
}
