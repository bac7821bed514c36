import { LibraryBig, Plus, Upload } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { useShallow } from 'zustand/react/shallow';
import type { RuleRecord } from '../../../io/storage/records/rules';
import type { RuleStatus } from '../../../workspace/rules';
import { Badge } from '../../kit/Badge';
import { Button } from '../../kit/Button';
import { ListPanel } from '../../kit/ListPanel';
import { Notice } from '../../kit/Notice';
import { href, setParams, useAddress } from '../../shell/address';
import { useQuery } from '../../data/use-query';
import { draftOf, useDrafts } from '../drafts';
import { RuleStatusBadges } from './RuleStatusBadges';

interface ItemProps {
  id: string;
  saved: RuleRecord | undefined;
  status: RuleStatus | undefined;
  isCurrent: boolean;
  seriesId: string | undefined;
}

const RuleItem = memo(function RuleItem({ id, saved, status, isCurrent, seriesId }: ItemProps) {
  const draft = useDrafts((drafts) => draftOf(drafts, id));
  const rule = draft?.rule ?? saved?.rule;
  // A rule's link opens a series that is in the state shown. The rule that is open or has a draft
  // keeps its series, so that the chart does not change during an edit.
  const evidence = isCurrent || draft ? [] : (status?.seriesIds ?? []);
  const series = evidence.find((one) => one === seriesId) ?? evidence[0] ?? seriesId;
  return (
    <li>
      <a href={href('rules', { rule: id, series })} aria-current={isCurrent}>
        <span className="rule-list-name">{rule?.name.trim() || 'Unnamed rule'}</span>
        <code className="muted truncate">{rule?.when}</code>
        <span className="row">
          {status && <RuleStatusBadges status={status} />}
          {draft && <Badge tone="accent">{saved ? 'Unsaved' : 'Draft'}</Badge>}
        </span>
      </a>
    </li>
  );
});

interface Props {
  rules: RuleRecord[];
  current: string | undefined;
  onOpen: (dialog: 'patterns' | 'import') => void;
}

export function RuleList({ rules, current, onOpen }: Props): ReactNode {
  const { params } = useAddress();
  const statuses = useQuery(null, (api) => api.rules.statuses());
  const draftIds = useDrafts(useShallow((drafts) => Object.keys(drafts)));
  const byId = new Map(rules.map((record) => [record.id, record]));
  return (
    <ListPanel
      title="Rules"
      className="rule-list"
      current={current}
      action={
        <Button compact icon={Plus} onClick={() => setParams({ rule: 'new' })}>
          New rule
        </Button>
      }
    >
      {statuses.error && <Notice tone="critical">{statuses.error}</Notice>}
      <ul className="plain-list">
        {[...new Set([...byId.keys(), ...draftIds])].map((id) => (
          <RuleItem
            key={id}
            id={id}
            saved={byId.get(id)}
            status={statuses.data?.[id]}
            isCurrent={id === current}
            seriesId={params.series}
          />
        ))}
      </ul>
      <div className="rule-list-more">
        <Button variant="quiet" icon={LibraryBig} onClick={() => onOpen('patterns')}>
          Pattern library
        </Button>
        <Button variant="quiet" icon={Upload} onClick={() => onOpen('import')}>
          Import rules
        </Button>
      </div>
    </ListPanel>
  );
}
