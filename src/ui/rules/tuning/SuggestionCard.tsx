import { Check as Tick } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Rule } from '../../../core/rules/rule';
import type { Counts } from '../../../core/rules/tuning/score';
import type { Suggestion } from '../../../core/rules/tuning/suggest/suggest';
import { formatPercent, plural } from '../../../core/text';
import { useNoun } from '../../data/episode-noun';
import { Badge } from '../../kit/Badge';
import { Button } from '../../kit/Button';
import { formatNumber } from '../../kit/format';
import { Notice } from '../../kit/Notice';
import { formatCounts, formatDelay, formatShareFiring, formatTiming, titleOf } from './wording';

/** A later score under this share of the fitted one shows that the fit flatters. */
const SHARE_THAT_HOLDS = 0.75;
const SHARE_UNKNOWN_WORTH_SAYING = 0.15;

interface ScoreProps {
  of: Counts & { score: number };
  label: string;
  leading?: boolean;
}

function Score({ of, label, leading }: ScoreProps): ReactNode {
  return (
    <div className="suggestion-score" data-leading={leading}>
      <p className="small">{label}</p>
      <p>
        <strong className="figure">{of.score.toFixed(2)}</strong>{' '}
        <span className="muted small">({formatCounts(of)})</span>
      </p>
    </div>
  );
}

function doubtsAbout({ score, check, fragile, overlong, shareUnknown }: Suggestion): string[] {
  const fell = check && check.later.score < SHARE_THAT_HOLDS * score.score;
  return [
    fell && 'Expect much less than the fitted score.',
    fragile && 'May be luck: nearby settings score far lower.',
    overlong &&
      `Fires ${formatNumber(Number(overlong.toPrecision(2)))} times as long as the incidents last.`,
    shareUnknown > SHARE_UNKNOWN_WORTH_SAYING &&
      `Cannot judge ${formatPercent(shareUnknown, 0)} of the series.`,
  ].filter((doubt) => typeof doubt === 'string');
}

interface Props {
  suggestion: Suggestion;
  episodes: number;
  draft: Rule;
  warning: ReactNode;
  onApply: () => void;
  onNewRule?: (rule: Rule) => void;
}

export function SuggestionCard({
  suggestion,
  episodes,
  draft,
  warning,
  onApply,
  onNewRule,
}: Props): ReactNode {
  const noun = useNoun();
  const { changes, summary, score, check } = suggestion;
  const incidents = score.outcomes.length;
  const applied = Object.entries(changes).every(
    ([field, value]) => draft[field as keyof Rule] === value,
  );
  const doubts = doubtsAbout(suggestion);
  const title = titleOf(suggestion);
  return (
    <li className="suggestion" aria-label={title} aria-current={applied}>
      <div className="row spread">
        <strong>{title}</strong>
        {!check && <Badge>Unchecked</Badge>}
      </div>
      {check && (
        <Score leading of={check.later} label="Score on later incidents, tuned without them" />
      )}
      {incidents > 0 ? (
        <Score
          leading={!check}
          of={score}
          label={`Score fitted to ${plural(incidents, 'incident')}`}
        />
      ) : (
        <p className="suggestion-score" data-leading>
          <strong className="figure">{plural(summary.firings, 'firing')}</strong>
        </p>
      )}
      <div className="stack tight">
        <code className="verbatim">{changes.when}</code>
        <div className="muted small">
          <p>Fires {formatTiming(changes, noun)}</p>
          <p>
            {incidents > 0 ? `${plural(summary.firings, 'firing')}, ` : 'Is '}
            {formatShareFiring(summary.episodesFiring / episodes, noun)}
          </p>
          {score.delay && <p>Mean delay: {formatDelay(score.delay, noun)}</p>}
        </div>
      </div>
      {doubts.length > 0 && <Notice tone="warn">{doubts.join(' ')}</Notice>}
      {warning}
      <div className="suggestion-actions">
        <Button compact icon={applied ? Tick : undefined} aria-disabled={applied} onClick={onApply}>
          {applied ? 'Applied' : 'Apply'}
        </Button>
        {onNewRule && (
          <Button compact onClick={() => onNewRule({ name: title, when: '', ...changes })}>
            As a new rule
          </Button>
        )}
      </div>
    </li>
  );
}
