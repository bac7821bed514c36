import type { ReactNode } from 'react';
import { AUTHORITY_LABELS } from '../../core/episodes/bands';
import type { Episode } from '../../core/episodes/columns';
import { ANSWERS_CHANGED, isField, isMetric, isScore } from '../../core/episodes/fields';
import { columnLabel, readShares } from '../../core/episodes/shares';
import { capitalised, formatCount } from '../../core/text';
import type { Row } from '../../workspace/series';
import { useNoun } from '../data/episode-noun';
import { StateBadge } from '../kit/Badge';
import { formatValue } from '../kit/format';
import { formatTime } from '../kit/time';
import { ExactValue } from './ExactValue';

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

interface Props {
  row: Row;
  /** Whether values are shown as they are stored, rather than rounded. */
  exact?: boolean;
  /** Further rows of the list. */
  children?: ReactNode;
}

/** One episode in full, less the flags that are not raised. */
export function EpisodeValues({
  row: { episode, values, note },
  exact,
  children,
}: Props): ReactNode {
  const noun = useNoun();
  const columns = Object.keys(values);
  const shown = Object.entries(values).filter(
    ([name, value]) =>
      isScore(name) || isMetric(name) || name === 'al_out' || (isField(name) && value),
  );
  return (
    <div className="episode-values">
      <div className="row">
        <strong className="figure">
          {capitalised(noun)} {formatCount(episode)}
        </strong>
        {columns.some(isField) && <EpisodeState values={values} />}
      </div>
      {values.time !== undefined && (
        <p className="muted figure">{formatTime(Number(values.time), 'exact')}</p>
      )}
      <dl>
        {shown.map(([name, value]) => (
          <div key={name}>
            <dt className="muted truncate">{columnLabel(name, columns)}</dt>
            <dd className="figure">
              {exact ? (
                <ExactValue column={name} {...{ value, columns }} />
              ) : (
                formatValue(name, value, columns)
              )}
              {name === 'al_out' && `, ${AUTHORITY_LABELS[Number(value)]}`}
            </dd>
          </div>
        ))}
        {children}
      </dl>
      {note && <p className="verbatim">{note}</p>}
    </div>
  );
}
