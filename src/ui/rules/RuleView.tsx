import { useCallback, useMemo, type ReactNode } from 'react';
import type { Scope } from '../../core/rules/language/tree';
import { checkRule, type Rule } from '../../core/rules/rule';
import type { RuleRecord } from '../../io/storage/records/rules';
import { ErrorBoundary } from '../kit/ErrorBoundary';
import { useQuery } from '../data/use-query';
import { draftOf, editDraft, openDraft, useDrafts, type BadTexts } from './drafts';
import { ReplayPanel } from './replay/ReplayPanel';
import { RuleEditor } from './editor/RuleEditor';

const UNCHECKED: Scope = {};

interface Props {
  id: string;
  saved: RuleRecord | undefined;
  rules: RuleRecord[];
}

/** One rule: its editor above its replay. */
export function RuleView({ id, saved, rules }: Props): ReactNode {
  const draft = useDrafts((drafts) => draftOf(drafts, id));
  const scope = useQuery(id, (api) => api.rules.scope(id)).data ?? UNCHECKED;
  const rule = draft?.rule ?? saved?.rule;
  const problems = useMemo(() => (rule ? checkRule(rule, scope) : []), [rule, scope]);
  const onChange = useCallback(
    (changes: Partial<Rule>, badTexts?: BadTexts) => editDraft(id, rules, changes, badTexts),
    [id, rules],
  );
  if (!rule) return null;

  // A rule needs no name to be replayed.
  const valid = problems.every(({ severity, field }) => severity !== 'error' || field === 'name');
  return (
    <>
      <RuleEditor
        {...{ id, rule, draft, saved, rules, scope, problems, valid, onChange }}
        badTexts={draft?.badTexts ?? {}}
      />
      <ErrorBoundary what="The replay">
        <ReplayPanel
          saved={saved}
          draft={rule}
          valid={valid}
          onChange={onChange}
          onNewRule={(made) => openDraft(made, rules, true)}
        />
      </ErrorBoundary>
    </>
  );
}
