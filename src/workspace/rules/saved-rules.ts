import { stateCode } from '../../core/rules/engine/lifecycle';
import { STATE } from '../../core/rules/engine/replay';
import { isAutoNamed, nameFor } from '../../core/rules/naming';
import { withSeriesRenamed } from '../../core/rules/renaming';
import { compileRule, covers, hasExpired, type Rule } from '../../core/rules/rule';
import { freeName } from '../../core/text';
import type { Draft } from '../../io/storage/draft';
import type { WatchRecord } from '../../io/storage/records/firings';
import {
  FIRST_RULES,
  packRecords,
  writtenRuleSchema,
  type RuleRecord,
} from '../../io/storage/records/rules';
import type { SeriesRecord } from '../../io/storage/records/series';
import type { Store } from '../../io/storage/store';
import { stopWatch } from '../alerts';
import type { Workspace } from '../workspace';

/** A workspace of an earlier release has these without a record of them. */
const UNSTORED = packRecords('ci1t');

/**
 * Returns the current version of every rule, in the order of the list. Given a dataset of the sample,
 * the rules come with what was tried on its items, and must not be saved again.
 */
export function savedRules(store: Store, datasetId: string = ''): RuleRecord[] {
  const isSample = store.get('datasets', datasetId)?.sample;
  return [...UNSTORED.filter(({ id }) => !store.get('rules', id)), ...store.all('rules')]
    .filter(({ deleted }) => !deleted)
    .map((one) =>
      isSample && one.onSample ? { ...one, rule: { ...one.rule, ...one.onSample } } : one,
    )
    .sort((a, b) => a.position - b.position);
}

export function nextPosition(store: Store): number {
  return store.all('rules').reduce((next, { position }) => Math.max(next, position + 1), 0);
}

export function isSameRule(a: Rule, b: Rule): boolean {
  const inOrder = (rule: Rule): string => JSON.stringify(writtenRuleSchema.parse(rule));
  return inOrder(a) === inOrder(b);
}

function watchesOf(store: Store, ruleId: string): WatchRecord[] {
  return store.all('watches').filter((watch) => watch.ruleId === ruleId);
}

/** Whether a new version of a rule leaves a watch with no episodes that it could go on with. */
function abandons(rule: Rule, seriesName: string, { state }: WatchRecord): boolean {
  if (rule.enabled === false || !covers(rule, seriesName)) return true;
  // An expired watch with nothing open is kept, as the record of which episodes were watched.
  return stateCode(state) !== STATE.quiet && hasExpired(compileRule(rule), state.lastTime);
}

/**
 * Makes `rule` the next version of `current`, and ends the firings of series that it no longer
 * watches. Every change to a saved rule goes through here.
 *
 * The store does not show a draft's writes, so a transaction that also renames a series passes it
 * as `renamed`.
 */
export function putVersion(
  { store, now }: Pick<Workspace, 'store' | 'now'>,
  draft: Draft,
  current: RuleRecord,
  rule: Rule,
  renamed?: SeriesRecord,
): RuleRecord {
  const { id, version } = current;
  for (const watch of watchesOf(store, id)) {
    const series = watch.seriesId === renamed?.id ? renamed : store.get('series', watch.seriesId);
    if (!series || abandons(rule, series.name, watch)) stopWatch(store, draft, watch);
  }
  if (isSameRule(current.rule, rule)) return current;
  draft.put('ruleVersions', { ...current, id: `${id}.${version}`, ruleId: id });
  const next = { ...current, rule, version: version + 1, savedAt: now() };
  draft.put('rules', next);
  return next;
}

/**
 * Gives each rule that names `series` a version with its new name. While another series still has
 * the old name, the rules stay with that one.
 */
export function followRename(
  workspace: Pick<Workspace, 'store' | 'now'>,
  draft: Draft,
  series: SeriesRecord,
  name: string,
): void {
  if (name === series.name) return;
  const { store } = workspace;
  const livesOn = store
    .all('series')
    .some((one) => one.id !== series.id && one.name.normalize() === series.name.normalize());
  const records = savedRules(store);
  const taken = records.map(({ rule }) => rule.name);
  for (const record of records) {
    const rule = livesOn ? { ...record.rule } : withSeriesRenamed(record.rule, series.name, name);
    const stem = nameFor(rule.when);
    if (stem && isAutoNamed(record) && stem !== nameFor(record.rule.when)) {
      rule.name = freeName(stem, taken);
      taken.push(rule.name);
    }
    putVersion(workspace, draft, record, rule, { ...series, name });
  }
}

/** Deletes a rule with all its versions, and ends its open firings. */
export function removeRule(store: Store, draft: Draft, record: RuleRecord): void {
  for (const watch of watchesOf(store, record.id)) stopWatch(store, draft, watch);
  const starter = FIRST_RULES.find(({ id }) => id === record.id);
  if (starter) draft.put('rules', { ...starter, deleted: true });
  else draft.remove('rules', record.id);
  for (const { id, ruleId } of store.all('ruleVersions')) {
    if (ruleId === record.id) draft.remove('ruleVersions', id);
  }
}
