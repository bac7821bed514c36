import './varies.css';
import type { ReactNode } from 'react';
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
  const total = scoring.question.answers.length;
  return (
    <section className="stack tight" aria-label="What varies">
      <h2>What varies</h2>
      <div className="card stack tight varies">
        {variation.kind === 'fields' && (
          <FieldTable {...variation} method={scoring.pairs.method} keepRule={keepRule} />
        )}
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
