import { FileSearch } from 'lucide-react';
import type { ReactNode } from 'react';
import { dateChange } from '../../../core/change/dating';
import { sayPlainly } from '../../../core/episodes/words';
import { formatCount, plural } from '../../../core/text';
import type { Preview } from '../../../workspace/series';
import { Notice } from '../../kit/Notice';
import { formatTime } from '../../kit/time';
import { EpisodeTable } from '../EpisodeTable';
import { shortNames } from '../short-names';
import { RemarkNotice, type LineSource } from './RemarkNotice';

const CHANGES_SHOWN = 3;
/** For answers, the state says all that these columns would. */
const FLAG_COLUMN = /^(warn|fault|fault_code|ghost_(suspect|confirmed|suspect_streak))$/;

/** Names the format that was recognised, and counts what was read. */
export function FormatHeading({ preview: { format, series } }: { preview: Preview }): ReactNode {
  const total = series.reduce((sum, { length }) => sum + length, 0);
  const named = series.length > 1;
  return (
    <div className="import-format" role="status">
      <FileSearch aria-hidden />
      <div>
        <strong>
          <span className="muted">Read as</span> <span>{format}</span>
        </strong>
        <span>
          {plural(total, 'episode')}
          {named && ` in ${plural(series.length, 'series', 'series')}`}
        </span>
        {series.some(({ computed }) => computed.length > 0) && (
          <span className="muted">, computed by Waver</span>
        )}
      </div>
    </div>
  );
}

interface Props {
  preview: Preview;
  source?: LineSource;
}

export function PreviewSummary({ preview, source }: Props): ReactNode {
  const { series, columns, rows, guesses, warnings } = preview;
  const named = series.length > 1;
  // A name with all its labels would push the values out of view.
  const names = series.map(({ name }) => name);
  const shortOf = new Map(shortNames(names).map((short, index) => [names[index], short]));
  const areAnswers = rows.every(({ answered }) => answered);
  const changed = series.filter(({ change }) => change);
  return (
    <>
      {changed.slice(0, CHANGES_SHOWN).map(({ name, change, onset }) => (
        <Notice key={name} tone="warn">
          <strong>The answers{named && ` of ${name}`} have changed.</strong>{' '}
          {dateChange(change!, onset, (time) => formatTime(time, 'minute'))}
        </Notice>
      ))}
      {changed.length > CHANGES_SHOWN && (
        <p className="muted">
          So have those of {plural(changed.length - CHANGES_SHOWN, 'more series', 'more series')}.
        </p>
      )}
      {warnings
        .filter(({ pointing }) => !pointing)
        .map((warning, index) => (
          <RemarkNotice key={index} tone="warn" remark={warning} source={source} />
        ))}
      <div className="import-rows">
        <EpisodeTable
          label="First rows"
          lead={named ? 'Series' : 'Episode'}
          columns={columns}
          hidden={areAnswers ? FLAG_COLUMN : undefined}
          rows={rows.map(({ series: name, episode, values, answered }, key) => ({
            key,
            values,
            prompt: answered && <span title={answered.prompt}>{answered.prompt}</span>,
            answer: answered && <span title={answered.answer}>{answered.answer || '–'}</span>,
            lead: named ? (
              <span title={name}>{shortOf.get(name) ?? name}</span>
            ) : (
              formatCount(episode)
            ),
          }))}
        />
      </div>
      {guesses.length > 0 && (
        <ul className="import-guesses muted" aria-label="Guesses">
          {guesses.map(({ description }) => (
            <li key={description}>{sayPlainly(description)}</li>
          ))}
        </ul>
      )}
    </>
  );
}
