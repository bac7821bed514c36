import { Check as Tick, Sparkles } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Rule } from '../../../core/rules/rule';
import {
  FEWEST_FOR_A_CHECK,
  type Suggestion,
  type Suggestions,
} from '../../../core/rules/tuning/suggest';
import type { Aim } from '../../../core/rules/tuning/trade-offs';
import { plural } from '../../../core/text';
import { Badge } from '../../kit/Badge';
import { Button } from '../../kit/Button';
import { submitOnCtrlEnter } from '../../kit/ctrl-enter';
import { formatNumber } from '../../kit/format';
import { Notice } from '../../kit/Notice';
import { NumberField } from '../../kit/NumberField';
import { TaskProgress } from '../../kit/TaskProgress';
import type { TunerProps } from './HeatMapTab';
import type { SuggestState } from './use-suggestions';
import { formatCounts, formatDelay, formatShareFiring, formatTiming } from './wording';

const AIMS: Record<Aim, string> = {
  best: 'Best score',
  leastOpen: 'Open the least',
  mostCaught: 'Catches the most',
  fewestFalse: 'Fewest false firings',
  earliest: 'Fires sooner',
  plain: 'Best plain threshold',
  spikes: 'Every spike',
  grouped: 'One firing for a burst',
  lasting: 'Only what lasts',
  opposite: 'The other direction',
};

interface CardProps {
  suggestion: Suggestion;
  episodes: number;
  draft: Rule;
  warning: ReactNode;
  onApply: () => void;
}

function SuggestionCard({ suggestion, episodes, draft, warning, onApply }: CardProps): ReactNode {
  const { aim, changes, summary, score, overlong } = suggestion;
  const scored = score.outcomes.length > 0;
  const applied = Object.entries(changes).every(
    ([field, value]) => draft[field as keyof Rule] === value,
  );
  return (
    <li className="suggestion" aria-label={AIMS[aim]} aria-current={applied}>
      <div className="row spread">
        <strong>{AIMS[aim]}</strong>
        {scored && (
          <Badge tone={aim === 'best' ? 'accent' : 'neutral'}>Score {score.score.toFixed(2)}</Badge>
        )}
      </div>
      <div>
        <code className="verbatim">{changes.when}</code>
        <p className="muted small">{formatTiming(changes)}</p>
      </div>
      {overlong && (
        <Notice tone="warn">
          Fires {formatNumber(Number(overlong.toPrecision(2)))} times as long as the incidents last.
        </Notice>
      )}
      <div className="suggestion-result">
        <p>{scored ? formatCounts(score) : plural(summary.firings, 'firing')}</p>
        <p className="muted small">
          {scored && `${plural(summary.firings, 'firing')}, `}
          {formatShareFiring(summary.episodesFiring / episodes)}
        </p>
        {score.delay && <p className="muted small">Mean delay: {formatDelay(score.delay)}</p>}
      </div>
      {warning}
      <Button compact icon={applied ? Tick : undefined} aria-disabled={applied} onClick={onApply}>
        {applied ? 'Applied' : 'Apply'}
      </Button>
    </li>
  );
}

function Caveat({ found: { incidents, check, suggestions } }: { found: Suggestions }): ReactNode {
  if (incidents === 0) {
    return (
      <Notice>
        Unchecked: without incidents, nothing shows whether these fire at the right moments.
      </Notice>
    );
  }
  if (!check) {
    return (
      <Notice tone="warn">
        Unchecked: these were fitted to the same {plural(incidents, 'incident')} that they are
        scored on, and may do worse on new data. With {FEWEST_FOR_A_CHECK} or more that do not
        overlap, the later ones are held back for a check.
      </Notice>
    );
  }
  const { tunedOn, changes, later } = check;
  const holds = later.score >= 0.75 * (suggestions[0]?.score.score ?? 1);
  return (
    <Notice tone={holds ? 'neutral' : 'warn'}>
      <strong>
        On unseen incidents: {formatCounts(later)} (score {later.score.toFixed(2)}).
      </strong>{' '}
      {changes ? (
        <>
          That is how the best rule for the first {tunedOn} (<code>{changes.when}</code>,{' '}
          {formatTiming(changes)}) did on the {incidents - tunedOn} later ones.
        </>
      ) : (
        `No setting caught any of the first ${tunedOn}.`
      )}{' '}
      The scores above are fitted to all {incidents}
      {holds ? '.' : ', so expect less on new data.'}
    </Notice>
  );
}

interface Props extends TunerProps {
  draft: Rule;
  incidents: number;
  state: SuggestState;
}

export function SuggestTab(props: Props): ReactNode {
  const { series, draft, incidents, picker, notice, onApply, warningFor } = props;
  const { budget, setBudget, task, start, found } = props.state;
  const onBudget = (found?.incidents ?? incidents) === 0;
  return (
    <div className="stack">
      <form
        className="row tuning-controls"
        onKeyDown={submitOnCtrlEnter}
        onSubmit={(event) => {
          event.preventDefault();
          start();
        }}
      >
        {picker}
        {onBudget && (
          <NumberField
            inline
            label="Most firings"
            whole
            min={1}
            value={budget}
            onChange={setBudget}
          />
        )}
        <Button type="submit" variant="primary" icon={Sparkles}>
          Suggest rules
        </Button>
      </form>
      {notice}
      <TaskProgress task={task} onCancel={task.cancel} />
      {task.error && <Notice tone="critical">{task.error}</Notice>}
      <div role="status" className="stack">
        {!found ? (
          <p className="muted">
            Tries both directions with hundreds of thresholds and timings,{' '}
            {onBudget
              ? 'for the most sensitive rules that stay within this many firings over the whole series. Mark incidents to tune on those instead.'
              : `for the rules that best catch your ${plural(incidents, 'incident')} with few false firings.`}
          </p>
        ) : found.suggestions.length === 0 ? (
          <Notice tone="warn">
            {onBudget
              ? `No setting fires, yet stays within ${plural(found.budget, 'firing')}. Allow more, or tune on something else.`
              : 'No setting catches an incident without firing most of the time. Tune on something else, such as an average or a z-score.'}
          </Notice>
        ) : (
          <>
            <ul className="plain-list suggestions" aria-label="Suggestions">
              {found.suggestions.map((suggestion) => (
                <SuggestionCard
                  key={suggestion.aim}
                  suggestion={suggestion}
                  episodes={series.length}
                  draft={draft}
                  warning={warningFor({ ...found.basis.changes, ...suggestion.changes })}
                  onApply={() => onApply({ ...found.basis.changes, ...suggestion.changes })}
                />
              ))}
            </ul>
            <Caveat found={found} />
          </>
        )}
      </div>
    </div>
  );
}
