import type { ReactNode } from 'react';
import type { EpisodeNoun } from '../../../core/episodes/words';
import type { Rule } from '../../../core/rules/rule';
import { plural } from '../../../core/text';
import type { ImportStep } from '../../../workspace/rules';
import { useNoun } from '../../data/episode-noun';
import { Badge } from '../../kit/Badge';
import { Disclosure } from '../../kit/Disclosure';
import { changedFields, FIELD_LABELS, formatField } from '../field-wording';

const ACTIONS = { add: 'New', replace: 'Replaces', skip: 'Skipped' };

function differences(here: Rule, inFile: Rule, noun: EpisodeNoun): string[] {
  // The names are not compared, since the step shows both.
  return changedFields(here, { ...inFile, name: here.name }).map((field) => {
    const [before, after] = [here, inFile].map(
      (rule) => formatField(rule, field, noun) ?? 'not set',
    );
    return `${FIELD_LABELS[field]}: ${before} → ${after}`;
  });
}

function remarksOn({ rule, action, twin }: ImportStep, noun: EpisodeNoun): string[] {
  if (!twin || twin.by === 'everything') return [];
  const other = twin.isUntouched
    ? `the starter rule “${twin.rule.name}”, which is unedited here`
    : `the “${twin.rule.name}” that is here`;
  const changes = differences(twin.rule, rule, noun);
  const advice =
    action === 'skip' && changes.length > 0 ? '. Choose Replace to take these changes' : '';
  const relation = twin.by === 'name' ? 'Differs from' : 'Means the same as';
  return [`${relation} ${other}${advice}${changes.length > 0 ? ':' : '.'}`, ...changes];
}

function Step({ step }: { step: ImportStep }): ReactNode {
  const noun = useNoun();
  const { rule, action } = step;
  const remarks = remarksOn(step, noun);
  return (
    <li>
      <div className="rule-summary">
        <strong>{rule.name}</strong>
        <code>{rule.when}</code>
        {remarks.map((remark) => (
          <span key={remark} className="muted small">
            {remark}
          </span>
        ))}
      </div>
      <Badge tone={action === 'skip' ? 'neutral' : 'accent'}>{ACTIONS[action]}</Badge>
    </li>
  );
}

function StepList({ label, steps }: { label: string; steps: ImportStep[] }): ReactNode {
  return (
    <ul className="plain-list rule-rows" aria-label={label}>
      {steps.map((step, index) => (
        <Step key={index} step={step} />
      ))}
    </ul>
  );
}

/** Shows what becomes of each rule of a file. Rules that would change nothing are folded away. */
export function ImportSteps({ steps }: { steps: ImportStep[] }): ReactNode {
  const unchanged = steps.filter(({ twin }) => twin?.by === 'everything');
  const others = steps.filter(({ twin }) => twin?.by !== 'everything');
  return (
    <>
      {others.length > 0 && <StepList label="New and changed rules" steps={others} />}
      {unchanged.length > 0 && (
        <Disclosure
          summary={`${plural(unchanged.length, 'rule is', 'rules are')} already here, unchanged`}
        >
          <StepList label="Unchanged rules" steps={unchanged} />
        </Disclosure>
      )}
    </>
  );
}
