import './rules.css';
import { SearchX, SlidersHorizontal } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import type { RuleRecord } from '../../io/storage/records/rules';
import { NounContext, useNounOf } from '../data/episode-noun';
import { Button } from '../kit/Button';
import { EmptyState } from '../kit/EmptyState';
import { Notice } from '../kit/Notice';
import { completeAddress, setParams, useAddress } from '../shell/address';
import { useQuery } from '../data/use-query';
import { draftOf, dropDraftsLike, openDraft, useDrafts } from './drafts';
import { ImportRulesDialog } from './import/ImportRulesDialog';
import { NewRule } from './NewRule';
import { PatternDialog } from './PatternDialog';
import { RuleList } from './list/RuleList';
import { RuleView } from './RuleView';

function Screen({ rules, stale }: { rules: RuleRecord[]; stale: boolean }): ReactNode {
  const wanted = useAddress().params.rule;
  const [dialog, setDialog] = useState<'patterns' | 'import'>();
  const id = useDrafts((drafts) => wanted ?? rules[0]?.id ?? Object.keys(drafts)[0]);
  const hasDraft = useDrafts((drafts) => id !== undefined && Boolean(draftOf(drafts, id)));
  const saved = rules.find((record) => record.id === id);

  useEffect(() => dropDraftsLike(rules), [rules]);
  useEffect(() => {
    // Written into the address, so that a reload returns to the same rule.
    if (!wanted && id && !stale) completeAddress('rules', { rule: id });
  }, [wanted, id, stale]);

  const starts = (
    <>
      <Button variant="primary" onClick={() => setParams({ rule: 'new' })}>
        Write a rule
      </Button>
      <Button onClick={() => setDialog('patterns')}>Start from a pattern</Button>
    </>
  );
  return (
    <div className="split rules-screen">
      <RuleList rules={rules} current={id} onOpen={setDialog} />
      <div className="page">
        <h1 className="visually-hidden">Rules</h1>
        {id === 'new' ? (
          <NewRule rules={rules} />
        ) : id && (saved ?? hasDraft) ? (
          <RuleView key={id} id={id} saved={saved} rules={rules} />
        ) : stale ? null : id ? (
          <EmptyState icon={SearchX} title="That rule is not in this browser" actions={starts}>
            It may have been deleted, or the link came from another device.
          </EmptyState>
        ) : (
          <EmptyState icon={SlidersHorizontal} title="No rules" actions={starts}>
            A rule says when a series needs attention. Waver replays it on your data as you write.
          </EmptyState>
        )}
      </div>
      {dialog === 'patterns' && (
        <PatternDialog
          onChoose={(pattern) => openDraft(pattern, rules)}
          onClose={() => setDialog(undefined)}
        />
      )}
      {dialog === 'import' && <ImportRulesDialog onClose={() => setDialog(undefined)} />}
    </div>
  );
}

export default function RulesScreen(): ReactNode {
  const { data, error, pending } = useQuery(null, (api) => api.rules.list());
  // A rule may cover series of both kinds, so the screen speaks of the one that it replays.
  const noun = useNounOf([useAddress().params.series]);
  if (data)
    return (
      <NounContext value={noun}>
        <Screen rules={data} stale={pending} />
      </NounContext>
    );
  return <div className="page">{error && <Notice tone="critical">{error}</Notice>}</div>;
}
