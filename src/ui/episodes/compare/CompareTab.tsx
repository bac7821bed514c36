import './compare.css';
import { MoveRight, TrendingDown, TrendingUp, CircleDashed } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Span } from '../../../core/episodes/columns';
import type { RangeSummary } from '../../../core/episodes/compare';
import { ANSWERS_CHANGED, FULL_SCALE, isMetric } from '../../../core/episodes/fields';
import { columnLabel } from '../../../core/episodes/shares';
import { inSentence, sayNoun, WORDS, type EpisodeNoun } from '../../../core/episodes/words';
import { capitalised, formatCount, formatPercent } from '../../../core/text';
import type { EpisodeSelection, SeriesInfo } from '../../../workspace/series';
import { useNounOf } from '../../data/episode-noun';
import { useQuery } from '../../data/use-query';
import { Badge } from '../../kit/Badge';
import { Button } from '../../kit/Button';
import { Segmented } from '../../kit/Field';
import { formatNumber, formatScore, MISSING } from '../../kit/format';
import { Notice } from '../../kit/Notice';
import { Table } from '../../kit/Table';
import { setParams, useAddress } from '../../shell/address';
import { allInPercent, measuresOf } from '../measures';
import { SideFields, useSideInput } from './SideFields';
import { halvesOf, paramsOfSides, sideInAddress, SIDES, type Sides } from './sides';

const spellingsOf = (noun: EpisodeNoun) =>
  [
    { value: 'time', label: 'Dates' },
    { value: 'episode', label: `${capitalised(noun)} numbers` },
  ] as const;

const TRENDS = {
  degrading: {
    tone: 'critical',
    icon: TrendingUp,
    label: 'Degrading',
    meaning: 'Mean disagreement rose by more than 3 points.',
  },
  lessCorrect: {
    tone: 'warn',
    icon: TrendingDown,
    label: 'Fewer right answers',
    meaning: 'The share of right answers fell by more than 3 points.',
  },
  improving: {
    tone: 'ok',
    icon: TrendingDown,
    label: 'Improving',
    meaning: 'Mean disagreement fell by more than 3 points.',
  },
  steady: {
    tone: 'neutral',
    icon: MoveRight,
    label: 'No clear change',
    meaning: 'Mean disagreement moved by 3 points or less.',
  },
  unknown: {
    tone: 'neutral',
    icon: CircleDashed,
    label: 'Unknown',
    meaning: 'One side has no disagreement to compare, or only that of its wording.',
  },
} as const;
const METRICS_ONLY = {
  ...TRENDS.unknown,
  label: 'Not judged',
  meaning:
    'Disagreement was not measured, so these are the means alone. A rule can say which way is worse.',
};

const points = (steps: number): string => `${((steps / FULL_SCALE) * 100).toFixed(1)} pts`;
const level = (value: number): string => value.toFixed(2);
const SHARE = { value: formatPercent, change: (share: number) => points(share * FULL_SCALE) };
const AMOUNT = { value: formatNumber, relative: true };
const ROWS: {
  name: keyof RangeSummary;
  label: string;
  value: (n: number) => string;
  change?: (n: number) => string;
}[] = [
  { name: 'episodes', label: 'Episodes', value: formatCount },
  { name: 'ci', label: `Mean ${inSentence(WORDS.ci)}`, value: formatScore, change: points },
  { name: 'ema', label: `Mean ${inSentence(WORDS.ema)}`, value: formatScore, change: points },
  { name: 'al', label: `Mean ${inSentence(WORDS.al)}`, value: level },
  { name: 'topAl', label: `Top ${inSentence(WORDS.al)}`, value: formatCount },
  { name: 'ghosts', label: WORDS.ghost, value: formatCount },
  { name: 'warnings', label: WORDS.warn, value: formatCount },
  { name: 'faults', label: WORDS.fault, value: formatCount },
];

interface RowProps {
  label: string;
  before?: number;
  after?: number;
  value: (n: number) => string;
  change?: (n: number) => string;
  /** The unit of each side. Figures in different units have no change. */
  units?: (string | undefined)[];
  /** Whether to give the change as a share of the figure before, too. */
  relative?: boolean;
}

