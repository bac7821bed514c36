import { compileRule, covers, isSnoozedNow } from '../../core/rules/rule';
import type { Assessment } from '../../core/triage/assess';
import type { RuleOnSeries } from '../../core/triage/history';
import { markId, type Mark } from '../../io/storage/records/marks';
import type { SeriesRecord } from '../../io/storage/records/series';
import { savedRules } from '../rules';
import { namesOf } from './names';
import type { Workspace } from '../workspace';

export type NamedMark = Mark & Pick<RuleOnSeries, 'series' | 'probe'> & { rule?: string };

export interface Snooze {
  ruleId: string;
  rule: string;
  until: number;
}

/** A mark on something that has come back keeps nothing out any more. */
function overtakenBy({ trouble, flapping, blind }: Assessment): string[] {
  const bundled = flapping ?? blind;
  return [
    ...(trouble ? [markId({ ...trouble, kind: 'acknowledged' })] : []),
    ...(bundled ? [markId({ ...bundled, kind: 'known' })] : []),
  ];
}

/** Replayed firings cannot be acknowledged, so there only noise and test series count. */
export function marksInForce(
  { store }: Workspace,
  series: readonly SeriesRecord[],
  assessments: readonly Assessment[],
  isReplayed: boolean,
): NamedMark[] {
  const rules = savedRules(store);
  const overtaken = new Set(assessments.flatMap(overtakenBy));
  return store.all('marks').flatMap((mark) => {
    const on = series.find(({ id }) => id === mark.seriesId);
    const rule = rules.find(({ id }) => id === mark.ruleId)?.rule.name;
    const applies = mark.kind === 'test' || (rule && (!isReplayed || mark.kind === 'noise'));
    if (!on || !applies || overtaken.has(mark.id)) return [];
    return { ...mark, rule, ...namesOf(store, on) };
  });
}

export function snoozesInForce(
  { store, now }: Workspace,
  series: readonly SeriesRecord[],
): Snooze[] {
  return savedRules(store)
    .filter(({ rule }) => rule.enabled !== false && rule.snoozedUntil !== undefined)
    .map(({ id, rule }) => ({ id, rule: compileRule(rule) }))
    .filter(({ rule }) =>
      series.some((one) => covers(rule, one.name) && isSnoozedNow(rule, one, now())),
    )
    .map(({ id, rule }) => ({ ruleId: id, rule: rule.source.name, until: rule.snoozedUntil! }));
}
