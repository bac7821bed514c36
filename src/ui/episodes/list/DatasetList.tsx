import './list.css';
import { Plus } from 'lucide-react';
import { memo, useState, type ReactNode } from 'react';
import { formatCount } from '../../../core/text';
import type { DatasetInfo } from '../../../workspace/series';
import { useQuery } from '../../data/use-query';
import { Button } from '../../kit/Button';
import { ListPanel } from '../../kit/ListPanel';
import { Notice } from '../../kit/Notice';
import { openImport } from '../import/store';
import { DatasetItem } from './DatasetItem';

/** Up to this many series are all in sight, so no dataset starts folded. */
const FEW_SERIES = 12;

interface Props {
  datasets: DatasetInfo[];
  /** The id of the dataset or series on screen. */
  current: string | undefined;
}

export const DatasetList = memo(function DatasetList({ datasets, current }: Props): ReactNode {
  const [search, setSearch] = useState('');
  const { data: found, error } = useQuery(search.trim() || undefined, (api, words) =>
    api.probes.searchSeries(words),
  );
  const total = datasets.reduce((sum, { series }) => sum + series.length, 0);
  const listed = datasets.filter(({ series }) => !found || series.some(({ id }) => found.has(id)));
  return (
    <ListPanel
      title="Datasets"
      className="dataset-list"
      current={current}
      action={
        <Button compact icon={Plus} onClick={() => openImport()}>
          Add data
        </Button>
      }
    >
      <div className="dataset-search">
        <input
          className="input"
          type="search"
          aria-label="Search the series"
          placeholder="Search names and prompts"
          value={search}
          onChange={({ target }) => setSearch(target.value)}
        />
        <div aria-live="polite" className="muted small">
          {found &&
            (listed.length > 0
              ? `${formatCount(found.size)} of ${formatCount(total)} series`
              : 'No series has all these words. Try fewer.')}
        </div>
        {error && <Notice tone="critical">{error}</Notice>}
      </div>
      <ul className="plain-list">
        {listed.map((dataset) => (
          <li key={dataset.id}>
            <DatasetItem
              dataset={dataset}
              current={current}
              found={found}
              startsOpen={total <= FEW_SERIES}
            />
          </li>
        ))}
      </ul>
    </ListPanel>
  );
});
