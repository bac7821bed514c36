import { distributionOf } from '../../core/episodes/statistics';
import { meaningOf } from '../../core/rules/duplicates';
import type { Scope } from '../../core/rules/language/tree';
import { isAutoNamed } from '../../core/rules/naming';
import { checkRule, type Rule } from '../../core/rules/rule';
import { readRulesFile } from '../../core/rules/read-rules-file';
import { PACKS, type PackId } from '../../core/rules/starters';
import { freeName } from '../../core/text';
import type { Draft } from '../../io/storage/draft';
import { newId } from '../../io/storage/ids';
import type { RuleRecord } from '../../io/storage/records/rules';
import { planImport, type ImportStep, type OnDuplicate } from './import-plan';
import { addPack, closeOffer, isOfferOpen, missingFrom } from './packs';
import { scopeOf } from './scope';
import { RuleStatuses, type RuleStatus } from './statuses';
import { nextPosition, putVersion, removeRule, savedRules } from './saved-rules';
import type { Workspace } from '../workspace';

export interface SaveRequest {
  /** The id of the rule. If no rule has it, or the rule has been deleted, one is created. */
  id: string;
  rule: Rule;
  /** The version from which the edit began. */
  base?: number;
  /**
   * The id of a duplicate that this rule takes the place of. A new rule becomes the duplicate's
   * next version. If the rule is already saved, the duplicate is deleted.
   */
  replacing?: string;
  /** Whether the user chose the name, which then never follows the condition. */
  isNameTyped?: boolean;
}

export interface Saved {
  record: RuleRecord;
  /** A version that was saved elsewhere during the edit. It stays among the old ones. */
  overtaken?: number;
}

export type RuleVersion = Pick<RuleRecord, 'rule' | 'version' | 'savedAt'>;

export interface ImportPreview {
  steps: ImportStep[];
  warnings: string[];
  /** The rules that name a metric or a series which is not here yet. */
  withoutData: string[];
}

export interface StarterOffer {
  /** The names of the earlier starter rules that are running. */
  old: string[];
}

