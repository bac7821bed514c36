import type { Scope } from '../../../core/rules/language/tree';
import type { Rule, RuleProblem } from '../../../core/rules/rule';

/** What every field of the editor is given. */
export interface Editing {
  rule: Rule;
  scope: Scope;
  problems: RuleProblem[];
  /** A change to `undefined` removes the field. */
  onChange: (changes: Partial<Rule>) => void;
}
