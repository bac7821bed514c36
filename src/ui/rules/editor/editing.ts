import type { Scope } from '../../../core/rules/language/tree';
import type { Rule, RuleProblem } from '../../../core/rules/rule';
import type { BadTexts } from '../drafts';

/** Every field of the editor is given these props. */
export interface Editing {
  rule: Rule;
  scope: Scope;
  problems: RuleProblem[];
  badTexts: BadTexts;
  /**
   * A change to `undefined` removes the field. Unless `badTexts` is given, a changed field loses its
   * bad text.
   */
  onChange: (changes: Partial<Rule>, badTexts?: BadTexts) => void;
}

/** Returns the `badText` of a number field, which the draft keeps. */
export function badTextOf(
  { badTexts, onChange }: Editing,
  input: keyof BadTexts,
): { text: string | undefined; onChange: (text: string | undefined) => void } {
  return {
    text: badTexts[input],
    onChange: (text) => onChange({}, { ...badTexts, [input]: text }),
  };
}
