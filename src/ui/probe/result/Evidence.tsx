import type { ReactNode } from 'react';
import { METHODS } from '../../../core/agreement/methods';
import type { Analysis } from '../../../workspace/probes';
import { StateBadge } from '../../kit/Badge';
import { formatScore } from '../../kit/format';
import { methodName, usableNumbers } from './names';
import { Pairs } from './Pairs';
import type { ShownScoring } from './use-scoring';

function LocalMethods({ methods }: Pick<Analysis, 'methods'>): ReactNode {
  return (
    <section className="stack tight" aria-label="Local methods">
      <h2>Collapse Index by each local method</h2>
      <dl className="card local-methods">
        {methods.map(({ method, ci }) => (
          <div key={method}>
            <dt className="small">{methodName(method)}</dt>
            <dd className="row">
              <strong className="figure">{formatScore(ci)}</strong>
              <StateBadge ci={ci} />
            </dd>
            <dd className="muted small">{METHODS[method].summary}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

/** The detail behind a verdict. */
export function Evidence({
  scoring: { analysis, question, original },
}: {
  scoring: ShownScoring;
}): ReactNode {
  const { answers } = question;
  if (!analysis || answers.length < 2) return null;
  return (
    <>
      <Pairs answers={answers} numbers={usableNumbers(original.samples)} matrix={analysis.matrix} />
      <LocalMethods methods={analysis.methods} />
    </>
  );
}
