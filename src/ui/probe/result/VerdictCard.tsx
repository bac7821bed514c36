import './verdict.css';
import type { ReactNode } from 'react';
import { bandOf, BANDS } from '../../../core/episodes/bands';
import { FULL_SCALE } from '../../../core/episodes/fields';
import { standingOf } from '../../../core/episodes/shares';
import { plainWord } from '../../../core/episodes/words';
import type { Verdict } from '../../../core/probes/verdict';
import { Badge, StateBadge } from '../../kit/Badge';
import { formatScore } from '../../kit/format';
import { Term } from '../../kit/Term';

/** The scale repeats the figure and the badge, so it is hidden from screen readers. */
function BandScale({ ci }: { ci: number }): ReactNode {
  return (
    <div className="band-scale" aria-hidden>
      {BANDS.map(({ id, label, above, upTo }) => (
        <span
          key={id}
          data-tone={id}
          data-current={id === bandOf(ci).id}
          style={{ width: `${(upTo - above) * 100}%` }}
        >
          {plainWord(label)}
        </span>
      ))}
      <i style={{ left: `${(ci / FULL_SCALE) * 100}%` }} />
    </div>
  );
}

interface Props {
  verdict: Verdict;
  /** Whether these are changed answers, which must not look healthy for agreeing with each other. */
  changed?: boolean;
  /** What to call answers that mostly miss the expected one, which must not look healthy either. */
  wrong?: string;
  children: ReactNode;
}

export function VerdictCard({
  verdict: { ci, unassessed, conflict, fault, headline, detail },
  changed,
  wrong,
  children,
}: Props): ReactNode {
  const isFirm = ci !== undefined && standingOf({ ci, unassessed, conflict }).isFirm;
  const isStable = ci !== undefined && bandOf(ci).id === 'stable';
  const hidesBand = changed && isStable;
  return (
    <section className="card stack verdict" aria-label="Verdict">
      <div className="verdict-summary">
        <div className="stack tight">
          <div className="row">
            <h2>{wrong ? `${wrong}. ${headline}` : headline}</h2>
            {wrong && <Badge tone="critical">Not the expected answer</Badge>}
            <StateBadge
              {...{ ci, unassessed, conflict }}
              changed={hidesBand}
              fault={fault !== undefined}
            />
          </div>
          {detail && <p className="muted">{detail}</p>}
          {isFirm && !(isStable && (changed || wrong)) && <BandScale ci={ci} />}
        </div>
        {isFirm && (
          <p className="verdict-score">
            <strong className="figure">{formatScore(ci)}</strong>
            <span className="muted small">
              <Term name="CI" />
            </span>
          </p>
        )}
      </div>
      {children}
    </section>
  );
}
