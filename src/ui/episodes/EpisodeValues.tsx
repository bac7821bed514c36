import type { ReactNode } from 'react';
import { AUTHORITY_LABELS } from '../../core/episodes/bands';
import type { Episode } from '../../core/episodes/columns';
import {
  ANSWERS_CHANGED,
  columnLabel,
  isField,
  isMetric,
  isScore,
} from '../../core/episodes/fields';
import { readShares } from '../../core/episodes/shares';
import { formatCount } from '../../core/text';
import type { Row } from '../../workspace/series';
import { StateBadge } from '../kit/Badge';
import { formatValue } from '../kit/format';
import { formatTime } from '../kit/time';

export function EpisodeState({ values }: { values: Episode }): ReactNode {
  const ci = values.ci_out === undefined ? undefined : Number(values.ci_out);
  return (
    <StateBadge
      ci={ci}
      {...readShares((name) => values[name])}
      changed={values[ANSWERS_CHANGED] === 1}
      fault={values.fault === true}
      suspect={values.ghost_suspect === true}
      ghost={values.ghost_confirmed === true}
    />
  );
}

/** One episode in full, less the flags that are not raised. */
export function EpisodeValues({ row: { episode, values, note } }: { row: Row }): ReactNode {
  const shown = Object.entries(values).filter(
    ([name, value]) =>
      isScore(name) || isMetric(name) || name === 'al_out' || (isField(name) && value),
  );
  return (
    <div className="episode-values">
      <div className="row">
        <strong className="figure">Episode {formatCount(episode)}</strong>
        {Object.keys(values).some(isField) && <EpisodeState values={values} />}
      </div>
      {values.time !== undefined && (
        <p className="muted figure">{formatTime(Number(values.time))}</p>
      )}
      <dl>
        {shown.map(([name, value]) => (
          <div key={name}>
            <dt className="muted truncate">{columnLabel(name)}</dt>
            <dd className="figure">
              {formatValue(name, value, Object.keys(values))}
              {name === 'al_out' && ` ${AUTHORITY_LABELS[Number(value)]}`}
            </dd>
          </div>
        ))}
      </dl>
      {note && <p className="verbatim">{note}</p>}
    </div>
  );
}
