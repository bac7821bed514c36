import { useState, type ReactNode } from 'react';
import type { EpisodeNoun } from '../../../core/episodes/words';
import type { Rule } from '../../../core/rules/rule';
import { settingsLost, withRemovals, type TunedSeries } from '../../../core/rules/tuning/applying';
import { formatList } from '../../../core/text';
import { useNoun } from '../../data/episode-noun';
import { Notice } from '../../kit/Notice';
import { UndoNotice } from '../../kit/Undo';
import { changedFields, FIELD_LABELS, formatField } from '../field-wording';

/** The one way in which a result of tuning reaches the draft. */
export interface Applying {
  onApply: (changes: Partial<Rule>) => void;
  /** Names the settings that applying `changes` would remove. It belongs beside the control. */
  warningFor: (changes: Partial<Rule>) => ReactNode;
  /** Says what was applied and removed, and offers to undo it. */
  applied: ReactNode;
}

interface Step {
  before: Rule;
  after: Rule;
}

function listLost({ before, after }: Step, noun: EpisodeNoun): string {
  const named = settingsLost(before, after).map(
    (field) => `“${FIELD_LABELS[field]} ${formatField(before, field, noun)}”`,
  );
  return formatList(named);
}

export function useApplying(
  draft: Rule,
  series: TunedSeries,
  onChange: (changes: Partial<Rule>) => void,
): Applying {
  const noun = useNoun();
  const [taken, setTaken] = useState<Step[]>([]);
  const stepFor = (changes: Partial<Rule>): Step => ({
    before: draft,
    after: { ...draft, ...withRemovals(draft, changes, series) },
  });
  const move = (from: Rule, to: Rule, also: (keyof Rule)[] = []): void => {
    const fields = [...changedFields(from, to), ...also];
    onChange(Object.fromEntries(fields.map((field) => [field, to[field]])));
  };

  // An undo must not overwrite what the user has since typed into the same fields.
  const last = taken.at(-1);
  const edited = last ? changedFields(last.after, draft) : [];
  const stands =
    last && !changedFields(last.before, last.after).some((one) => edited.includes(one));
  const steps = stands ? taken : [];
  const lost = stands && listLost({ before: steps[0]!.before, after: last.after }, noun);

  return {
    onApply: (changes) => {
      const step = stepFor(changes);
      if (changedFields(step.before, step.after).length > 0) setTaken([...steps, step]);
      // These are written even if they seem the same, since the editor may hold bad text in them.
      move(step.before, step.after, ['when', 'for']);
    },
    warningFor: (changes) => {
      const removed = listLost(stepFor(changes), noun);
      return removed && <Notice tone="warn">Applying removes {removed}.</Notice>;
    },
    applied: stands && (
      <div className="tuning-applied">
        <UndoNotice
          tone={lost ? 'warn' : 'neutral'}
          onUndo={() => {
            setTaken(steps.slice(0, -1));
            move(last.after, last.before);
          }}
        >
          Applied <code>{last.after.when}</code> to the draft.{lost && ` Removed ${lost}.`}
        </UndoNotice>
      </div>
    ),
  };
}
