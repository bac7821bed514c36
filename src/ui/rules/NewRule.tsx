import { useEffect, useRef, type ReactNode } from 'react';
import { FIELDS, isField, isMetric } from '../../core/episodes/fields';
import { printNumber } from '../../core/rules/language/decimal';
import { printName } from '../../core/rules/language/print';
import type { Rule } from '../../core/rules/rule';
import { freeName } from '../../core/text';
import type { RuleRecord } from '../../io/storage/records/rules';
import { isStabilitySeries, measuresOf } from '../episodes/measures';
import { TaskProgress } from '../kit/TaskProgress';
import { setParams, useAddress } from '../shell/address';
import { useQuery } from '../shell/use-query';
import { useWorkspace } from '../shell/workspace';
import { startDraft, useDrafts } from './drafts';

/** Opens `rule` as a new draft, under a name that is free. */
export function openDraft(rule: Rule, rules: RuleRecord[], mode?: 'replace'): void {
  const taken = [...rules, ...Object.values(useDrafts.getState())].map((one) => one.rule.name);
  setParams({ rule: startDraft({ ...rule, name: freeName(rule.name, taken) }) }, mode);
}

function firstRule(column: string, threshold: number): Rule {
  if (isField(column)) {
    const { short, kind } = FIELDS[column];
    return { name: 'New rule', when: `${short} ${kind === 'score' ? '> 45%' : '>= 3'}`, for: 3 };
  }
  return {
    name: `Unusual ${column}`,
    when: `${printName(column)} > ${printNumber(threshold, false)}`,
  };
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
    openDraft(firstRule(column, threshold.data ?? 0), rules, 'replace');
  });
  return <TaskProgress task={{ running: true, progress: { label: 'Reading the series' } }} />;
}
