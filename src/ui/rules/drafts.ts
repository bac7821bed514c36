import { nameFor } from '../../core/rules/naming';
import type { Rule } from '../../core/rules/rule';
import { freeName } from '../../core/text';
import type { RuleRecord } from '../../io/storage/records/rules';
import { setParams } from '../shell/address';
import { changedFields } from './field-wording';
import { createUserStore } from '../data/user-stores';

export interface RuleDraft {
  rule: Rule;
  /** The saved version from which it began. Absent for a rule that was never saved. */
  base?: number;
  /** Whether its name follows its condition, as it does until the user types one. */
  autoNamed?: boolean;
}

/** By the id of the rule. */
export type Drafts = Readonly<Record<string, RuleDraft>>;

// In localStorage, whose writes are immediate: the last key pressed before a reload is kept.
const KEY = 'waver-rule-drafts';

function readDrafts(): Drafts {
  try {
    const stored = JSON.parse(localStorage.getItem(KEY) ?? '{}') as Drafts;
    return Object.fromEntries(
      Object.entries(stored).filter(
        ([, { rule }]) => typeof rule.name === 'string' && typeof rule.when === 'string',
      ),
    );
  } catch {
    return {};
  }
}

export const useDrafts = createUserStore<Drafts>(() => ({}));
useDrafts.setState(readDrafts());

// Otherwise this tab's next write would erase the drafts of another.
addEventListener('storage', ({ key }) => key === KEY && useDrafts.setState(readDrafts(), true));

export function draftOf(drafts: Drafts, id: string): RuleDraft | undefined {
  return Object.hasOwn(drafts, id) ? drafts[id] : undefined;
}

function write(drafts: Drafts): void {
  try {
    localStorage.setItem(KEY, JSON.stringify(drafts));
  } catch {
    // Without storage a draft still lasts until the page closes.
  }
  useDrafts.setState(drafts, true);
}

export function putDraft(id: string, draft: RuleDraft): void {
  write({ ...useDrafts.getState(), [id]: draft });
}

export function dropDraft(id: string): void {
  write(Object.fromEntries(Object.entries(useDrafts.getState()).filter(([key]) => key !== id)));
}

/** Returns the id under which the rule will be saved. */
export function startDraft(rule: Rule, autoNamed?: boolean): string {
  const id = [...crypto.getRandomValues(new Uint32Array(2))].map((n) => n.toString(36)).join('');
  putDraft(id, { rule, autoNamed });
  return id;
}

/** `wanted`, numbered if a saved rule or a draft other than `id` has that name. */
export function freeRuleName(wanted: string, rules: RuleRecord[], id?: string): string {
  const drafts = Object.entries(useDrafts.getState()).map(([id, { rule }]) => ({ id, rule }));
  const others = [...rules, ...drafts].filter((other) => other.id !== id);
  return freeName(
    wanted,
    others.map(({ rule }) => rule.name),
  );
}

/** Goes to `rule` as a new draft, under a name that is free. */
export function openDraft(rule: Rule, rules: RuleRecord[]): void {
  setParams({ rule: startDraft({ ...rule, name: freeRuleName(rule.name, rules) }) });
}

function draftFrom({ rule, version }: RuleRecord): RuleDraft {
  // Otherwise "CI above 45%" would go on naming a rule about 60%.
  return { rule, base: version, autoNamed: rule.name === nameFor(rule.when) };
}

/** A change to `undefined` removes the field. */
export function editDraft(id: string, rules: RuleRecord[], changes: Partial<Rule>): void {
  const saved = rules.find((record) => record.id === id);
  const draft = draftOf(useDrafts.getState(), id) ?? (saved && draftFrom(saved));
  if (!draft) return;
  const autoNamed = draft.autoNamed && changes.name === undefined;
  const name = autoNamed && changes.when ? nameFor(changes.when) : undefined;
  const renamed = name && { name: freeRuleName(name, rules, id) };
  const fields = Object.entries({ ...draft.rule, ...changes, ...renamed });
  const rule = Object.fromEntries(fields.filter(([, value]) => value !== undefined));
  putDraft(id, { rule: rule as unknown as Rule, base: draft.base, autoNamed });
}

/** Drops each draft as soon as it says what is saved. Returns the way to stop. */
export function dropDraftsLike(saved: RuleRecord[]): () => void {
  const prune = (): void => {
    for (const { id, rule } of saved) {
      const draft = draftOf(useDrafts.getState(), id);
      if (draft && changedFields(draft.rule, rule).length === 0) dropDraft(id);
    }
  };
  prune();
  return useDrafts.subscribe(prune);
}
