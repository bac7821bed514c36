import { useState, type ReactNode } from 'react';
import { columnLabel, FULL_SCALE, isScore } from '../../core/episodes/fields';
import { worstFirst } from '../../core/episodes/ranking';
import { formatCount, plural } from '../../core/text';
import type { DatasetInfo } from '../../workspace/series';
import { Sparkline } from '../charts/Sparkline';
import { Badge } from '../kit/Badge';
import { Checkbox, SelectField } from '../kit/Field';
import { formatValue, MISSING } from '../kit/format';
import { Notice, TONE_ICONS } from '../kit/Notice';
import { Pager } from '../kit/Pager';
import { Table } from '../kit/Table';
import { href, setParams, useAddress } from '../shell/address';
import { useQuery } from '../data/use-query';
import { Heading } from './Heading';
import { columnOptions, measuresOf } from './measures';
import { OVERLAY_STROKES, OverlayChart } from './OverlayChart';
import { hasState, SeriesBadge } from './SeriesBadge';
import { SeveralPromptsNotice, useSeveralPrompts } from './SeveralPrompts';
import { useZoom } from './use-zoom';

const PAGE_SIZE = 25;
const OVERLAID_AT_FIRST = 3;
const NONE = 'none';

export function FleetView({ dataset }: { dataset: DatasetInfo }): ReactNode {
  const { params } = useAddress();
  const [offset, setOffset] = useState(0);
  const ranked = worstFirst(dataset.series);
  const page = ranked.slice(offset, offset + PAGE_SIZE);
  const measures = measuresOf(ranked);
  const column = measures.find((name) => name === params.measure) ?? measures[0]!;
  const hasSeveralPrompts = useSeveralPrompts(dataset.series);
  const hasStates = ranked.some(hasState);
  const { data, error } = useQuery({ ids: page.map(({ id }) => id), column }, (api, { ids }) =>
    api.episodes.fleet(ids, column).then((rows) => ({ rows, column })),
  );

  const overlaid = (
    params.overlay?.split(',').flatMap((id) => ranked.filter((one) => one.id === id)) ??
    ranked.slice(0, OVERLAID_AT_FIRST)
  ).slice(0, OVERLAY_STROKES.length);
  const overlaidIds = overlaid.map(({ id }) => id);
  const overlay = (id: string, on: boolean): void => {
    const ids = on ? [...overlaidIds, id] : overlaidIds.filter((other) => other !== id);
    setParams({ overlay: ids.join(',') || NONE }, 'replace');
  };
  const zoom = useZoom(overlaid, 'time');
  const measureField = (
    <SelectField
      inline
      label="Show"
      value={column}
      options={columnOptions(measures)}
      onChange={(measure) => setParams({ measure }, 'replace')}
    />
  );

  return (
    <div className="page">
      <Heading
        dataset={dataset}
        detail={`${plural(ranked.length, 'series', 'series')} · ${plural(
          ranked.reduce((sum, { length }) => sum + length, 0),
          'episode',
        )}`}
        part={
          overlaid[0] && {
            label: 'What is charted',
            selections: overlaidIds.map((seriesId) => ({
              seriesId,
              axis: zoom.axis,
              range: zoom.chosen,
            })),
          }
        }
      />
      {hasSeveralPrompts && <SeveralPromptsNotice datasetId={dataset.id} />}
      <section className="card stack tight" aria-label="Fleet">
        <div className="row spread">
          <p className="muted small">
            {hasStates && 'Worst first, by the latest episode. '}Tick up to {OVERLAY_STROKES.length}{' '}
            to overlay them.
          </p>
          {measureField}
        </div>
        {error && <Notice tone="critical">{error}</Notice>}
        <Table label="Series">
          <thead>
            <tr>
              <th>Series</th>
              {hasStates && <th>{hasSeveralPrompts ? 'Last row' : 'Now'}</th>}
              {!hasSeveralPrompts && <th>{columnLabel(column)}</th>}
              <th className="number">Latest</th>
              <th className="number">Mean</th>
              <th className="number">Episodes</th>
              {hasStates && <th className="number">Alerts</th>}
            </tr>
          </thead>
          <tbody>
            {page.map((series) => {
              const { id, name, length } = series;
              const row = data?.column === column ? data.rows.get(id) : undefined;
              const checked = overlaidIds.includes(id);
              const status = row?.check.status ?? 'ok';
              return (
                <tr key={id}>
                  <th scope="row">
                    <span className="fleet-name">
                      <Checkbox
                        label={<span className="visually-hidden">Overlay {name}</span>}
                        checked={checked}
                        disabled={!checked && overlaid.length >= OVERLAY_STROKES.length}
                        onChange={(on) => overlay(id, on)}
                      />
                      <a className="truncate" href={href('episodes', { series: id })}>
                        {name}
                      </a>
                    </span>
                  </th>
                  {hasStates && (
                    <td>
                      <SeriesBadge series={series} />
                    </td>
                  )}
                  {!hasSeveralPrompts && (
                    <td>
                      <Sparkline
                        points={row?.sparkline ?? []}
                        top={isScore(column) ? FULL_SCALE : undefined}
                      />
                    </td>
                  )}
                  <td className="number">
                    {formatValue(column, row?.latest[column], Object.keys(row?.latest ?? {}))}
                  </td>
                  <td className="number">
                    {formatValue(column, row?.mean, Object.keys(row?.latest ?? {}))}
                  </td>
                  <td className="number">{formatCount(length)}</td>
                  {hasStates && (
                    <td className="number">
                      {row && status !== 'ok' ? (
                        <Badge tone={status} icon={TONE_ICONS[status]}>
                          {formatCount(row.check.total_alerts)}
                        </Badge>
                      ) : (
                        <span className="muted">{row ? 0 : MISSING}</span>
                      )}
                    </td>
                  )}
                </tr>
              );
            })}
          </tbody>
        </Table>
        <Pager offset={offset} size={PAGE_SIZE} total={ranked.length} onChange={setOffset} />
      </section>
      {overlaid[0] && (
        <OverlayChart series={overlaid} column={column} zoom={zoom} apart={hasSeveralPrompts} />
      )}
    </div>
  );
}
