import { Download } from 'lucide-react';
import { memo, useState, type ReactNode } from 'react';
import { isField } from '../../core/episodes/fields';
import { columnLabel } from '../../core/episodes/shares';
import type { AlertType } from '../../core/check/threshold-check';
import { scopeInWords } from '../../core/check/unjudged';
import { inSentence, sayNoun, WORDS } from '../../core/episodes/words';
import { capitalised, formatCount, formatList, plural } from '../../core/text';
import type { CheckPage, SeriesInfo } from '../../workspace/series';
import { useNoun } from '../data/episode-noun';
import { StatusBadge } from '../kit/Badge';
import { Button } from '../kit/Button';
import { CopyButton } from '../kit/CopyButton';
import { download } from '../kit/download';
import { formatValue } from '../kit/format';
import { useTimeZone, withZone } from '../kit/time';
import { Notice } from '../kit/Notice';
import { Pager } from '../kit/Pager';
import { Table } from '../kit/Table';
import { TaskProgress } from '../kit/TaskProgress';
import { href } from '../shell/address';
import { useQuery } from '../data/use-query';
import { useTask } from '../data/use-task';
import { afterChart } from './chart-first';
import { CheckSettingsFields } from './CheckSettingsFields';
import { EpisodeLink, type ShowEpisode } from './EpisodeLink';

const PAGE_SIZE = 25;
// Pasting more than this would freeze most editors.
const MOST_ALERTS_COPIED = 100_000;

const ALERT_LABELS: Record<AlertType, string> = {
  ci_exceeded: `${WORDS.ci} too high`,
  ema_exceeded: `${WORDS.ema} too high`,
  authority_elevated: `${WORDS.al} too high`,
  ghost_detected: WORDS.ghost,
  fault: WORDS.fault,
};

/** The report writes a level as CI-1T does, such as AL3. */
const inPlainFigures = (text: string): string => text.replace(/^AL/, '');

/** Whether no episode has a score or a level, and no flag raised an alert either. */
function sawNothing({ summary, lacked }: CheckPage): boolean {
  const isUnread = (field: string): boolean =>
    lacked.some((one) => one.field === field && one.count === summary.episodes_checked);
  return summary.status === 'ok' && ['ci_out', 'ci_ema_out', 'al_out'].every(isUnread);
}

function Verdict({ summary }: Pick<CheckPage, 'summary'>): ReactNode {
  const noun = useNoun();
  const { status, total_alerts, critical, warnings, episodes_checked } = summary;
  return (
    <p className="row" role="status">
      <StatusBadge status={status} />
      <span>
        <strong>{total_alerts === 0 ? 'No alerts' : plural(total_alerts, 'alert')}</strong> in{' '}
        {plural(episodes_checked, noun)}
        {total_alerts > 0 && `: ${formatCount(critical)} critical, ${plural(warnings, 'warning')}`}
      </span>
    </p>
  );
}

/** Says what the series shows that no threshold reads, so that "OK" is not taken for all clear. */
function Unjudged({ series, page }: { series: SeriesInfo; page: CheckPage }): ReactNode {
  const noun = useNoun();
  const { correct, endsChanged, summary } = page;
  // Waver's own metric stays at 1 from an acceptance until the next episode.
  const hasOwnChanges = series.hasAnswers || series.computed.includes('fault');
  return (
    <>
      {(series.change || (endsChanged && !hasOwnChanges)) && (
        <Notice tone="warn">
          <strong>A change in the answers stands, and this check does not judge it.</strong> The
          rule “Answers changed” under <a href={href('rules')}>Rules</a> does, as does{' '}
          <code style={{ whiteSpace: 'nowrap' }}>waver check --rules</code>.
        </Notice>
      )}
      {(correct || series.hasAnswers) && (
        <Notice tone={correct && correct.share < 1 ? 'warn' : 'neutral'}>
          {sayNoun(scopeInWords(correct, summary.episodes_checked), noun)}
        </Notice>
      )}
    </>
  );
}

interface Props {
  series: SeriesInfo;
  zoomed: boolean;
  onShow: ShowEpisode;
}

export const CheckTab = memo(function CheckTab({ series, zoomed, onShow }: Props): ReactNode {
  const noun = useNoun();
  useTimeZone();
  const [offset, setOffset] = useState(0);
  const { data: page, error } = useQuery({ offset, size: PAGE_SIZE }, (api, wanted) =>
    afterChart(() => api.check.page(series.id, wanted)),
  );
  const task = useTask();
  const report = async (): Promise<Blob | undefined> =>
    (await task.run((api, handle) => api.check.report(series.id, handle)))?.value;
  const reportText = async (): Promise<string> => {
    const file = await report();
    if (!file) throw new Error('The report was not finished.');
    return file.text();
  };
  const timed = series.columns.includes('time');

  const nothing = (
    <Notice>
      <strong>Nothing to check.</strong> This check reads {inSentence(WORDS.ci)},{' '}
      {inSentence(WORDS.ema)} and {inSentence(WORDS.al)}, and the series has none of them. To be
      warned of a metric,{' '}
      <a href={href('rules', { rule: 'new', series: series.id })}>write a rule</a>.
    </Notice>
  );

  if (!series.columns.some(isField)) return nothing;
  const isBlank = page !== undefined && sawNothing(page);
  return (
    <div className="stack">
      <CheckSettingsFields />
      {(error ?? task.error) && <Notice tone="critical">{error ?? task.error}</Notice>}
      {isBlank && nothing}
      {page && !isBlank && (
        <div className="row spread">
          <Verdict summary={page.summary} />
          {zoomed && <span className="muted small">Of the whole series, not only the view</span>}
          <TaskProgress task={task} onCancel={task.cancel} />
          {page.summary.total_alerts <= MOST_ALERTS_COPIED ? (
            <CopyButton compact text={reportText}>
              Copy report
            </CopyButton>
          ) : (
            <Button
              compact
              icon={Download}
              onClick={() =>
                void report().then((file) => file && download(file, `${series.name}-check`, 'json'))
              }
            >
              Download report
            </Button>
          )}
        </div>
      )}
      {page && !isBlank && <Unjudged series={series} page={page} />}
      {!isBlank && page?.lacked[0] && (
        <Notice>
          This check counts a missing value as zero. It lacks{' '}
          {formatList(
            page.lacked.map(
              ({ field, count }) => `${inSentence(columnLabel(field))} in ${plural(count, noun)}`,
            ),
          )}
          .
        </Notice>
      )}
      {page?.alerts[0] && (
        <>
          <Table label="Alerts">
            <thead>
              <tr>
                <th>{capitalised(noun)}</th>
                {timed && <th>{withZone('Time')}</th>}
                <th>Alert</th>
                <th className="number">Value</th>
                <th className="number">Threshold</th>
                <th>Severity</th>
              </tr>
            </thead>
            <tbody>
              {page.alerts.map(({ episode, time, type, value, threshold, severity }) => (
                <tr key={`${episode} ${type}`}>
                  <td>
                    <EpisodeLink episode={episode} time={time} onShow={onShow} />
                  </td>
                  {timed && <td className="muted">{formatValue('time', time)}</td>}
                  <td>{ALERT_LABELS[type]}</td>
                  <td className="number">{inPlainFigures(value)}</td>
                  <td className="number muted">{inPlainFigures(threshold)}</td>
                  <td>
                    <StatusBadge status={severity} />
                  </td>
                </tr>
              ))}
            </tbody>
          </Table>
          <Pager
            offset={page.offset}
            size={PAGE_SIZE}
            total={page.summary.total_alerts}
            onChange={setOffset}
          />
        </>
      )}
    </div>
  );
});
