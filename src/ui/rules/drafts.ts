import { isAutoNamed, nameFor } from '../../core/rules/naming';
import type { Rule } from '../../core/rules/rule';
import { freeName } from '../../core/text';
import type { RuleRecord } from '../../io/storage/records/rules';
import { setParams } from '../shell/address';
import { changedFields } from './field-wording';
import { createUserStore } from '../data/user-stores';

/** The inputs whose text a rule cannot always hold, each with the field that it writes. */
const FIELD_OF_INPUT = {
  value: 'when',
  cap: 'when',
  triggerLimit: 'triggerLimit',
  snoozedUntil: 'snoozedUntil',
  validUntil: 'validUntil',
} as const;

export type BadTexts = Partial<Record<keyof typeof FIELD_OF_INPUT, string>>;

export interface RuleDraft {
  rule: Rule;
  /** The saved version from which it began. Absent for a rule that was never saved. */
  base?: number;
  /** Whether its name follows its condition, as it does until the user types one. */
  autoNamed?: boolean;
  /** What was typed and cannot be read, if anything. It keeps the draft from being saved. */
  badTexts?: BadTexts;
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

/** `wanted`, numbered if a saved rule or a draft other than those with `ids` has that name. */
export function freeRuleName(wanted: string, rules: RuleRecord[], ...ids: string[]): string {
  const drafts = Object.entries(useDrafts.getState()).map(([id, { rule }]) => ({ id, rule }));
  const others = [...rules, ...drafts].filter((other) => !ids.includes(other.id));
  return freeName(
    wanted,
    others.map(({ rule }) => rule.name),
  );
}

/** Goes to `rule` as a new draft, under a name that is free. */
export function openDraft(rule: Rule, rules: RuleRecord[], autoNamed?: boolean): void {
  const name = freeRuleName((autoNamed && nameFor(rule.when)) || rule.name, rules);
  setParams({ rule: startDraft({ ...rule, name }, autoNamed) });
}

/** Returns the draft of a rule, or the one that its first edit would begin with. */
function draftToEdit(id: string, saved: RuleRecord | undefined): RuleDraft | undefined {
  const draft = draftOf(useDrafts.getState(), id);
  return (
    draft ?? (saved && { rule: saved.rule, base: saved.version, autoNamed: isAutoNamed(saved) })
  );
}

export function openCopy(saved: RuleRecord, rules: RuleRecord[]): void {
  const { rule, autoNamed } = draftToEdit(saved.id, saved)!;
  openDraft(rule, rules, autoNamed);
}

function automaticName(when: string, id: string, rules: RuleRecord[]): string | undefined {
  const name = nameFor(when);
  const saved = rules.find((record) => record.id === id);
  // A condition that is put back gets its number back, so that no change is left to save.
  if (saved && isAutoNamed(saved) && nameFor(saved.rule.when) === name) return saved.rule.name;
  return name && freeRuleName(name, rules, id);
}

/**
 * A change to `undefined` removes the field. Unless `badTexts` is given, a changed field loses its
 * bad text.
 */
export function editDraft(
  id: string,
  rules: RuleRecord[],
  changes: Partial<Rule>,
  badTexts?: BadTexts,
): void {
  const saved = rules.find((record) => record.id === id);
  const draft = draftToEdit(id, saved);
  if (!draft) return;
  const autoNamed = draft.autoNamed && changes.name === undefined;
  const name = autoNamed && changes.when && automaticName(changes.when, id, rules);
  const fields = Object.entries({ ...draft.rule, ...changes, ...(name && { name }) });
  const rule = Object.fromEntries(fields.filter(([, value]) => value !== undefined));
  const bad = Object.entries(badTexts ?? draft.badTexts ?? {}).filter(
    ([input, text]) =>
      text !== undefined && (badTexts || !(FIELD_OF_INPUT[input as keyof BadTexts] in changes)),
  );
  putDraft(id, {
    rule: Object.keys(changes).length > 0 ? (rule as unknown as Rule) : draft.rule,
    base: draft.base,
    autoNamed,
    badTexts: bad.length > 0 ? Object.fromEntries(bad) : undefined,
  });
}

/** Drops each draft as soon as it says what is saved. Returns the way to stop. */
export function dropDraftsLike(saved: RuleRecord[]): () => void {
  const prune = (): void => {
    for (const { id, rule } of saved) {
      const draft = draftOf(useDrafts.getState(), id);
      if (draft && !draft.badTexts && changedFields(draft.rule, rule).length === 0) dropDraft(id);
    }
  };
  prune();
  return useDrafts.subscribe(prune);
}
