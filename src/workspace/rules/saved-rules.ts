import { withSeriesRenamed } from '../../core/rules/renaming';
import type { Rule } from '../../core/rules/rule';
import { STARTER_RULES } from '../../core/rules/starters';
import type { Draft } from '../../io/storage/draft';
import { writtenRuleSchema, type RuleRecord } from '../../io/storage/records/rules';
import type { SeriesRecord } from '../../io/storage/records/series';
import type { Store } from '../../io/storage/store';
import { stopRule } from '../alerts';

// Stored only once edited or deleted, so opening writes nothing and no two tabs can double them.
const STARTERS: RuleRecord[] = STARTER_RULES.map((rule, index) => ({
  id: `starter-${index + 1}`,
  rule,
  version: 1,
  position: index - STARTER_RULES.length,
}));

/** The current version of every rule, in the order of the list. */
export function savedRules(store: Store): RuleRecord[] {
  return [...STARTERS.filter(({ id }) => !store.get('rules', id)), ...store.all('rules')]
    .filter(({ deleted }) => !deleted)
    .sort((a, b) => a.position - b.position);
}

export function nextPosition(store: Store): number {
  return store.all('rules').reduce((next, { position }) => Math.max(next, position + 1), 0);
}

export function isSameRule(a: Rule, b: Rule): boolean {
  const inOrder = (rule: Rule): string => JSON.stringify(writtenRuleSchema.parse(rule));
  return inOrder(a) === inOrder(b);
}

/** Puts `rule` in the place of `current`, which joins the old versions. */
export function putVersion(draft: Draft, current: RuleRecord, rule: Rule, now: number): RuleRecord {
  if (isSameRule(current.rule, rule)) return current;
  const { id, version } = current;
  draft.put('ruleVersions', { ...current, id: `${id}.${version}`, ruleId: id });
  const next = { ...current, rule, version: version + 1, savedAt: now };
  draft.put('rules', next);
  return next;
}

/** Gives each rule that names `series` a version with its new name, unless the old one lives on. */
export function followRename(
  store: Store,
  draft: Draft,
  series: SeriesRecord,
  name: string,
  now: number,
): void {
  if (store.all('series').some((other) => other.id !== series.id && other.name === series.name))
    return;
  if (name === series.name) return;
  for (const record of savedRules(store)) {
    putVersion(draft, record, withSeriesRenamed(record.rule, series.name, name), now);
  }
}

/** With all its versions. */
export function removeRule(store: Store, draft: Draft, record: RuleRecord): void {
  stopRule(store, draft, record.id);
  const starter = STARTERS.find(({ id }) => id === record.id);
  if (starter) draft.put('rules', { ...starter, deleted: true });
  else draft.remove('rules', record.id);
  for (const { id, ruleId } of store.all('ruleVersions')) {
    if (ruleId === record.id) draft.remove('ruleVersions', id);
  }
}
