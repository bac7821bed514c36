import type { ReactNode } from 'react';
import { formatCount, plural } from '../../../core/text';
import type { Preview } from '../../../workspace/series';
import { Badge } from '../../kit/Badge';
import { Notice, TONE_ICONS } from '../../kit/Notice';
import { EpisodeTable } from '../EpisodeTable';

const CHANGES_SHOWN = 3;

export function PreviewSummary({ preview }: { preview: Preview }): ReactNode {
  const { format, series, columns, rows, guesses, warnings } = preview;
  const total = series.reduce((sum, { length }) => sum + length, 0);
  const named = series.length > 1;
  const changed = series.filter(({ change }) => change);
  return (
    <>
      <p className="row" role="status">
        <Badge tone="accent" icon={TONE_ICONS.ok}>
          {format}
        </Badge>
        <strong>
          {plural(total, 'episode')}
          {named && ` in ${plural(series.length, 'series', 'series')}`}
        </strong>
        {series.some(({ computed }) => computed.length > 0) && (
          <span className="muted">computed by Waver</span>
        )}
      </p>
      <div className="import-rows">
        <EpisodeTable
          label="First rows"
          lead={named ? 'Series' : 'Episode'}
          columns={columns}
          rows={rows.map(({ series: name, episode, values }, key) => ({
            key,
            values,
            lead: named ? name : formatCount(episode),
          }))}
        />
      </div>
      {changed.slice(0, CHANGES_SHOWN).map(({ name, change }) => (
        <Notice key={name} tone="warn">
          <strong>The answers{named && ` of ${name}`} have changed.</strong> {change}
        </Notice>
      ))}
      {changed.length > CHANGES_SHOWN && (
        <p className="muted">
          So have those of {plural(changed.length - CHANGES_SHOWN, 'more series', 'more series')}.
        </p>
      )}
      {warnings.map(({ message }, index) => (
        <Notice key={index} tone="warn">
          {message}
        </Notice>
      ))}
      {guesses.length > 0 && (
        <ul className="import-guesses muted" aria-label="Guesses">
          {guesses.map(({ description }) => (
            <li key={description}>{description}</li>
          ))}
        </ul>
      )}
    </>
  );
}
