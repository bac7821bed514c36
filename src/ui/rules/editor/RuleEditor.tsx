import { useRef, useState, type ReactNode } from 'react';
import type { RuleRecord } from '../../../io/storage/records/rules';
import { Button } from '../../kit/Button';
import { useCtrlEnterAnywhere } from '../../kit/ctrl-enter';
import { Notice } from '../../kit/Notice';
import { setParams } from '../../shell/address';
import { dropDraft, type RuleDraft } from '../drafts';
import { DuplicateDialog } from './DuplicateDialog';
import type { Editing } from './editing';
import { ExpressionField } from './ExpressionField';
import { LanguageHelp } from './LanguageHelp';
import { MoreOptions } from './MoreOptions';
import { NameField } from './NameField';
import { RuleActions } from './RuleActions';
import { RuleInWords } from './RuleInWords';
import { SimpleFields } from './SimpleFields';
import { SpanField } from './SpanField';
import { useSaving } from './use-saving';

interface Props extends Editing {
  id: string;
  draft: RuleDraft | undefined;
  saved: RuleRecord | undefined;
  rules: RuleRecord[];
  /** Whether every field of the rule but its name is free of errors. */
  valid: boolean;
}

export function RuleEditor({ id, draft, saved, rules, valid, ...editing }: Props): ReactNode {
  const { rule, problems } = editing;
  const form = useRef<HTMLFormElement>(null);
  const saving = useSaving(id, draft, rules);
  const [lastValid, setLastValid] = useState(saved?.rule);
  if (valid && lastValid !== rule) setLastValid(rule);
  const nameError = problems.find(({ field }) => field === 'name')?.message;
  const hasError = !valid || !!nameError || !!draft?.badTexts;
  const canSave = Boolean(draft) && !hasError && !saving.running;
  const isBehind = saved && draft?.base !== undefined && draft.base < saved.version;

  useCtrlEnterAnywhere(form);

  const discard = (): void => {
    if (!saved) setParams({ rule: undefined }, 'replace');
    dropDraft(id);
  };

  return (
    <form
      ref={form}
      className="rule-editor stack tight"
      aria-label="Rule editor"
      onSubmit={(event) => {
        event.preventDefault();
        if (canSave) saving.save();
      }}
    >
      <div className="row">
        <NameField {...editing} />
        <RuleActions {...{ id, rule, saved, rules }} hasDraft={!!draft} hasError={hasError} />
        <Button disabled={!draft} onClick={discard}>
          Discard
        </Button>
        <Button type="submit" variant="primary" title="Ctrl or Cmd+Enter" disabled={!canSave}>
          Save
        </Button>
      </div>
      {!saved && (
        <p className="muted small">
          A new rule, not saved yet. Change its condition, see below when it would have fired, then
          save it.
          {draft?.autoNamed && ' The name follows the condition until you type one.'}
        </p>
      )}
      <p className="visually-hidden" role="status">
        {saved && !draft ? `Saved as version ${saved.version}.` : 'Not saved.'}
      </p>
      {(nameError ?? saving.error) && <Notice tone="critical">{nameError ?? saving.error}</Notice>}
      {isBehind && !saving.running && (
        <Notice tone="warn">
          Version {saved.version} was saved after you began this draft. If you save, it stays among
          the versions. Discard to see it.
        </Notice>
      )}
      {saving.overtaken !== undefined && !draft && (
        <Notice>
          Saved. Version {saving.overtaken}, which was saved while you were editing, is kept among
          the versions.
        </Notice>
      )}
      <div className="card stack tight">
        <div className="rule-form">
          <SimpleFields {...editing} />
          <SpanField field="for" {...editing} />
        </div>
        <ExpressionField field="when" aside={<LanguageHelp scope={editing.scope} />} {...editing} />
        <p className={valid ? 'rule-english' : 'rule-english muted'}>
          {valid ? (
            <RuleInWords rule={rule} />
          ) : lastValid ? (
            <>
              Before the error: <RuleInWords rule={lastValid} />
            </>
          ) : (
            'Mend the error to read this rule in plain English.'
          )}
        </p>
        <MoreOptions {...editing} />
      </div>
      {saving.twin && (
        <DuplicateDialog twin={saving.twin} isNew={!saved} onDecide={saving.decide} />
      )}
    </form>
  );
}
