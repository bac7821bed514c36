import { withRule } from '../../../../core/agreement/field-rules';
import { formatList } from '../../../../core/text';
import type { RunOutcome } from '../../../../workspace/probes';
import { call } from '../../../data/workspace';
import { changeSettings, useProbeForm } from '../../form-store';
import type { ShownScoring } from '../use-scoring';
import type { KeepRule } from './FieldTable';

/** Scores a run again with a changed rule, and keeps the rule for the next runs of its series. */
export function keepRuleOfRun(
  { run, record, recorded }: RunOutcome,
  scoring: ShownScoring,
): KeepRule {
  return async (name, rule) => {
    const fields = withRule(scoring.question.fields, name, rule);
    const pairs = await call((api) =>
      api.answers.score({ ...scoring.question, fields, method: scoring.pairs.method }),
    );
    // Without its model, `meaning` would replace a checked verdict with an unchecked one.
    if (pairs.problem && !scoring.pairs.problem)
      throw new Error(`The rule was not kept. ${pairs.problem}`);
    const form = useProbeForm.getState().settings;
    const isInForm = !recorded && form.prompt === run.settings.prompt;
    if (isInForm) changeSettings({ fields: withRule(form.fields, name, rule) });
    if (!record) {
      scoring.show({ pairs, fields: fields ?? {} });
      return (
        recorded &&
        fields &&
        `To keep this, give the rows of the file "fields": ${JSON.stringify(fields)}`
      );
    }

    // A run that is stored by another method keeps that method's scores.
    const isStoredMethod = pairs.method === run.pairs.method;
    const changed = {
      ...run,
      settings: { ...run.settings, fields },
      pairs: isStoredMethod ? pairs : run.pairs,
    };
    const { saveError } = await call((api) => api.probes.save(changed));
    if (saveError !== undefined) throw new Error(`The rule was not kept. ${saveError}`);
    const places = await call((api) =>
      api.fieldRules.keep(
        { id: run.id, endpoint: run.endpoint, settings: run.settings },
        name,
        rule,
      ),
    );
    return `Kept in ${formatList(['this run', ...(isInForm ? ['the form'] : []), ...places])}. Earlier runs keep their scores.`;
  };
}
