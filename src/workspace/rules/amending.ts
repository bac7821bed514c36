import { checkRule } from '../../core/rules/rule';
import type { Draft } from '../../io/storage/draft';
import type { Amendment } from '../../io/storage/records/rules';
import type { Store } from '../../io/storage/store';
import type { Workspace } from '../workspace';
import { putVersion, savedRules } from './saved-rules';

/** Whether there are any such series, and all are the sample's. */
export function isOnSample(store: Store, seriesIds: readonly string[]): boolean {
  const isSample = (id: string): boolean | undefined =>
    store.get('datasets', store.get('series', id)?.datasetId ?? '')?.sample;
  return seriesIds.length > 0 && seriesIds.every(isSample);
}

function amended<T extends Amendment>(fields: T, change: Amendment): T {
  const entries = Object.entries({ ...fields, ...change });
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined)) as T;
}

/**
 * Snoozes or retimes a rule, and returns the change that undoes it. An undefined field is removed.
 * What is tried `onSample` holds for the sample's series alone, and makes no version of the rule.
 */
export function amendRule(
  workspace: Workspace,
  draft: Draft,
  ruleId: string,
  change: Amendment,
  onSample: boolean = false,
): Amendment {
  const current = savedRules(workspace.store).find(({ id }) => id === ruleId);
  if (!current) throw new Error('That rule has been deleted.');
  const rule = amended(current.rule, change);
  const error = checkRule(rule).find(
    ({ severity, field }) => severity === 'error' && field in change,
  );
  if (error) throw new Error(`The rule was not changed. In “${error.field}”: ${error.message}`);
  const before: Amendment = onSample ? (current.onSample ?? {}) : current.rule;
  if (onSample) draft.put('rules', { ...current, onSample: amended(before, change) });
  else putVersion(workspace, draft, current, rule);
  const fields = Object.keys(change) as (keyof Amendment)[];
  return Object.fromEntries(fields.map((field) => [field, before[field]]));
}
