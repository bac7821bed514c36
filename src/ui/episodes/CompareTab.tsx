import { MoveRight, TrendingDown, TrendingUp, CircleDashed } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Span } from '../../core/episodes/columns';
import type { RangeSummary } from '../../core/episodes/compare';
import { FULL_SCALE } from '../../core/episodes/fields';
import { formatCount } from '../../core/text';
import type { EpisodeSelection, SeriesInfo } from '../../workspace/series';
import { Badge } from '../kit/Badge';
import { Button } from '../kit/Button';
import { SelectField } from '../kit/Field';
import { formatScore, MISSING } from '../kit/format';
import { Notice } from '../kit/Notice';
import { NumberField } from '../kit/NumberField';
import { Table } from '../kit/Table';
import { useQuery } from '../data/use-query';
import { useWorkspace } from '../data/workspace';
import { seriesOptions } from './measures';

interface Part {
  seriesId: string;
  from: number;
  to: number;
}

const TRENDS = {
  degrading: {
    tone: 'critical',
    icon: TrendingUp,
    label: 'Degrading',
    meaning: 'Mean CI rose by more than 3 points.',
  },
  improving: {
    tone: 'ok',
    icon: TrendingDown,
    label: 'Improving',
    meaning: 'Mean CI fell by more than 3 points.',
  },
  steady: {
    tone: 'neutral',
    icon: MoveRight,
    label: 'No clear change',
    meaning: 'Mean CI moved by 3 points or less.',
  },
  unknown: {
    tone: 'neutral',
    icon: CircleDashed,
    label: 'Unknown',
    meaning: 'One side has no CI to compare, or only that of its wording.',
  },
} as const;

const points = (steps: number): string => `${((steps / FULL_SCALE) * 100).toFixed(1)} pts`;
const level = (value: number): string => value.toFixed(2);
const ROWS: {
  name: keyof RangeSummary;
  label: string;
  value: (n: number) => string;
  change?: (n: number) => string;
}[] = [
  { name: 'episodes', label: 'Episodes', value: formatCount },
  { name: 'ci', label: 'Mean CI', value: formatScore, change: points },
  { name: 'ema', label: 'Mean EMA', value: formatScore, change: points },
  { name: 'al', label: 'Mean AL', value: level },
  { name: 'topAl', label: 'Top AL', value: formatCount },
  { name: 'ghosts', label: 'Ghosts', value: formatCount },
  { name: 'warnings', label: 'Warnings', value: formatCount },
  { name: 'faults', label: 'Faults', value: formatCount },
];

interface PartProps {
  legend: string;
  part: Part;
  visible: Part;
  onChange: (part: Part) => void;
}

function PartFields({ legend, part, visible, onChange }: PartProps): ReactNode {
  const datasets = useWorkspace((state) => state.datasets);
  const all = seriesOptions(datasets);
  const lengthOf = (id: string): number => all.find(({ value }) => value === id)?.length ?? 1;
  const limits = { whole: true, min: 1, max: lengthOf(part.seriesId) };
  return (
    <fieldset className="compare-part">
      <legend>{legend}</legend>
      <SelectField
        label="Series"
        value={part.seriesId}
        options={all}
        onChange={(seriesId) => onChange({ seriesId, from: 1, to: lengthOf(seriesId) })}
      />
      <NumberField
        label="From episode"
        {...limits}
        value={part.from}
        onChange={(from) => onChange({ ...part, from })}
      />
      <NumberField
        label="To episode"
        {...limits}
        value={part.to}
        error={part.to < part.from ? 'This is before the start.' : undefined}
        onChange={(to) => onChange({ ...part, to })}
      />
      <Button variant="quiet" onClick={() => onChange(visible)}>
        Use the view
      </Button>
    </fieldset>
  );
}

/** Until the user chooses, the first half of what is in view stands against the second. */
export function CompareTab({ series, span }: { series: SeriesInfo; span: Span }): ReactNode {
  const visible = {
    seriesId: series.id,
    from: span.start + 1,
    to: Math.max(span.start + 1, span.end),
  };
  const middle = Math.floor((visible.from + visible.to) / 2);
  const [chosen, setChosen] = useState<{ before: Part; after: Part }>();
  const parts = chosen ?? {
    before: { ...visible, to: middle },
    after: { ...visible, from: Math.min(middle + 1, visible.to) },
  };
  const select = ({ seriesId, ...range }: Part): EpisodeSelection => ({
    seriesId,
    axis: 'episode',
    range,
  });
  const { data, error } = useQuery(parts, (api, { before, after }) =>
    api.episodes.compare(select(before), select(after)),
  );
  const trend = data && TRENDS[data.trend];

  return (
    <div className="compare">
      <div className="stack">
        <PartFields
          legend="Before"
          part={parts.before}
          visible={visible}
          onChange={(before) => setChosen({ ...parts, before })}
        />
        <PartFields
          legend="After"
          part={parts.after}
          visible={visible}
          onChange={(after) => setChosen({ ...parts, after })}
        />
        {error && <Notice tone="critical">{error}</Notice>}
        {trend && (
          <div className="stack tight" role="status">
            <p className="row">
              <Badge tone={trend.tone} icon={trend.icon}>
                {trend.label}
              </Badge>
              {trend.meaning}
            </p>
            <ul className="findings">
              {data.findings.map((finding) => (
                <li key={finding}>{finding}</li>
              ))}
            </ul>
          </div>
        )}
      </div>
      {data && (
        <Table label="Comparison">
          <thead>
            <tr>
              <th>Figure</th>
              <th className="number">Before</th>
              <th className="number">After</th>
              <th className="number">Change</th>
            </tr>
          </thead>
          <tbody>
            {ROWS.map(({ name, label, value, change = value }) => {
              const [before, after] = [data.before[name], data.after[name]];
              const difference = (after ?? NaN) - (before ?? NaN);
              const sign = difference > 0 ? '+' : difference < 0 ? '−' : '';
              return (
                <tr key={name}>
                  <th scope="row">{label}</th>
                  <td className="number">{before === undefined ? MISSING : value(before)}</td>
                  <td className="number">{after === undefined ? MISSING : value(after)}</td>
                  <td className="number">
                    {Number.isNaN(difference) ? MISSING : sign + change(Math.abs(difference))}
                  </td>
                </tr>
              );
            })}
          </tbody>
        </Table>
      )}
    </div>
  );
}
