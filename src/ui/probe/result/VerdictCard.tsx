import './verdict.css';
import type { ReactNode } from 'react';
import { bandOf, BANDS } from '../../../core/episodes/bands';
import { FULL_SCALE } from '../../../core/episodes/fields';
import { standingOf } from '../../../core/episodes/shares';
import { plainWord } from '../../../core/episodes/words';
import type { Verdict } from '../../../core/probes/verdict';
import { StateBadge } from '../../kit/Badge';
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
  children: ReactNode;
}

export function VerdictCard({
  verdict: { ci, unassessed, conflict, fault, headline, detail },
  changed,
  children,
}: Props): ReactNode {
  const isFirm = ci !== undefined && standingOf({ ci, unassessed, conflict }).isFirm;
  const hidesBand = changed && ci !== undefined && bandOf(ci).id === 'stable';
  return (
    <section className="card stack verdict" aria-label="Verdict">
      <div className="verdict-summary">
        <div className="stack tight">
          <div className="row">
            <h2>{headline}</h2>
            <StateBadge
              {...{ ci, unassessed, conflict }}
              changed={hidesBand}
              fault={fault !== undefined}
            />
          </div>
          {detail && <p className="muted">{detail}</p>}
          {isFirm && !hidesBand && <BandScale ci={ci} />}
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
