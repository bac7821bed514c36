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
  /** The series on which it holds. */
  seriesIds: string[];
  /** Whether it was set on an item of the sample, and holds there alone. */
  sample: boolean;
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
  const ofSample = series.filter(({ datasetId }) => store.get('datasets', datasetId)?.sample);
  return savedRules(store).flatMap(({ id, rule, onSample }) =>
    [false, true].flatMap((sample) => {
      const { snoozedUntil } = (sample ? onSample : rule) ?? {};
      if (rule.enabled === false || snoozedUntil === undefined) return [];
      const compiled = compileRule({ ...rule, snoozedUntil });
      const seriesIds = (sample ? ofSample : series)
        .filter((one) => covers(compiled, one.name) && isSnoozedNow(compiled, one, now()))
        .map((one) => one.id);
      if (seriesIds.length === 0) return [];
      return { ruleId: id, rule: rule.name, until: compiled.snoozedUntil!, seriesIds, sample };
    }),
  );
}
