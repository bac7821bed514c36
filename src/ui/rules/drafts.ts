import { create } from 'zustand';
import type { Rule } from '../../core/rules/rule';
import type { RuleRecord } from '../../io/storage/records/rules';

export interface RuleDraft {
  rule: Rule;
  /** The saved version from which it began. Absent for a rule that was never saved. */
  base?: number;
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

export const useDrafts = create<Drafts>(readDrafts);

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
export function startDraft(rule: Rule): string {
  const id = [...crypto.getRandomValues(new Uint32Array(2))].map((n) => n.toString(36)).join('');
  putDraft(id, { rule });
  return id;
}

/** A change to `undefined` removes the field. */
export function editDraft(id: string, saved: RuleRecord | undefined, changes: Partial<Rule>): void {
  const draft = draftOf(useDrafts.getState(), id) ?? (saved && { ...saved, base: saved.version });
  if (!draft) return;
  const fields = Object.entries({ ...draft.rule, ...changes });
  const rule = Object.fromEntries(fields.filter(([, value]) => value !== undefined));
  putDraft(id, { rule: rule as unknown as Rule, base: draft.base });
}

function inOrder(rule: Rule): string {
  return JSON.stringify(rule, Object.keys(rule).sort());
}

/** Drops each draft as soon as it says what is saved. Returns the way to stop. */
export function dropDraftsLike(saved: RuleRecord[]): () => void {
  const prune = (): void => {
    for (const { id, rule } of saved) {
      const draft = draftOf(useDrafts.getState(), id);
      if (draft && inOrder(draft.rule) === inOrder(rule)) dropDraft(id);
    }
  };
  prune();
  return useDrafts.subscribe(prune);
}
