import { useState } from 'react';
import { meaningOf } from '../../../core/rules/duplicates';
import { nameFor } from '../../../core/rules/naming';
import type { Rule } from '../../../core/rules/rule';
import type { RuleRecord } from '../../../io/storage/records/rules';
import { setParams } from '../../shell/address';
import { useTask } from '../../data/use-task';
import { draftOf, dropDraft, freeRuleName, putDraft, useDrafts, type RuleDraft } from '../drafts';

/** Another rule, or a draft of one, that means the same as the draft being saved. */
export interface Twin {
  id: string;
  rule: Rule;
  isSaved: boolean;
}

export interface Saving {
  running: boolean;
  error?: string;
  /**
   * The number of a version that another tab saved during the edit, and the last save superseded.
   */
  overtaken?: number;
  /** The duplicate that the user has yet to decide about, if there is one. */
  twin?: Twin;
  save: () => void;
  decide: (choice: 'replace' | 'keep-both' | 'cancel') => void;
}

function findTwin(id: string, rule: Rule, rules: RuleRecord[]): Twin | undefined {
  const meaning = meaningOf(rule);
  const own = rules.find((record) => record.id === id);
  // A user who chose to keep both rules is not asked again while this one's meaning stays the same.
  if (!meaning || (own && meaningOf(own.rule) === meaning)) return undefined;
  return [
    ...rules.map(({ id, rule }) => ({ id, rule, isSaved: true })),
    ...Object.entries(useDrafts.getState()).map(([id, { rule }]) => ({ id, rule, isSaved: false })),
  ].find((other) => other.id !== id && meaningOf(other.rule) === meaning);
}

export function useSaving(id: string, draft: RuleDraft | undefined, rules: RuleRecord[]): Saving {
  const task = useTask();
  const [twin, setTwin] = useState<Twin>();
  const [overtaken, setOvertaken] = useState<number>();
  const [tried, setTried] = useState<RuleDraft>();

  const write = async (replaced?: Twin): Promise<void> => {
    if (!draft) return;
    setTried(draft);
    const replacing = replaced?.isSaved ? replaced.id : undefined;
    // The number that set an automatic name apart from the replaced rule's is no longer needed.
    const stem = replaced && draft.autoNamed && nameFor(draft.rule.when);
    const name = stem ? freeRuleName(stem, rules, id, replaced.id) : draft.rule.name;
    const done = await task.run((api) =>
      api.rules.save({
        id,
        rule: { ...draft.rule, name },
        base: draft.base,
        replacing,
        isNameTyped: !draft.autoNamed,
      }),
    );
    if (!done) return;
    const { record } = done.value;
    setOvertaken(done.value.overtaken);
    if (replaced) dropDraft(replaced.id);
    // The editor shows the draft until the list of saved rules has been read again. The draft is
    // looked up afresh, because the user may have typed during the save.
    const latest = draftOf(useDrafts.getState(), id);
    if (latest) {
      const rule = latest === draft ? record.rule : latest.rule;
      putDraft(record.id, { ...latest, rule, base: record.version });
    }
    if (record.id !== id) {
      setParams({ rule: record.id }, 'replace');
      dropDraft(id);
    }
  };

  return {
    running: task.running,
    error: tried === draft ? task.error : undefined,
    overtaken,
    twin,
    save() {
      const found = draft && findTwin(id, draft.rule, rules);
      if (found) setTwin(found);
      else void write();
    },
    decide(choice) {
      setTwin(undefined);
      if (choice !== 'cancel') void write(choice === 'replace' ? twin : undefined);
    },
  };
}
