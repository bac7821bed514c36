import type { RuleOnSeries } from './history';

/** Marks the rules and series of one item, each up to its latest episode. */
export function marksOn<Kind extends string>(
  kind: Kind,
  members: readonly RuleOnSeries[],
): { kind: Kind; seriesId: string; ruleId?: string; through: number; item: string }[] {
  const item = `${members[0]?.ruleId}.${members[0]?.seriesId}.${members[0]?.latest}`;
  return members.map(({ ruleId, seriesId, latest }) => ({
    kind,
    seriesId,
    ruleId: kind === 'test' ? undefined : ruleId,
    through: latest,
    item,
  }));
}
