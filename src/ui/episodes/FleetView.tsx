import { useState, type ReactNode } from 'react';
import { CORRECT, FULL_SCALE, isField, isScore } from '../../core/episodes/fields';
import { columnLabel } from '../../core/episodes/shares';
import { worstFirst } from '../../core/episodes/ranking';
import { inSentence, WORDS } from '../../core/episodes/words';
import { capitalised, formatCount, plural } from '../../core/text';
import type { DatasetInfo, EpisodeSelection, SeriesInfo } from '../../workspace/series';
import { Sparkline } from '../charts/Sparkline';
import { useNoun } from '../data/episode-noun';
import { Badge, StateBadge } from '../kit/Badge';
import { Checkbox, SelectField } from '../kit/Field';
import { formatValue, MISSING } from '../kit/format';
import { Notice, TONE_ICONS } from '../kit/Notice';
import { Pager } from '../kit/Pager';
import { Table } from '../kit/Table';
import { href, setParams, useAddress } from '../shell/address';
import { useQuery } from '../data/use-query';
import { afterChart } from './chart-first';
import { Heading } from './Heading';
import { columnOptions, measuresOf, metricsChartedAtFirst } from './measures';
import { OVERLAY_STROKES, OverlayChart } from './OverlayChart';
import { hasState, SeriesBadge } from './SeriesBadge';
import { SeveralPromptsNotice, useSeveralPrompts } from './SeveralPrompts';
import { shortNames } from './short-names';
import { useZoom } from './use-zoom';

const PAGE_SIZE = 25;
const OVERLAID_AT_FIRST = 3;
const NONE = 'none';
const NO_EPISODES = { axis: 'episode', range: { from: 0, to: 0 } } as const;

/** Whether the threshold check can find a series healthy by this column. */
const isChecked = (column: string): boolean => isScore(column) || column === 'al_out';

