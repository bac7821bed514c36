import type { ReactNode } from 'react';
import type { Estimate } from '../../../core/comparison';
import { figureRows, INTERVAL_NOTE, type Figure } from '../../../core/report/words';
import type { Verdict } from '../../../workspace/comparisons';
import { withRunTimesInZone } from '../../kit/time';

/** Draws a share and its interval on a track from 0 to 100%. */
function Range({ value, low, high }: Estimate): ReactNode {
  return (
    <span className="comparison-range" aria-hidden>
      <i style={{ left: `${low * 100}%`, width: `${(high - low) * 100}%` }} />
      <b style={{ left: `${value * 100}%` }} />
    </span>
  );
}

function Cell({ figure }: { figure: Figure | undefined }): ReactNode {
  return (
    <td>
      <span>{figure?.value}</span>{' '}
      {figure?.detail && <span className="muted small">{figure.detail}</span>}
      {figure?.estimate && <Range {...figure.estimate} />}
    </td>
  );
}

export function Figures({ verdict }: { verdict: Verdict }): ReactNode {
  return (
    <div className="card comparison-figures">
      <table className="figure" aria-label="Figures">
        <thead>
          <tr>
            <td className="muted small">{INTERVAL_NOTE}</td>
            <th scope="col">
              Before <span className="muted small">{withRunTimesInZone(verdict.before.name)}</span>
            </th>
            <th scope="col">
              After <span className="muted small">{withRunTimesInZone(verdict.after.name)}</span>
            </th>
            <th scope="col">Change</th>
          </tr>
        </thead>
        <tbody>
          {figureRows(verdict).map(({ name, sides: [before, after], change }) => (
            <tr key={name}>
              <th scope="row">{name}</th>
              <Cell figure={before} />
              <Cell figure={after} />
              <Cell figure={change} />
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
