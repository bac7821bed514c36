import { meaningOf } from '../../core/rules/duplicates';
import type { Rule } from '../../core/rules/rule';
import { rulesIn, type PackId } from '../../core/rules/starters';
import { freeName } from '../../core/text';
import type { Draft } from '../../io/storage/draft';
import { packRecords } from '../../io/storage/records/rules';
import type { Store } from '../../io/storage/store';
import type { Workspace } from '../workspace';
import { nextPosition, putVersion, savedRules } from './saved-rules';

/** Lists the rules of a pack that are not running, whether as they came, edited or by another name. */
export function missingFrom(store: Store, packId: PackId): [id: string, rule: Rule][] {
  const running = savedRules(store).filter(({ rule }) => rule.enabled !== false);
  const meanings = new Set(running.map(({ rule }) => meaningOf(rule)));
  return rulesIn(packId).filter(
    ([id, rule]) => !running.some((one) => one.id === id) && !meanings.has(meaningOf(rule)),
  );
}

/** Adds the missing rules of a pack. One that was switched off is switched on, with its edits. */
export function addPack(workspace: Workspace, draft: Draft, packId: PackId): void {
  const { store, now } = workspace;
  const saved = savedRules(store);
  const names = saved.map(({ rule }) => rule.name);
  let position = nextPosition(store);
  for (const [id, rule] of missingFrom(store, packId)) {
    const current = saved.find((one) => one.id === id);
    if (current) putVersion(workspace, draft, current, { ...current.rule, enabled: undefined });
    else {
      const named = { ...rule, name: freeName(rule.name, names) };
      draft.put('rules', { id, rule: named, version: 1, position: position++, savedAt: now() });
    }
  }
}

/** A workspace has a record of each starter rule once it has had them or has declined them. */
export function isOfferOpen(store: Store): boolean {
  return rulesIn('starters').every(([id]) => !store.get('rules', id));
}

/** Closes the offer. Whatever the transaction adds afterwards takes the place of these records. */
export function closeOffer(draft: Draft): void {
  for (const record of packRecords('starters')) draft.put('rules', { ...record, deleted: true });
}
