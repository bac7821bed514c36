import { useEffect, useRef, type ReactNode } from 'react';
import { FIELDS, isField, isMetric } from '../../core/episodes/fields';
import { printNumber } from '../../core/rules/language/decimal';
import { printName } from '../../core/rules/language/print';
import { nameFor } from '../../core/rules/naming';
import type { Rule } from '../../core/rules/rule';
import type { RuleRecord } from '../../io/storage/records/rules';
import { isStabilitySeries, measuresOf } from '../episodes/measures';
import { TaskProgress } from '../kit/TaskProgress';
import { completeAddress, useAddress } from '../shell/address';
import { useQuery } from '../data/use-query';
import { useWorkspace } from '../data/workspace';
import { freeRuleName, startDraft, useDrafts } from './drafts';
import { changedFields } from './field-wording';

function firstRule(column: string, threshold: number): Omit<Rule, 'name'> {
  if (!isField(column)) return { when: `${printName(column)} > ${printNumber(threshold, false)}` };
  const { short, kind } = FIELDS[column];
  return { when: `${short} ${kind === 'score' ? '> 45%' : '>= 3'}`, for: 3 };
}

/** A draft that an earlier visit left as it was serves again, so that they do not pile up. */
function draftIdFor(first: Omit<Rule, 'name'>, rules: RuleRecord[]): string {
  const [left] =
    Object.entries(useDrafts.getState()).find(
      ([, { rule, base, autoNamed }]) =>
        autoNamed &&
        base === undefined &&
        changedFields(rule, { ...first, name: rule.name }).length === 0,
    ) ?? [];
  const name = freeRuleName(nameFor(first.when) ?? first.when, rules);
  return left ?? startDraft({ name, ...first }, true);
}

/** Stands at `rule=new` until it has a draft that fits the series in the address. */
export function NewRule({ rules }: { rules: RuleRecord[] }): ReactNode {
  const { params } = useAddress();
  const series = useWorkspace(({ datasets }) =>
    datasets.flatMap((dataset) => dataset.series).find(({ id }) => id === params.series),
  );
  const metric = series && !isStabilitySeries(series) ? series.columns.find(isMetric) : undefined;
  const column = metric ?? measuresOf(series ? [series] : [])[0]!;
  const threshold = useQuery(series && isMetric(column) ? series.id : undefined, (api, id) =>
    api.rules.firstThreshold(id, column),
  );

  const started = useRef(false);
  useEffect(() => {
    if (threshold.pending || started.current) return;
    started.current = true;
    completeAddress('rules', { rule: draftIdFor(firstRule(column, threshold.data ?? 0), rules) });
  });
  return <TaskProgress task={{ running: true, progress: { label: 'Reading the series' } }} />;
}