function FigureRow({
  label,
  before,
  after,
  value,
  change = value,
  units = [],
  relative,
}: RowProps): ReactNode {
  if (before === undefined && after === undefined) return null;
  const difference = units[0] === units[1] ? (after ?? NaN) - (before ?? NaN) : NaN;
  const sign = difference > 0 ? '+' : difference < 0 ? '−' : '';
  const ratio = relative && before! > 0 && after! >= 0 && Math.abs(difference) / before!;
  const cell = (text: string | false, unit?: string, note?: ReactNode): ReactNode => (
    <td className="number">
      {text ? (unit ? `${text} ${unit}` : text) : MISSING} {note}
    </td>
  );
  return (
    <tr>
      <th scope="row">{label}</th>
      {cell(before !== undefined && value(before), units[0])}
      {cell(after !== undefined && value(after), units[1])}
      {cell(
        !Number.isNaN(difference) && sign + change(Math.abs(difference)),
        units[0],
        ratio ? <span className="muted">({sign + formatPercent(ratio)})</span> : null,
      )}
    </tr>
  );
}

interface Props {
  series: SeriesInfo;
  /** What the chart shows, and the episodes in it. */
  view: EpisodeSelection;
  span: Span;
}

/** Until the user chooses, the first half of what is in view stands against the second. */
export function CompareTab({ series, view, span }: Props): ReactNode {
  const { params } = useAddress();
  const [namedBefore, namedAfter] = SIDES.map((side) => sideInAddress(params, side, series.id));
  const halves = halvesOf(series.id, span);
  const sides = {
    before: namedBefore ?? halves?.before ?? view,
    after: namedAfter ?? halves?.after ?? view,
  };
  const isChosen = Boolean(namedBefore ?? namedAfter);
  const choose = (next: Sides | undefined): void => setParams(paramsOfSides(next, series.id));

  const noun = useNounOf(SIDES.map((side) => sides[side].seriesId));
  const spellings = spellingsOf(noun);
  const shownBy = spellings.find(({ value }) => value === params.compareBy)?.value ?? view.axis;
  const before = useSideInput(sides.before, shownBy, (side) => choose({ ...sides, before: side }));
  const after = useSideInput(sides.after, shownBy, (side) => choose({ ...sides, after: side }));
  const isTooShort = !isChosen && !halves;
  const isRefused = [before, after].some((side) => !side.series || side.input.error);
  const both = [before, after].flatMap((side) => side.series ?? []);
  const metrics = measuresOf(both).filter(isMetric);
  const meanOf = (metric: string): string => {
    const label = columnLabel(metric, both[0]?.columns);
    const isOwn = metric === ANSWERS_CHANGED || allInPercent(metric, both);
    return label !== metric && isOwn ? inSentence(label) : metric;
  };
  const { data, error } = useQuery(
    isTooShort || isRefused ? undefined : { ...sides, metrics },
    (api, wanted) => api.episodes.compare(wanted.before, wanted.after, wanted.metrics),
  );
  const hasOnlyMetrics =
    data?.trend === 'unknown' &&
    data.means.length > 0 &&
    (data.before.ci ?? data.after.ci) === undefined;
  const trend = hasOnlyMetrics ? METRICS_ONLY : data && TRENDS[data.trend];

  return (
    <div className="compare">
      <div className="stack">
        <div className="row spread">
          {both.some(({ times }) => times) && (
            <Segmented
              label="Give the ranges as"
              value={shownBy}
              options={spellings}
              onChange={(compareBy) => setParams({ compareBy }, 'replace')}
            />
          )}
          <Button compact variant="quiet" disabled={!isChosen} onClick={() => choose(undefined)}>
            Halve the view
          </Button>
        </div>
        <SideFields legend="Before" view={view} {...before} />
        <SideFields legend="After" view={view} {...after} />
      </div>
      <div className="stack">
        {isTooShort ? (
          <Notice tone="warn">
            Fewer than two {noun}s are in view. Zoom out, or choose another range or series.
          </Notice>
        ) : (
          isRefused && <p className="muted">Nothing is compared until both sides hold {noun}s.</p>
        )}
        {error && <Notice tone="critical">{error}</Notice>}
        {data && trend && (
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
              {ROWS.map(({ name, label, ...row }) => (
                <FigureRow
                  key={name}
                  label={sayNoun(label, noun)}
                  {...row}
                  before={data.before[name]}
                  after={data.after[name]}
                />
              ))}
              {data.means.map(({ metric, ...means }) => (
                <FigureRow
                  key={metric}
                  label={`Mean ${meanOf(metric)}`}
                  {...means}
                  {...(allInPercent(metric, both) ? SHARE : AMOUNT)}
                  units={both.map(({ units }) => new Map(units).get(metric))}
                />
              ))}
            </tbody>
          </Table>
        )}
      </div>
    </div>
  );
}
