import type { ReactNode } from 'react';
import { BANDS } from '../../core/episodes/bands';
import { capitalised, formatCount, formatPercent, plural } from '../../core/text';
import type { Figures } from '../../workspace/series';
import { useNoun } from '../data/episode-noun';
import { SelectField, type Option } from '../kit/Field';
import { formatValue } from '../kit/format';
import { Term } from '../kit/Term';

const STATISTICS = [
  ['mean', 'Mean'],
  ['deviation', 'Deviation'],
  ['median', 'Median'],
  ['percentile95', '95th percentile'],
  ['lowest', 'Lowest'],
  ['highest', 'Highest'],
] as const;

function Figure({ label, children }: { label: ReactNode; children: ReactNode }): ReactNode {
  return (
    <div>
      <dt>{label}</dt>
      <dd>{children}</dd>
    </div>
  );
}

function flagFigure(count: number | undefined, absent: string): ReactNode {
  if (count === undefined) return <span className="absent">{absent}</span>;
  return <span data-tone={count > 0 ? 'critical' : undefined}>{formatCount(count)}</span>;
}

/** Never rounds a few to none, or nearly all to all. */
function formatShare(count: number, total: number): string {
  const share = count / total;
  if (count > 0 && share < 0.001) return '<0.1%';
  return count < total && share > 0.999 ? '>99.9%' : formatPercent(share).replace('.0', '');
}

function BandShares({
  counts,
  unassessed = 0,
  total,
}: {
  counts: number[];
  unassessed?: number;
  total: number;
}): ReactNode {
  const missing = total - counts.reduce((sum, count) => sum + count, unassessed);
  const parts = [
    ...BANDS.map(({ id, label }, band) => ({ tone: id, label, count: counts[band]! })),
    ...(unassessed > 0 ? [{ tone: 'neutral', label: 'Not assessed', count: unassessed }] : []),
    ...(missing > 0 ? [{ tone: 'neutral', label: 'Missing', count: missing }] : []),
  ];
  return (
    <div className="band-shares">
      <div className="band-bar" aria-hidden>
        {parts.map(
          ({ tone, label, count }) =>
            count > 0 && <span key={label} data-tone={tone} style={{ flexGrow: count }} />,
        )}
      </div>
      <ul className="plain-list legend" aria-label="Share in each band">
        {parts.map(({ tone, label, count }) => (
          <li key={label} className="legend-item" data-tone={tone}>
            <span className="swatch" />
            {label} <span className="muted figure">{formatShare(count, total)}</span>
          </li>
        ))}
      </ul>
    </div>
  );
}

interface Props {
  figures: Figures | undefined;
  zoomed: boolean;
  flags: boolean;
  measures: Option<string>[];
  measure: string;
  onMeasure: (measure: string) => void;
}

export function KeyFigures({
  figures,
  zoomed,
  flags,
  measures,
  measure,
  onMeasure,
}: Props): ReactNode {
  const noun = useNoun();
  const total = figures ? figures.span.end - figures.span.start : 0;
  const missing = total - (figures?.distribution?.count ?? 0);
  return (
    <section className="card key-figures" aria-label="Key figures">
      <dl>
        <Figure label={`${capitalised(noun)}s${zoomed ? ' in view' : ''}`}>
          {figures && formatCount(total)}
        </Figure>
        {STATISTICS.map(([name, label]) => (
          <Figure key={name} label={label}>
            {figures && formatValue(figures.column, figures.distribution?.[name], figures.columns)}
          </Figure>
        ))}
        {flags && (
          <>
            <Figure label={<Term name="Ghost" />}>
              {figures && flagFigure(figures.ghosts, 'not assessed')}
            </Figure>
            <Figure label={<Term name="Fault" />}>
              {figures && flagFigure(figures.faults, 'not recorded')}
            </Figure>
          </>
        )}
      </dl>
      <div className="row">
        <SelectField
          inline
          label="Figures for"
          value={measure}
          options={measures}
          onChange={onMeasure}
        />
        {figures?.bands && total > 0 ? (
          <BandShares counts={figures.bands} unassessed={figures.unassessed} total={total} />
        ) : (
          missing > 0 && <span className="muted small">{formatCount(missing)} missing</span>
        )}
      </div>
      {figures?.unassessed ? (
        <p className="muted small">
          In {plural(figures.unassessed, noun)} the disagreement rests on wording, and so do the
          figures, the chart and the threshold check. Open the answers of one to check their
          meaning.
        </p>
      ) : null}
    </section>
  );
}
