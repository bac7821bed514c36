import { boundOf } from '../../../../src/core/rules/language/bound';
import { compileRule } from '../../../../src/core/rules/rule';
import { suggest } from '../../../../src/core/rules/tuning/suggest/suggest';

export const tuningOf = (rule, episodes, incidents = []) => ({
  rule: compileRule({ name: 'Draft', ...rule }),
  bound: boundOf(rule.when),
  frame: { episodes, offset: 0 },
  incidents,
});

export const suggestFor = (tuning, { show = () => {}, ...options } = {}) =>
  suggest(tuning, { everyMetric: true, budget: 5, ...options }, { pause: async () => {}, show });
