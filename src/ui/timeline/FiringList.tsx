import type { ReactNode } from 'react';
import type { EpisodeNoun } from '../../core/episodes/words';
import { plural } from '../../core/text';
import type { FiringRow } from '../../core/timeline/firing-list';
import type { Page } from '../../core/paging';
import { nounOf } from '../data/episode-noun';
import { StatusBadge } from '../kit/Badge';
import { MISSING } from '../kit/format';
import { withZone } from '../kit/time';
import { Pager } from '../kit/Pager';
import { Table } from '../kit/Table';
import { DeliveryBadge } from '../shell/notices/DeliveryBadge';
import { SendAgain } from '../shell/notices/SendAgain';
import { href, useAddress } from '../shell/address';
import { useWorkspace } from '../data/workspace';
import { describeLength, startOf } from './firing-words';
import { firingParams } from './timeline-address';

interface Props {
  page: Page<FiringRow>;
  size: number;
  live: boolean;
  zoomed: boolean;
  onPage: (offset: number) => void;
}

export function FiringList({
  page: { rows, offset, total },
  size,
  live,
  zoomed,
  onPage,
}: Props): ReactNode {
  const { params } = useAddress();
  const datasets = useWorkspace((state) => state.datasets);
  const nounIn = (row: FiringRow): EpisodeNoun => nounOf(datasets, [row.seriesId]);
  const isOpen = (row: FiringRow): boolean =>
    Object.entries(firingParams(row)).every(([name, value]) => params[name] === value?.toString());
  return (
    <section className="card stack tight" aria-label="Firings">
      <h2>{total > 0 ? plural(total, 'firing') : 'No firings'} in view</h2>
      {total === 0 ? (
        <p className="muted">
          {zoomed
            ? 'Zoom out to look further.'
            : 'None of these lanes has fired. A grey stretch was not judged.'}
        </p>
      ) : (
        <Table label="Firings in view">
          <thead>
            <tr>
              {[
                withZone('Began'),
                'Rule',
                'Series',
                'Severity',
                'Lasted',
                ...(live ? ['Delivery'] : []),
              ].map((name) => (
                <th key={name} scope="col">
                  {name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row) => (
              <tr key={`${row.ruleId} ${row.seriesId} ${row.from}`} aria-current={isOpen(row)}>
                <td className="figure">
                  <a
                    href={href('timeline', { ...params, ...firingParams(row) })}
                    aria-label={`${startOf(row, nounIn(row))}: ${row.rule} on ${row.series}`}
                  >
                    {startOf(row, nounIn(row))}
                  </a>
                </td>
                <td className="truncate" title={row.rule}>
                  {row.rule}
                </td>
                <td className="truncate" title={row.series}>
                  {row.series}
                </td>
                <td>
                  <StatusBadge status={row.severity} />
                </td>
                <td className="figure">{describeLength(row, nounIn(row))}</td>
                {live && (
                  <td>
                    <div className="row">
                      {row.deliveries.length === 0 && MISSING}
                      {row.deliveries.map((state) => (
                        <DeliveryBadge key={state} state={state} />
                      ))}
                      {row.id && row.deliveries.includes('unconfirmed') && (
                        <SendAgain firingId={row.id} />
                      )}
                    </div>
                  </td>
                )}
              </tr>
            ))}
          </tbody>
        </Table>
      )}
      <Pager offset={offset} size={size} total={total} onChange={onPage} />
    </section>
  );
}