export class RuleCalls {
  readonly #workspace: Workspace;
  readonly #statuses: RuleStatuses;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
    this.#statuses = new RuleStatuses(workspace);
  }

  list(): RuleRecord[] {
    return savedRules(this.#workspace.store);
  }

  statuses(): Promise<Record<string, RuleStatus>> {
    return this.#statuses.all();
  }

  /** Lists the metrics and series that the rule with this id may name. */
  scope(id: string): Required<Scope> {
    return scopeOf(this.#workspace.store, this.#find(id)?.rule);
  }

  /**
   * Proposes a threshold for a new rule: well above the metric's usual values, in round figures.
   */
  async firstThreshold(seriesId: string, metric: string): Promise<number> {
    const { columns } = await this.#workspace.cache.load(seriesId);
    const spread = distributionOf(columns.get(metric));
    return spread ? Number((spread.mean + 2 * spread.deviation).toPrecision(3)) : 0;
  }

  save({ id, rule: written, base, replacing, isNameTyped }: SaveRequest): Promise<Saved> {
    const { store } = this.#workspace;
    const rule = { ...written, name: written.name.trim() };
    return store.transact((draft) => {
      const own = this.#find(id);
      const twin = replacing === id ? undefined : this.#find(replacing);
      const error = checkRule(rule, this.scope(id)).find(({ severity }) => severity === 'error');
      if (error) throw new Error(`The rule was not saved. In “${error.field}”: ${error.message}`);
      if (this.#namesBesides(id, twin?.id).includes(rule.name)) {
        throw new Error(`Another rule is called “${rule.name}”. Choose a different name.`);
      }
      if (own && twin) removeRule(store, draft, twin);
      const current = own ?? twin;
      // A draft of an earlier release takes any numbered name for a typed one.
      const isNameKept = own?.rule.name === rule.name && isAutoNamed(own);
      const typed = isNameTyped && !isNameKept && isAutoNamed({ rule }) && { typedName: rule.name };
      if (!current) {
        return {
          record: this.#create(draft, { id, rule, position: nextPosition(store), ...typed }),
        };
      }
      const record = putVersion(this.#workspace, draft, { ...current, ...typed }, rule);
      const isOvertaking =
        own && record.version > own.version && base !== undefined && base !== own.version;
      return { record, overtaken: isOvertaking ? own.version : undefined };
    });
  }

  /** Lists a rule's versions, newest first and with the current one. */
  versions(id: string): RuleVersion[] {
    const current = this.#find(id);
    if (!current) return [];
    const old = this.#workspace.store.all('ruleVersions').filter(({ ruleId }) => ruleId === id);
    return [current, ...old]
      .map(({ rule, version, savedAt }) => ({ rule, version, savedAt }))
      .sort((a, b) => b.version - a.version);
  }

  /** Saves an old version again as the newest. */
  restore(id: string, version: number): Promise<RuleRecord> {
    const { store } = this.#workspace;
    return store.transact((draft) => {
      const current = this.#find(id);
      const old = this.versions(id).find((one) => one.version === version);
      if (!current || !old) throw new Error('That version no longer exists.');
      const name = freeName(old.rule.name, this.#namesBesides(id));
      return putVersion(this.#workspace, draft, current, { ...old.rule, name });
    });
  }

  remove(id: string): Promise<void> {
    const { store } = this.#workspace;
    return store.transact((draft) => {
      const record = this.#find(id);
      if (record) removeRule(store, draft, record);
    });
  }

  previewImport(text: string, onDuplicate: OnDuplicate): ImportPreview {
    const file = readRulesFile(text);
    if (!file.ok) throw new Error(file.message);
    const scope = scopeOf(this.#workspace.store);
    // A file may well arrive before its data, so a name that is unknown here only warns.
    const unknown = file.rules.flatMap((rule) =>
      checkRule(rule, scope)
        .filter(({ severity }) => severity === 'error')
        .map(({ message }) => `“${rule.name}” has no data here yet. ${message}`),
    );
    return {
      steps: planImport(file.rules, this.list(), onDuplicate),
      warnings: [...new Set(file.warnings)],
      withoutData: [...new Set(unknown)],
    };
  }

  /**
   * Imports all of a rules file or none of it, and resolves to the ids of the rules that it added
   * or replaced.
   */
  import(text: string, onDuplicate: OnDuplicate): Promise<string[]> {
    const { store } = this.#workspace;
    return store.transact((draft) => {
      const first = nextPosition(store);
      return this.previewImport(text, onDuplicate)
        .steps.filter(({ action }) => action !== 'skip')
        .map(({ rule, action, twin }, index) => {
          const current = action === 'replace' ? this.#find(twin?.id) : undefined;
          return current
            ? putVersion(this.#workspace, draft, current, rule).id
            : this.#create(draft, { id: newId(), rule, position: first + index }).id;
        });
    });
  }

  /** Counts the rules that adding a pack would add or switch on. */
  countMissing(packId: PackId): number {
    return missingFrom(this.#workspace.store, packId).length;
  }

  addPack(packId: PackId): Promise<void> {
    return this.#workspace.store.transact((draft) => addPack(this.#workspace, draft, packId));
  }

  /** Returns null unless this is a workspace of an earlier release that has not answered yet. */
  starterOffer(): StarterOffer | null {
    if (!isOfferOpen(this.#workspace.store)) return null;
    return { old: this.#oldStarters().map(({ rule }) => rule.name) };
  }

  /** Only the first answer counts, since another tab may still show the offer. */
  answerOffer(answer: 'dismiss' | 'add' | 'replace'): Promise<void> {
    const workspace = this.#workspace;
    return workspace.store.transact((draft) => {
      if (!isOfferOpen(workspace.store)) return;
      closeOffer(draft);
      if (answer !== 'dismiss') addPack(workspace, draft, 'starters');
      for (const old of answer === 'replace' ? this.#oldStarters() : [])
        putVersion(workspace, draft, old, { ...old.rule, enabled: false });
    });
  }

  /** One that was edited to do what a new starter rule does stands in for that, so it is not old. */
  #oldStarters(): RuleRecord[] {
    const meanings = Object.values(PACKS.starters.rules).map(meaningOf);
    return this.list().filter(
      ({ id, rule }) =>
        id in PACKS.ci1t.rules && rule.enabled !== false && !meanings.includes(meaningOf(rule)),
    );
  }

  #find(id: string | undefined): RuleRecord | undefined {
    return this.list().find((record) => record.id === id);
  }

  #namesBesides(...ids: (string | undefined)[]): string[] {
    return this.list().flatMap(({ id, rule }) => (ids.includes(id) ? [] : [rule.name]));
  }

  #create(draft: Draft, fields: Omit<RuleRecord, 'version'>): RuleRecord {
    const record = { ...fields, version: 1, savedAt: this.#workspace.now() };
    draft.put('rules', record);
    return record;
  }
}
