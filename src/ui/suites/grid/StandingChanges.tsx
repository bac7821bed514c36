/** What leads a grid: the models whose own answers have changed, whatever is compared below. */
import type { ReactNode } from 'react';
import { formatSome } from '../../../core/text';
import type { SeriesInfo } from '../../../workspace/series';
import { useWorkspace } from '../../data/workspace';
import { ChangeNotice } from '../../episodes/changes/ChangeNotice';
import { useDated } from '../../episodes/changes/use-dated';
import { Notice } from '../../kit/Notice';
import { href } from '../../shell/address';

const CHANGES_SHOWN = 3;

export interface Model {
  label: string;
  seriesId?: string;
}

type Changed = Required<Model> & { change: NonNullable<SeriesInfo['change']> };

export function useChangedModels(models: readonly Model[]): Changed[] {
  const datasets = useWorkspace(({ datasets }) => datasets);
  const changed = datasets.flatMap(({ series }) => series.filter(({ change }) => change));
  const changes = new Map(changed.map(({ id, change }) => [id, change]));
  return models.flatMap(({ label, seriesId = '' }) => {
    const change = changes.get(seriesId);
    return change ? { label, seriesId, change } : [];
  });
}

function StandingChange({ label, seriesId, change }: Changed): ReactNode {
  const dated = useDated(seriesId);
  return (
    <ChangeNotice seriesId={seriesId} sentence={`The answers of ${label} have changed.`}>
      <p>
        {dated(change.sentence)} <a href={href('episodes', { series: seriesId })}>See the change</a>
      </p>
    </ChangeNotice>
  );
}

export function StandingChanges({ changed }: { changed: Changed[] }): ReactNode {
  const others = changed.slice(CHANGES_SHOWN).map(({ label }) => label);
  return (
    <>
      {changed.slice(0, CHANGES_SHOWN).map((model) => (
        <StandingChange key={model.seriesId} {...model} />
      ))}
      {others.length > 0 && (
        <Notice tone="warn">So have those of {formatSome(others, CHANGES_SHOWN)}.</Notice>
      )}
    </>
  );
}
