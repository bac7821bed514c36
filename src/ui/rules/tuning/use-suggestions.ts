import { useState } from 'react';
import { print } from '../../../core/rules/language/print';
import type { Basis } from '../../../core/rules/tuning/basis';
import type { Incident } from '../../../core/rules/tuning/incident';
import type { Suggestions } from '../../../core/rules/tuning/suggest';
import type { SeriesInfo } from '../../../workspace/series';
import { useTask, type TaskControl } from '../../data/use-task';

const USUAL_BUDGET = 5;

export interface SuggestState {
  budget: number;
  setBudget: (budget: number) => void;
  task: TaskControl;
  start: () => void;
  /** Absent once what it was tuned on has changed. */
  found?: Suggestions & { basis: Basis; budget: number };
}

/** Kept above the tabs, so that a look at another tab neither cancels nor forgets a search. */
export function useSuggestions(
  series: SeriesInfo,
  basis: Basis,
  incidents: Incident[] | undefined,
): SuggestState {
  const [budget, setBudget] = useState(USUAL_BUDGET);
  const [last, setLast] = useState<{ key: string; found: SuggestState['found'] }>();
  const task = useTask();
  const { rule, bound } = basis;
  const key = JSON.stringify([
    series.id,
    print(bound.subject),
    incidents,
    rule.triggerLimit,
    rule.validUntil,
  ]);
  // Applying a suggestion may remove `clearWhen`, which leaves the others true; an edit does not.
  const isCurrent =
    last?.key === key && [undefined, last.found?.basis.rule.clearWhen].includes(rule.clearWhen);
  const start = (): void =>
    void task
      .run((api, running) => api.tuning.suggest(series.id, rule, budget, running))
      .then((done) => done && setLast({ key, found: { ...done.value, basis, budget } }));
  return { budget, setBudget, task, start, found: isCurrent ? last.found : undefined };
}
