import { Sparkles } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Rule } from '../../../core/rules/rule';
import { FEWEST_FOR_A_CHECK } from '../../../core/rules/tuning/suggest/trial';
import { plural } from '../../../core/text';
import { useNoun } from '../../data/episode-noun';
import { Button } from '../../kit/Button';
import { submitOnCtrlEnter } from '../../kit/ctrl-enter';
import { Disclosure } from '../../kit/Disclosure';
import { Checkbox } from '../../kit/Field';
import { Notice } from '../../kit/Notice';
import { NumberField } from '../../kit/NumberField';
import { TaskProgress } from '../../kit/TaskProgress';
import type { TunerProps } from './HeatMapTab';
import { SuggestionCard } from './SuggestionCard';
import type { Found, SuggestState } from './use-suggestions';
import { formatCounts, formatTiming, isConvincing, titleOf } from './wording';

function Caveat({ found: { incidents, check, suggestions } }: { found: Found }): ReactNode {
  const noun = useNoun();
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
  const { tunedOn } = check;
  const rows = [
    ...suggestions.flatMap((card) => (card.check ? { title: titleOf(card), ...card.check } : [])),
    { title: 'The first card, of whatever kind', ...check },
  ];
  return (
    <Disclosure
      summary={`The later scores rest on ${plural(incidents - tunedOn, 'incident')}, so they are a rough guide`}
    >
      <div className="stack tight">
        <p>
          The search ran again on the first {tunedOn} incidents alone. For each card it chose a rule
          of the same kind in the same way, and that rule was scored on the rest.
        </p>
        <ul className="suggestion-checks small">
          {rows.map(({ title, changes, later }) => (
            <li key={title}>
              {title}:{' '}
              {changes ? (
                <>
                  <code>{changes.when}</code>, firing {formatTiming(changes, noun)}:{' '}
                  {formatCounts(later)}
                </>
              ) : (
                'no such rule caught anything'
              )}
            </li>
          ))}
        </ul>
      </div>
    </Disclosure>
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
            {found.finished && !onBudget && !found.suggestions.some(isConvincing) && (
              <Notice tone="warn">
                No rule holds up. These are the best that were found, but they may not catch the
                next incident.
              </Notice>
            )}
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
