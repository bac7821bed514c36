import './varies.css';
import type { ReactNode } from 'react';
import { countUnassessed } from '../../../../core/agreement/pairs';
import { CheckMeaning } from '../CheckMeaning';
import type { ShownScoring } from '../use-scoring';
import { ClaimList } from './ClaimList';
import { CodeVersions } from './CodeVersions';
import { FieldTable, type KeepRule } from './FieldTable';

/** Shows where the answers part: by field for data, by line for code and by claim for prose. */
export function WhatVaries({
  scoring,
  keepRule,
}: {
  scoring: ShownScoring;
  keepRule: KeepRule;
}): ReactNode {
  const variation = scoring.analysis?.variation;
  if (!variation) return null;
  // The verdict offers the check itself when it has unassessed pairs.
  const hasFreeText =
    variation.kind === 'fields' &&
    countUnassessed(scoring.pairs) === 0 &&
    variation.fields.some(({ role, state }) => role === 'text' && state === 'allowed');
  const total = scoring.question.answers.length;
  return (
    <section className="stack tight" aria-label="What varies">
      <h2>What varies</h2>
      <div className="card stack tight varies">
        {variation.kind === 'fields' && (
          <FieldTable {...variation} method={scoring.pairs.method} keepRule={keepRule} />
        )}
        {hasFreeText && scoring.pairs.method === 'answer' && (
          <p className="muted">
            The free text is worded in several ways. Only plain conflicts in it were looked for.
          </p>
        )}
        {hasFreeText && <CheckMeaning scoring={scoring} />}
        {variation.kind === 'code' && <CodeVersions {...variation} total={total} />}
        {variation.kind === 'claims' && (
          <ClaimList
            claims={variation.claims}
            total={total}
            byMeaning={scoring.pairs.claims !== undefined}
          />
        )}
      </div>
    </section>
  );
}
