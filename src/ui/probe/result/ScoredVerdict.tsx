import './result.css';
import { RefreshCw } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { METHODS } from '../../../core/agreement/methods';
import { countUnassessed } from '../../../core/agreement/pairs';
import { standingOf } from '../../../core/episodes/shares';
import { verdictOf, type Verdict } from '../../../core/probes/verdict';
import { formatCount, plural } from '../../../core/text';
import { Button } from '../../kit/Button';
import { Disclosure } from '../../kit/Disclosure';
import { formatScore } from '../../kit/format';
import { Notice } from '../../kit/Notice';
import { wrongLabel } from './Assessment';
import { CheckMeaning } from './CheckMeaning';
import { methodName } from './names';
import { RescoreDialog } from './RescoreDialog';
import type { ShownScoring } from './use-scoring';
import { VerdictCard } from './VerdictCard';

interface Props {
  scoring: ShownScoring;
  /** Whether the original scores made an episode. */
  hasEpisode: boolean;
  changed?: boolean;
}

function resultInWords({ ci, ...shares }: Verdict): string {
  if (ci === undefined) return 'no verdict';
  const { isFirm, label } = standingOf({ ci, ...shares });
  return isFirm ? formatScore(ci) : `“${label}”`;
}

/** Shows the verdict and what it rests on, and offers to score by another method. */
export function ScoredVerdict({ scoring, hasEpisode, changed }: Props): ReactNode {
  const { original, pairs, rescoring, show } = scoring;
  const [isOffered, offer] = useState(false);
  const total = pairs.normalized.length;
  const ofAll = (count: number): string =>
    total === 1 ? 'this pair' : `${formatCount(count)} of ${plural(total, 'pair')}`;
  const unscored = pairs.normalized.filter((score) => score === null).length;
  const model = rescoring ? rescoring.model : original.settings.scorer?.model;
  const verdict = verdictOf({ samples: original.samples, pairs });
  const hasDoubt = verdict.ci !== undefined && countUnassessed(pairs) > 0;
  return (
    <VerdictCard verdict={verdict} changed={changed} wrong={wrongLabel(scoring)}>
      {hasDoubt && <CheckMeaning scoring={scoring} />}
      {unscored === 0 && pairs.problem && <Notice tone="warn">{pairs.problem}</Notice>}
      {unscored > 0 && (
        <Notice tone={unscored === total ? 'critical' : 'warn'}>
          <strong>
            No score for {ofAll(unscored)}
            {unscored < total && ', so the verdict rests on the others'}.
          </strong>{' '}
          {pairs.problem}
        </Notice>
      )}
      {rescoring && (
        <p className="muted small">
          <strong>Scored again. </strong>
          The original method gave {resultInWords(verdictOf(original))}.
          {hasEpisode && ' The series keeps the first score.'}
        </p>
      )}
      {total > 0 && (
        <div className="verdict-method">
          <Disclosure
            summary={`Method: ${methodName(pairs.method)}${model ? `, with ${model}` : ''}`}
          >
            <div className="stack tight muted small">
              {hasDoubt && (
                <p>
                  With wording standing in for {ofAll(countUnassessed(pairs))}, the disagreement is{' '}
                  {formatScore(verdict.ci)}.
                  {hasEpisode && !rescoring && ' Charts and rules read that figure.'}
                </p>
              )}
              <p>
                {METHODS[pairs.method].caveat} {verdict.caveat}
              </p>
            </div>
          </Disclosure>
          <div className="row">
            {rescoring && (
              <Button compact variant="quiet" onClick={() => show(undefined)}>
                Show the original
              </Button>
            )}
            <Button compact variant="quiet" icon={RefreshCw} onClick={() => offer(true)}>
              Score again
            </Button>
          </div>
        </div>
      )}
      {isOffered && (
        <RescoreDialog scoring={scoring} method={pairs.method} onClose={() => offer(false)} />
      )}
    </VerdictCard>
  );
}
