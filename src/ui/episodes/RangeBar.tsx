import type { ReactNode } from 'react';
import { sayNoun } from '../../core/episodes/words';
import { QUICK_RANGES } from '../charts/quick-ranges';
import { emptyRangeInWords } from '../charts/range-text';
import { RangeFields } from '../charts/RangeFields';
import { useRangeInput } from '../charts/use-range-input';
import { overlaps } from '../charts/zoom';
import { useNoun } from '../data/episode-noun';
import { SelectField } from '../kit/Field';
import { formatTime } from '../kit/time';
import { ZoneSwitch } from '../kit/ZoneSwitch';
import type { Zoom } from './use-zoom';

const LABELS = { from: 'From', to: 'to' };

function QuickRangeField({ zoom }: { zoom: Zoom }): ReactNode {
  const value = zoom.quick?.id ?? (zoom.chosen ? 'custom' : 'all');
  const choose = (chosen: string): void => {
    const quick = QUICK_RANGES.find(({ id }) => id === chosen);
    if (quick) zoom.setQuick(quick);
    else zoom.setRange(undefined);
  };
  return (
    <SelectField
      inline
      label="Range"
      value={value}
      options={[
        ...(value === 'custom' ? [{ value, label: 'Custom' }] : []),
        ...QUICK_RANGES.map(({ id, label }) => ({ value: id, label: `${label} of data` })),
        { value: 'all', label: 'All' },
      ]}
      onChange={choose}
    />
  );
}

/** The controls under a chart that choose its range without a pointer. */
export function RangeBar({ zoom }: { zoom: Zoom }): ReactNode {
  const noun = useNoun();
  const { axis, chosen, extent, quick } = zoom;
  const input = useRangeInput({ noun, axis, chosen, extent, onRange: zoom.setExactRange });
  const origin =
    quick && `Counted back from the end of the data, ${formatTime(extent.to)}, not from now.`;
  const miss =
    chosen && !overlaps(chosen, extent)
      ? sayNoun(emptyRangeInWords(axis, extent), noun)
      : undefined;
  return (
    <div className="range-bar">
      <RangeFields
        inline
        labels={LABELS}
        input={{ ...input, error: input.error ?? miss, note: input.note ?? origin }}
      >
        {zoom.canUseTime && (
          <>
            <ZoneSwitch />
            <QuickRangeField zoom={zoom} />
          </>
        )}
      </RangeFields>
    </div>
  );
}
