import { useState } from 'react';
import type { Basis } from '../../../core/rules/tuning/basis';
import type { Incident } from '../../../core/rules/tuning/incident';
import type { SuggestOptions, Suggestions } from '../../../core/rules/tuning/suggest/suggest';
import type { SeriesInfo } from '../../../workspace/series';
import { useTask, type TaskControl } from '../../data/use-task';

const AT_FIRST: SuggestOptions = { everyMetric: true, budget: 5 };

export interface Found extends Suggestions {
  basis: Basis;
  options: SuggestOptions;
  /** The length of the series when it was searched. */
  episodes: number;
  /** False while the search goes on, and if it was cancelled. */
  finished: boolean;
}

export interface SuggestState {
  options: SuggestOptions;
  setOptions: (changes: Partial<SuggestOptions>) => void;
  task: TaskControl;
  start: () => void;
  /** Absent once what it was tuned on has changed. */
  found?: Found;
}

/** Kept above the tabs, so that a look at another tab neither cancels nor forgets a search. */
export function useSuggestions(
  series: SeriesInfo,
  basis: Basis,
  incidents: Incident[] | undefined,
): SuggestState {
  const [options, replaceOptions] = useState(AT_FIRST);
  const [last, setLast] = useState<{ key: string; found: Found }>();
  const task = useTask();
  const { rule } = basis;
  // A card sets the condition and the timing, so it stays true whatever the draft has for those.
  const key = JSON.stringify([series.id, incidents, rule.triggerLimit, rule.validUntil]);
  // Applying a suggestion may remove `clearWhen`, which leaves the others true; an edit does not.
  const isCurrent =
    last?.key === key && [undefined, last.found.basis.rule.clearWhen].includes(rule.clearWhen);
  const show = (cards: Suggestions, finished: boolean): void =>
    setLast({ key, found: { ...cards, basis, options, episodes: series.length, finished } });
  const start = (): void => {
    setLast(undefined);
    void task
      .run((api, { signal, report }) =>
        api.tuning.suggest(series.id, rule, options, {
          signal,
          report: (update) => {
            if (!('suggestions' in update)) report(update);
            else if (!signal.aborted) show(update, false);
          },
        }),
      )
      .then((done) => done && show(done.value, true));
  };
  return {
    options,
    setOptions: (changes) => replaceOptions({ ...options, ...changes }),
    task,
    start,
    found: isCurrent ? last.found : undefined,
  };
}
