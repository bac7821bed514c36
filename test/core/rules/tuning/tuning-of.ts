import { boundOf } from '../../../../src/core/rules/language/bound';
import { compileRule } from '../../../../src/core/rules/rule';

export const tuningOf = (rule, episodes, incidents = []) => ({
  rule: compileRule({ name: 'Draft', ...rule }),
  bound: boundOf(rule.when),
  frame: { episodes, offset: 0 },
  incidents,
});
