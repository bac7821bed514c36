import type { ReactNode } from 'react';
import type { Evidence } from '../../../workspace/timeline';
import { useNoun } from '../../data/episode-noun';
import { ruleInWords } from '../../rules/field-wording';

function changeSince(version: number, currentVersion: number | undefined): string {
  if (currentVersion === undefined) return ', since deleted';
  return currentVersion === version ? '' : `, now at version ${currentVersion}`;
}

export function RuleThen({
  evidence: { firing, currentVersion },
}: {
  evidence: Evidence;
}): ReactNode {
  const noun = useNoun();
  const { id, rule, version } = firing;
  return (
    <section className="stack tight">
      <div className="row spread">
        <h3>{id ? 'The rule as it then was' : 'The rule'}</h3>
        <span className="muted small">
          Version {version}
          {changeSince(version, currentVersion)}
        </span>
      </div>
      <code className="firing-quote verbatim">{rule.when}</code>
      <p className="verbatim">{ruleInWords(rule, noun)}</p>
    </section>
  );
}
