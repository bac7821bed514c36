import { Check, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { PACKS, rulesIn, type PackId } from '../../core/rules/starters';
import { formatList, plural } from '../../core/text';
import { useQuery } from '../data/use-query';
import { useTask } from '../data/use-task';
import { Button } from '../kit/Button';
import { Notice } from '../kit/Notice';

function PackCard({ id }: { id: PackId }): ReactNode {
  const { title, summary } = PACKS[id];
  const { data: missing } = useQuery(id, (api, packId) => api.rules.countMissing(packId));
  const adding = useTask();
  return (
    <div className="card rule-pack" role="group" aria-label={title}>
      <span className="rule-summary">
        <strong>{title}</strong>
        <span className="small">{formatList(rulesIn(id).map(([, { name }]) => name))}.</span>
        <span className="muted small">{summary}</span>
      </span>
      {missing !== undefined && (
        <Button
          compact
          icon={missing > 0 ? Plus : Check}
          aria-disabled={missing === 0}
          onClick={() => void adding.run((api) => api.rules.addPack(id))}
        >
          {missing > 0 ? `Add ${plural(missing, 'rule')}` : 'Among your rules'}
        </Button>
      )}
      {adding.error && <Notice tone="critical">{adding.error}</Notice>}
    </div>
  );
}

export function Packs(): ReactNode {
  return (
    <section className="stack tight">
      <h3>Packs</h3>
      <div className="rule-patterns">
        {(Object.keys(PACKS) as PackId[]).map((id) => (
          <PackCard key={id} id={id} />
        ))}
      </div>
    </section>
  );
}
