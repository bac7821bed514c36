import './result.css';
import { RefreshCw } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { METHODS, type MethodId } from '../../../core/agreement/methods';
import { countUnassessed } from '../../../core/agreement/pairs';
import { verdictOf } from '../../../core/probes/verdict';
import { formatCount, plural } from '../../../core/text';
import { Button } from '../../kit/Button';
import { formatScore } from '../../kit/format';
import { Notice } from '../../kit/Notice';
import { methodName } from './names';
import { RescoreDialog } from './RescoreDialog';
import type { ShownScoring } from './use-scoring';
import { VerdictCard } from './VerdictCard';

interface Props {
  scoring: ShownScoring;
  /** Whether the original scores made an episode. */
  hasEpisode: boolean;
}

/** Shows the verdict and what it rests on, and offers to score by another method. */
export function ScoredVerdict({ scoring, hasEpisode }: Props): ReactNode {
  const { original, pairs, rescoring, show } = scoring;
  const [offered, offer] = useState<MethodId>();
  const total = pairs.normalized.length;
  const ofAll = (count: number): string =>
    total === 1 ? 'this pair' : `${formatCount(count)} of ${plural(total, 'pair')}`;
  const unscored = pairs.normalized.filter((score) => score === null).length;
  const model = rescoring ? rescoring.model : original.settings.scorer?.model;
  const { ci: originalCi } = verdictOf(original);
  return (
    <VerdictCard verdict={verdictOf({ samples: original.samples, pairs })}>
      {countUnassessed(pairs) > 0 && (
        <Notice>
          <div className="row spread">
            <strong>
              In {ofAll(countUnassessed(pairs))} the wording differs; meaning not assessed.
            </strong>
            <div className="row">
              <Button compact onClick={() => offer('embedding')}>
                Use embedding
              </Button>
              <Button compact onClick={() => offer('judge')}>
                Use a judge
              </Button>
            </div>
          </div>
        </Notice>
      )}
      {unscored > 0 && (
        <Notice tone={unscored === total ? 'critical' : 'warn'}>
          <strong>
            No score for {ofAll(unscored)}
            {unscored < total && ', so the verdict rests on the others'}.
          </strong>{' '}
          {pairs.problem}
        </Notice>
      )}
      {total > 0 && (
        <div className="row spread verdict-method">
          <p className="muted small">
            {rescoring && <strong>Scored again. </strong>}
            Method: {methodName(pairs.method)}
            {model && `, with ${model}`}.
            {rescoring &&
              ` The original method gave ${originalCi === undefined ? 'a fault' : formatScore(originalCi)}.`}
            {rescoring && hasEpisode && ' Its episode is unchanged.'} {METHODS[pairs.method].caveat}
          </p>
          <div className="row">
            {rescoring && (
              <Button compact variant="quiet" onClick={() => show(undefined)}>
                Show the original
              </Button>
            )}
            <Button compact variant="quiet" icon={RefreshCw} onClick={() => offer(pairs.method)}>
              Score again
            </Button>
          </div>
        </div>
      )}
      {offered && (
        <RescoreDialog scoring={scoring} method={offered} onClose={() => offer(undefined)} />
      )}
    </VerdictCard>
  );
}
