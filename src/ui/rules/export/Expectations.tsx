import type { ReactNode } from 'react';
import { sayNoun } from '../../../core/episodes/words';
import type { PrometheusExport } from '../../../core/rules/prometheus/export';
import { useNoun } from '../../data/episode-noun';
import { Table } from '../../kit/Table';

export function Expectations({
  metrics,
  notes,
}: Pick<PrometheusExport, 'metrics' | 'notes'>): ReactNode {
  const noun = useNoun();
  return (
    <div className="stack">
      <Table label="Metrics that the rules read">
        <thead>
          <tr>
            <th scope="col">Metric</th>
            <th scope="col">Holds</th>
          </tr>
        </thead>
        <tbody>
          {metrics.map(({ name, holds }) => (
            <tr key={name}>
              <td className="wrap">
                <code>{name}</code>
              </td>
              <td className="wrap">{sayNoun(holds, noun)}</td>
            </tr>
          ))}
        </tbody>
      </Table>
      <ul className="export-notes stack tight">
        {notes.map((note) => (
          <li key={note}>{sayNoun(note, noun)}</li>
        ))}
      </ul>
    </div>
  );
}
