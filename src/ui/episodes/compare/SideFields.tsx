import type { ReactNode } from 'react';
import type { Axis } from '../../../core/episodes/axis';
import { sayNoun } from '../../../core/episodes/words';
import { formatCount } from '../../../core/text';
import type { EpisodeSelection, SeriesInfo } from '../../../workspace/series';
import { emptyRangeInWords } from '../../charts/range-text';
import { RangeFields } from '../../charts/RangeFields';
import { useRangeInput, type RangeInput } from '../../charts/use-range-input';
import { useNounOf } from '../../data/episode-noun';
import { useQuery } from '../../data/use-query';
import { useWorkspace } from '../../data/workspace';
import { Button } from '../../kit/Button';
import { SelectField } from '../../kit/Field';
import { withZone } from '../../kit/time';
import { seriesOptions } from '../measures';
import { extentsOf } from '../use-zoom';

interface SideInput {
  selection: EpisodeSelection;
  /** The state of the range fields. Its `error` says why the side cannot be compared. */
  input: RangeInput;
  /** It is absent if the address names a series that this browser does not have. */
  series: SeriesInfo | undefined;
  onChange: (selection: EpisodeSelection) => void;
}

/** Shows `selection` on the axis `shownBy`, which changes its spelling and never its episodes. */
export function useSideInput(
  selection: EpisodeSelection,
  shownBy: Axis,
  onChange: SideInput['onChange'],
): SideInput {
  const { seriesId, range } = selection;
  const noun = useNounOf([seriesId]);
  const series = useWorkspace(({ datasets }) =>
    datasets.flatMap((dataset) => dataset.series).find(({ id }) => id === seriesId),
  );
  const { data: bounds } = useQuery(series && selection, async (api) => {
    const own = await api.episodes.bounds([seriesId], selection.axis, range);
    const byTime = own.time && (await api.episodes.bounds([seriesId], 'time', own.time));
    return { ...own, sharesTimes: byTime !== undefined && byTime.episodes > own.episodes };
  });
  const isEmpty = bounds?.episodes === 0;
  const wantedAxis = isEmpty ? selection.axis : shownBy;
  const axis = series?.times ? wantedAxis : 'episode';
  const extent = extentsOf(series ? [series] : [])[axis];
  const input = useRangeInput({
    axis,
    chosen: range && (axis === selection.axis ? range : bounds?.[axis]),
    extent,
    noun,
    onRange: (next) => onChange({ seriesId, axis, range: next }),
  });
  // Two dates cannot part episodes that have one time, so alone they would name a wider range.
  const tie =
    axis === 'time' && bounds?.sharesTimes
      ? `Only ${noun}s ${formatCount(bounds.episode.from)} to ${formatCount(bounds.episode.to)}, though others share these times.`
      : undefined;
  return {
    selection,
    input: {
      ...input,
      error: input.error ?? (isEmpty ? sayNoun(emptyRangeInWords(axis, extent), noun) : undefined),
      note: input.note ?? tie,
    },
    series,
    onChange,
  };
}

interface Props extends SideInput {
  legend: string;
  /** What the chart shows. */
  view: EpisodeSelection;
}

export function SideFields({ legend, selection, input, series, view, onChange }: Props): ReactNode {
  const noun = useNounOf([selection.seriesId]);
  const datasets = useWorkspace((state) => state.datasets);
  const { seriesId } = selection;
  const isMissing = !series;
  const labels =
    input.axis === 'time'
      ? { from: withZone('From'), to: withZone('To') }
      : { from: `From ${noun}`, to: `To ${noun}` };
  return (
    <fieldset className="compare-part">
      <legend>{legend}</legend>
      <SelectField
        label="Series"
        value={seriesId}
        options={[
          ...(isMissing ? [{ value: seriesId, label: 'Choose a series' }] : []),
          ...seriesOptions(datasets),
        ]}
        error={isMissing ? 'The series in this link is not in this browser.' : undefined}
        onChange={(next) => onChange({ seriesId: next, axis: 'episode' })}
      />
      <Button variant="quiet" onClick={() => onChange(view)}>
        Use the view
      </Button>
      {!isMissing && <RangeFields input={input} labels={labels} />}
    </fieldset>
  );
}
