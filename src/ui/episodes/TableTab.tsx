import type { ReactNode } from 'react';
import { BANDS } from '../../core/episodes/bands';
import { FIELDS, isField } from '../../core/episodes/fields';
import { columnLabel } from '../../core/episodes/shares';
import type { EpisodeFilter } from '../../core/episodes/filter';
import type { EpisodeNoun } from '../../core/episodes/words';
import { capitalised, plural } from '../../core/text';
import type { EpisodeSelection, SeriesInfo } from '../../workspace/series';
import { useNoun } from '../data/episode-noun';
import { Checkbox, SelectField } from '../kit/Field';
import { Notice } from '../kit/Notice';
import { NumberField } from '../kit/NumberField';
import { Pager } from '../kit/Pager';
import { useStateFor } from '../kit/use-state-for';
import { href, setParams, useAddress } from '../shell/address';
import { useQuery } from '../data/use-query';
import { EpisodeLink, type ShowEpisode } from './EpisodeLink';
import { EpisodeTable } from './EpisodeTable';
import { measuresOf } from './measures';
import { fullScaleOf, storedBounds } from './shown-bounds';

const PAGE_SIZE = 25;
const FLAG_IDS = {
  warn: 'Warnings',
  fault: 'Faults',
  ghost_confirmed: 'Ghosts',
  ghost_suspect: 'Ghost suspects',
};

interface FilterOption {
  /** Names the filter in the address, so it stays as it is when the label is reworded. */
  value: string;
  label: string;
  filter?: EpisodeFilter;
  /** The column for which the user gives bounds. */
  bounded?: string;
}

function filtersFor(series: SeriesInfo, noun: EpisodeNoun): FilterOption[] {
  const has = (column: string): boolean => series.columns.includes(column);
  return [
    { value: 'All episodes', label: `All ${noun}s` },
    ...(has('ci_out') ? BANDS : []).map(({ id, label }) => ({
      value: `Band: ${capitalised(id)}`,
      label: `Band: ${label}`,
      filter: { band: id },
    })),
    ...(has('ci_out') && has('unassessed')
      ? [
          {
            value: 'Band: Not assessed',
            label: 'Band: Not assessed',
            filter: { band: 'none' as const },
          },
        ]
      : []),
    ...Object.entries(FLAG_IDS)
      .filter(([column]) => has(column))
      .map(([column, value]) => ({
        value,
        label: columnLabel(column),
        filter: { column, lowest: 1 },
      })),
    ...measuresOf([series]).flatMap((column): FilterOption[] => {
      const [name, label] = [
        isField(column) ? FIELDS[column].term : column,
        columnLabel(column, series.columns),
      ];
      return [
        { value: `${name} between…`, label: `${label} between…`, bounded: column },
        { value: `${name} missing`, label: `${label} missing`, filter: { column, missing: true } },
      ];
    }),
  ];
}

interface Props {
  series: SeriesInfo;
  selection: EpisodeSelection;
  onShow: ShowEpisode;
}

export function TableTab({ series, selection, onShow }: Props): ReactNode {
  const noun = useNoun();
  const { params } = useAddress();
  const boundOf = (text?: string): number | undefined =>
    text && Number.isFinite(Number(text)) ? Number(text) : undefined;
  const chosen = { lowest: boundOf(params.lowest), highest: boundOf(params.highest) };
  const options = filtersFor(series, noun);
  const option = options.find(({ value }) => value === params.filter) ?? options[0]!;
  const exact = params.exact === '1';
  const column = option.bounded;
  const inPercent = column !== undefined && fullScaleOf(column, series.columns) !== undefined;
  // A percentage is rounded even beside its exact value.
  const isRounded = inPercent || !exact;
  const filter =
    column === undefined
      ? option.filter
      : { column, ...(isRounded ? storedBounds(chosen, column, series.columns) : chosen) };

  // Another filter or range starts again at the first page.
  const listing = [selection, filter];
  const [offset, setOffset] = useStateFor<number>(listing, 0);
  const { data, error } = useQuery({ listing, offset }, (api) =>
    api.episodes.table(selection, filter, { offset, size: PAGE_SIZE }),
  );

  return (
    <div className="stack">
      <div className="row">
        <SelectField
          inline
          label="Show"
          value={option.value}
          options={options}
          onChange={(value) =>
            setParams({ filter: value, lowest: undefined, highest: undefined }, 'replace')
          }
        />
        {column !== undefined &&
          (['lowest', 'highest'] as const).map((end) => (
            <NumberField
              key={end}
              inline
              label={end === 'lowest' ? 'At least' : 'At most'}
              unit={inPercent ? '%' : undefined}
              value={chosen[end]}
              onChange={(value) => setParams({ [end]: value }, 'replace')}
              onClear={() => setParams({ [end]: undefined }, 'replace')}
            />
          ))}
        <Checkbox
          label="Exact values"
          checked={exact}
          onChange={(on) => setParams({ exact: on ? 1 : undefined }, 'replace')}
        />
        {data && (
          <span className="muted small" role="status">
            {plural(data.total, noun)}
            {selection.range && ' in view'}
          </span>
        )}
      </div>
      {error && <Notice tone="critical">{error}</Notice>}
      {data?.total === 0 && (
        <p className="muted">No {noun} matches. Change the filter or zoom out.</p>
      )}
      {data?.rows[0] && (
        <>
          <EpisodeTable
            label={`${capitalised(noun)}s`}
            lead={capitalised(noun)}
            columns={series.columns}
            exact={exact}
            rows={data.rows.map(({ episode, values, prompt }) => ({
              prompt: prompt && (
                <a href={href('probe', { series: series.id, episode })} title={prompt}>
                  {prompt}
                </a>
              ),
              key: episode,
              values,
              current: String(episode) === params.episode,
              lead: (
                <EpisodeLink
                  episode={episode}
                  time={values.time as number | undefined}
                  onShow={onShow}
                />
              ),
            }))}
          />
          <Pager offset={data.offset} size={PAGE_SIZE} total={data.total} onChange={setOffset} />
        </>
      )}
    </div>
  );
}
