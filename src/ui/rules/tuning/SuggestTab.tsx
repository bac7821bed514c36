import { Sparkles } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Rule } from '../../../core/rules/rule';
import { FEWEST_FOR_A_CHECK } from '../../../core/rules/tuning/suggest/trial';
import { plural } from '../../../core/text';
import { Button } from '../../kit/Button';
import { submitOnCtrlEnter } from '../../kit/ctrl-enter';
import { Checkbox } from '../../kit/Field';
import { Notice } from '../../kit/Notice';
import { NumberField } from '../../kit/NumberField';
import { TaskProgress } from '../../kit/TaskProgress';
import type { TunerProps } from './HeatMapTab';
import { SuggestionCard } from './SuggestionCard';
import type { Found, SuggestState } from './use-suggestions';
import { formatCounts, formatTiming } from './wording';

function Caveat({ found: { incidents, check } }: { found: Found }): ReactNode {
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
        scored on, and may do much worse on new data. With {FEWEST_FOR_A_CHECK} or more that do not
        overlap, the later ones are held back for a check.
      </Notice>
    );
  }
  const { tunedOn, changes, later } = check;
  return (
    <Notice>
      Trust the first score. For it, the search ran again on the first {tunedOn} incidents alone,
      and its best rule of each card’s kind was scored on the other {incidents - tunedOn}. With few
      incidents that is a rough guide.{' '}
      {changes ? (
        <>
          That search recommended <code>{changes.when}</code>, firing {formatTiming(changes)}:{' '}
          {formatCounts(later)}.
        </>
      ) : (
        'That search caught none of them.'
      )}
    </Notice>
  );
}

function NothingFound({ found: { incidents, options } }: { found: Found }): ReactNode {
  return (
    <Notice tone="warn">
      {incidents === 0
        ? `No setting fires, yet stays within ${plural(options.budget, 'firing')}. Allow more, or tune on something else.`
        : `No rule catches an incident without firing most of the time. ${options.everyMetric ? 'Check that the incidents are marked where the data shows them.' : 'Try every metric.'}`}
    </Notice>
  );
}

interface Props extends TunerProps {
  draft: Rule;
  incidents: number;
  state: SuggestState;
  onNewRule?: (rule: Rule) => void;
}

export function SuggestTab(props: Props): ReactNode {
  const { draft, incidents, picker, notice, onApply, onNewRule, warningFor } = props;
  const { options, setOptions, task, start, found } = props.state;
  const onBudget = (found?.incidents ?? incidents) === 0;
  const isNarrowed = onBudget || !options.everyMetric;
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
        <Button type="submit" variant="primary" icon={Sparkles}>
          Suggest rules
        </Button>
        {onBudget ? (
          <NumberField
            inline
            label="Most firings"
            whole
            min={1}
            value={options.budget}
            onChange={(budget) => setOptions({ budget })}
          />
        ) : (
          <Checkbox
            label="Try every metric"
            checked={options.everyMetric}
            onChange={(everyMetric) => setOptions({ everyMetric })}
          />
        )}
        {isNarrowed && picker}
        <TaskProgress task={task} onCancel={task.cancel} />
      </form>
      {isNarrowed && notice}
      {task.error && <Notice tone="critical">{task.error}</Notice>}
      <div role="status" aria-busy={task.running} className="stack">
        {found && !found.finished && !task.running && (
          <Notice>Stopped early, so there may be better rules than these.</Notice>
        )}
        {found?.suggestions.length ? (
          <>
            <ul className="plain-list suggestions" aria-label="Suggestions">
              {found.suggestions.map((suggestion) => {
                const changes = { ...found.basis.changes, ...suggestion.changes };
                return (
                  <SuggestionCard
                    key={suggestion.aim}
                    suggestion={suggestion}
                    episodes={found.episodes}
                    draft={draft}
                    warning={warningFor(changes)}
                    onApply={() => onApply(changes)}
                    onNewRule={onNewRule}
                  />
                );
              })}
            </ul>
            <Caveat found={found} />
          </>
        ) : found?.finished ? (
          <NothingFound found={found} />
        ) : (
          <p className="muted">
            {onBudget
              ? 'Finds the most sensitive rules that stay within this many firings over the whole series. Mark incidents to search every metric for the rule that catches them.'
              : `Tries thresholds on values, averages, z-scores and departures from the usual level, for the rules that catch your ${plural(incidents, 'incident')} with few false firings.`}
          </p>
        )}
      </div>
    </div>
  );
}