export function FleetView({ dataset }: { dataset: DatasetInfo }): ReactNode {
  const noun = useNoun();
  const { params } = useAddress();
  const [offset, setOffset] = useState(0);
  const ranked = worstFirst(dataset.series);
  const page = ranked.slice(offset, offset + PAGE_SIZE);
  const labels = shortNames(ranked.map(({ name }) => name));
  const measures = measuresOf(ranked);
  const chosen = measures.find((name) => name === params.measure);
  const hasSeveralPrompts = useSeveralPrompts(dataset.series);
  const hasStates = ranked.some(hasState);
  const showsStates = hasSeveralPrompts ? ranked.some(({ change }) => change) : hasStates;
  // Until the user chooses a measure, a series that lacks the leading one shows its own.
  const wanted = chosen ? [chosen] : measures;
  const leading = wanted[0]!;
  const isMixed =
    !chosen &&
    ranked.some(
      (one) => wanted.some((name) => one.columns.includes(name)) && !one.columns.includes(leading),
    );
  const showsCorrect = leading !== CORRECT && ranked.some((one) => one.columns.includes(CORRECT));

  // Without states no series is known to be the worst, so as many as fit are overlaid.
  const overlaid = (
    params.overlay?.split(',').flatMap((id) => ranked.filter((one) => one.id === id)) ??
    ranked.slice(0, hasStates ? OVERLAID_AT_FIRST : undefined)
  ).slice(0, OVERLAY_STROKES.length);
  const charted = chosen
    ? [chosen]
    : [...new Set([measuresOf(overlaid)[0]!, ...metricsChartedAtFirst(overlaid)])];
  const overlaidIds = overlaid.map(({ id }) => id);
  const overlay = (id: string, on: boolean): void => {
    const ids = on ? [...overlaidIds, id] : overlaidIds.filter((other) => other !== id);
    setParams({ overlay: ids.join(',') || NONE }, 'replace');
  };
  const zoom = useZoom(overlaid, 'time');
  const { axis } = zoom;
  const range = overlaid[0] && zoom.chosen;
  const isOffAxis = ({ times }: SeriesInfo): boolean => Boolean(range) && axis === 'time' && !times;
  const inView = (one: SeriesInfo): EpisodeSelection => ({
    seriesId: one.id,
    ...(isOffAxis(one) ? NO_EPISODES : { axis, range }),
  });
  const { data, error } = useQuery({ selections: page.map(inView), wanted }, (api, input) =>
    afterChart(() => api.episodes.fleet(input.selections, wanted)).then((rows) => ({
      rows,
      chosen,
    })),
  );
  const hasOverview = new Set([measures[0], ...metricsChartedAtFirst(ranked)]).size > 1;
  const measureField = (
    <SelectField
      inline
      label="Show"
      value={chosen ?? (hasOverview ? '' : leading)}
      options={[
        ...(hasOverview ? [{ value: '', label: 'Overview' }] : []),
        ...columnOptions(measures, ranked),
      ]}
      onChange={(measure) => setParams({ measure }, 'replace')}
    />
  );

  return (
    <div className="page">
      <Heading
        dataset={dataset}
        detail={`${plural(ranked.length, 'series', 'series')} · ${plural(
          ranked.reduce((sum, { length }) => sum + length, 0),
          noun,
        )}`}
        part={
          overlaid[0] && {
            label: 'What is charted',
            selections: overlaid.map(inView),
          }
        }
      />
      {hasSeveralPrompts && <SeveralPromptsNotice datasetId={dataset.id} />}
      <section className="card stack tight" aria-label="Fleet">
        <div className="row spread">
          <p className="muted small">
            {!hasStates &&
              `These series have no ${inSentence(WORDS.ci)}, so only a rule can judge them. `}
            {hasStates && !hasSeveralPrompts && `Worst first, by the latest ${noun}. `}
            Tick up to {OVERLAY_STROKES.length} to overlay them. Figures follow the zoom
            {hasStates ? '; states and alerts do not.' : '.'}
          </p>
          {measureField}
        </div>
        {error && <Notice tone="critical">{error}</Notice>}
        <Table label="Series">
          <thead>
            <tr>
              <th>Series</th>
              {showsStates && <th>Now</th>}
              {isMixed && <th>Measure</th>}
              {!hasSeveralPrompts && (
                <th className="fleet-measure truncate">
                  {isMixed ? 'Course' : columnLabel(leading)}
                </th>
              )}
              {!hasSeveralPrompts && <th className="number">{range ? 'Last' : 'Latest'}</th>}
              <th className="number">
                {hasSeveralPrompts && !isMixed
                  ? `Mean ${isField(leading) ? inSentence(columnLabel(leading)) : leading}`
                  : 'Mean'}
              </th>
              {!hasStates && <th className="number">Lowest</th>}
              {!hasStates && <th className="number">Highest</th>}
              {showsCorrect && <th className="number">Mean {CORRECT}</th>}
              <th className="number">{`${capitalised(noun)}s${range ? ' in view' : ''}`}</th>
              {hasStates && <th className="number">Alerts</th>}
            </tr>
          </thead>
          <tbody>
            {page.map((series, index) => {
              const { id, name, length } = series;
              const row = data && data.chosen === chosen ? data.rows.get(id) : undefined;
              const column = row?.column ?? leading;
              const figure = (value: number | boolean | undefined, of = column): ReactNode => (
                <td className="number">{formatValue(of, value, series.columns)}</td>
              );
              const checked = overlaidIds.includes(id);
              const view = range && !isOffAxis(series) && { axis, ...range };
              const count = range ? row?.count : length;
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
                      <a href={href('episodes', { series: id, ...view })} title={name}>
                        {labels[offset + index]}
                      </a>
                    </span>
                  </th>
                  {showsStates && (
                    <td>
                      {hasState(series) ? (
                        <SeriesBadge series={series} />
                      ) : (
                        <StateBadge ci={undefined} />
                      )}
                    </td>
                  )}
                  {isMixed && (
                    <td className="fleet-measure truncate" title={columnLabel(column)}>
                      {row && columnLabel(column)}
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
                  {!hasSeveralPrompts && figure(row?.latest[column])}
                  {figure(row?.moments?.mean)}
                  {!hasStates && figure(row?.moments?.lowest)}
                  {!hasStates && figure(row?.moments?.highest)}
                  {showsCorrect && figure(row?.meanCorrect, CORRECT)}
                  <td className="number">
                    {isOffAxis(series)
                      ? 'no times'
                      : count === undefined
                        ? MISSING
                        : formatCount(count)}
                  </td>
                  {hasStates && (
                    <td className="number">
                      {row && status !== 'ok' ? (
                        <Badge tone={status} icon={TONE_ICONS[status]}>
                          {formatCount(row.check.total_alerts)}
                        </Badge>
                      ) : (
                        <span className="muted">
                          {!row ? MISSING : series.columns.some(isChecked) ? 0 : 'not checked'}
                        </span>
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
        <OverlayChart series={overlaid} columns={charted} zoom={zoom} apart={hasSeveralPrompts} />
      )}
    </div>
  );
}
