import type { ReactNode } from 'react';
import { unassessedMatrix } from '../../../core/agreement/groups';
import { METHODS, type MethodId } from '../../../core/agreement/methods';
import { WORDS } from '../../../core/episodes/words';
import { isMostlyUnusable } from '../../../core/probes/run';
import type { Analysis } from '../../../workspace/probes';
import { StateBadge } from '../../kit/Badge';
import { formatScore } from '../../kit/format';
import { methodName, usableNumbers } from './names';
import { Pairs } from './Pairs';
import type { ShownScoring } from './use-scoring';

/** A method that compares only wording gets a band only where the user chose it. */
function LocalMethods({
  methods,
  chosen,
}: Pick<Analysis, 'methods'> & { chosen: MethodId }): ReactNode {
  return (
    <section className="stack tight" aria-label="Local methods">
      <h2>{WORDS.ci} by each local method</h2>
      <dl className="card local-methods">
        {methods.map(({ method, ci, ...shares }) => (
          <div key={method}>
            <dt className="small">{methodName(method)}</dt>
            <dd className="row">
              <strong className="figure">{formatScore(ci)}</strong>
              {(method === 'answer' || method === chosen) && <StateBadge ci={ci} {...shares} />}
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
  scoring: { analysis, question, original, pairs },
}: {
  scoring: ShownScoring;
}): ReactNode {
  const { answers } = question;
  if (!analysis || answers.length < 2 || isMostlyUnusable(original.samples)) return null;
  return (
    <>
      <Pairs
        answers={answers}
        numbers={usableNumbers(original.samples)}
        matrix={analysis.matrix}
        unassessed={unassessedMatrix(pairs, answers.length)}
      />
      <LocalMethods methods={analysis.methods} chosen={pairs.method} />
    </>
  );
}
