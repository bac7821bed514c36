import type { ReactNode } from 'react';
import { plural } from '../../../core/text';
import type { DatasetInfo } from '../../../workspace/series';
import { useWorkspace } from '../../data/workspace';
import { Badge } from '../../kit/Badge';
import { formatTime } from '../../kit/time';
import { href } from '../../shell/address';

/** The imported datasets that hold answers, newest first. */
export function useRecordedDatasets(): DatasetInfo[] {
  const datasets = useWorkspace((state) => state.datasets);
  return datasets.filter(({ series }) => series.some(({ hasAnswers }) => hasAnswers));
}

export function RecordedList(): ReactNode {
  const datasets = useRecordedDatasets();
  if (datasets.length === 0) return null;
  return (
    <section className="stack tight" aria-label="Imported answers">
      <h2>Imported answers</h2>
      <ul className="plain-list card divided history">
        {datasets.map(({ id, name, series, createdAt, sample }) => (
          <li key={id}>
            <a href={href('suites', { dataset: id })}>
              <div>
                <p className="truncate">
                  <strong>{name}</strong>
                </p>
                <p className="muted small figure">
                  {plural(series.filter(({ hasAnswers }) => hasAnswers).length, 'model')} · imported{' '}
                  {formatTime(createdAt)}
                </p>
              </div>
              {sample && <Badge>Sample</Badge>}
            </a>
          </li>
        ))}
      </ul>
    </section>
  );
}
