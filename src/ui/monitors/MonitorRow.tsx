import {
  ArrowRightLeft,
  Ellipsis,
  KeyRound,
  Pause,
  Pencil,
  Play,
  RefreshCw,
  Trash2,
} from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { sharesInWords } from '../../core/episodes/shares';
import { nameParts } from '../../core/probes/name-parts';
import { capRenewsAt, spentToday, type Hold, type Schedule } from '../../core/probes/schedule';
import { formatCount } from '../../core/text';
import type { MonitorSummary } from '../../workspace/monitors';
import { Badge, type Tone } from '../kit/Badge';
import { Button, IconButton } from '../kit/Button';
import { formatDuration, MISSING } from '../kit/format';
import { formatTime } from '../kit/time';
import { Menu } from '../kit/Menu';
import { Notice } from '../kit/Notice';
import { ActionDialog } from '../shell/ActionDialog';
import { href } from '../shell/address';
import { useQuery } from '../data/use-query';
import { useTask } from '../data/use-task';
import { ChangeNotice } from '../episodes/changes/ChangeNotice';
import { MissingModel } from '../models/MissingModel';
import { CutOffNotice } from '../probe/CutOffNotice';
import { firmScore, RunBadge } from '../probe/RunBadge';
import { CanaryBadge, CanaryNotice } from './CanaryStatus';
import { CoverageNotice } from './CoverageNotice';
import { EditNotice } from './EditNotice';
import { EnterKey } from './EnterKey';
import { intervalInWords } from './intervals';
import { MonitorDialog } from './MonitorDialog';

const STATES: Record<Hold | 'active' | 'stalled' | 'recording', { label: string; tone: Tone }> = {
  active: { label: 'Active', tone: 'accent' },
  paused: { label: 'Paused', tone: 'neutral' },
  key: { label: 'Paused: needs its key', tone: 'warn' },
  cap: { label: 'Cap reached', tone: 'warn' },
  stalled: { label: 'Stopped: storage is full', tone: 'critical' },
  deleted: { label: 'Stopped', tone: 'critical' },
  recording: { label: 'Stopped: a recording', tone: 'neutral' },
};

function nextRun(schedule: Schedule, now: number): string {
  const { hold, dueAt, runningSince, asked } = schedule;
  if (runningSince !== undefined) return 'Running now';
  if (hold && hold !== 'cap' && !asked) return MISSING;
  const wait = (hold === 'cap' ? capRenewsAt(schedule) : asked ? now : dueAt) - now;
  if (wait <= 0) return 'Due now';
  const step = wait > 60_000 ? 60_000 : 1000;
  return `In ${formatDuration(Math.ceil(wait / step) * step)}`;
}

function LastResult({
  monitor: { last, subject, models },
}: {
  monitor: MonitorSummary;
}): ReactNode {
  if (!last) return 'None yet';
  const { id, time } = last;
  const score = firmScore(last);
  const place =
    'suiteId' in subject
      ? href('suites', { suite: subject.suiteId, suiteRun: id })
      : href('probe', { run: id });
  const when = formatTime(time);
  const series = models[0]?.seriesId;
  const isChanged = last.ci !== undefined && models.some(({ change }) => change);
  if ('canary' in subject) {
    return (
      <>
        <span className="row">{series && <CanaryBadge seriesId={series} />}</span>
        <span className="small">
          {series ? <a href={href('episodes', { series })}>{when}</a> : when}
        </span>
      </>
    );
  }
  return (
    <>
      <span className="row">
        {isChanged ? (
          <Badge tone="warn" icon={ArrowRightLeft}>
            Changed
          </Badge>
        ) : (
          <RunBadge run={last} />
        )}
        {score && !isChanged && `${score}${'suiteId' in subject ? ' at worst' : ''}`}
      </span>
      {sharesInWords(last).map((fact) => (
        <span key={fact} className="muted small">
          {fact}
        </span>
      ))}
      <span className="small">{id ? <a href={place}>{when}</a> : when}</span>
    </>
  );
}

export function MonitorRow({ monitor, now }: { monitor: MonitorSummary; now: number }): ReactNode {
  const { id, name, models, schedule, last, problem, stalled, isRecording } = monitor;
  const [dialog, setDialog] = useState<'edit' | 'delete'>();
  const close = (): void => setDialog(undefined);
  const task = useTask();
  const isCanary = 'canary' in monitor.subject;
  const canarySeries = isCanary && !problem ? models[0]?.seriesId : undefined;
  const { data: cutOffs } = useQuery(isCanary ? undefined : last?.id, (api, runId) =>
    api.probes.cutOffs(runId),
  );
  const { label, tone } =
    STATES[isRecording ? 'recording' : stalled ? 'stalled' : (schedule.hold ?? 'active')];
  const { title, settings } = nameParts(name);
  const paused = schedule.hold === 'paused';
  return (
    <li className="stack monitor">
      <div className="run-heading">
        <div>
          <div className="row">
            <h3>{title}</h3>
            <Badge tone={tone}>{label}</Badge>
          </div>
          <p className="muted small">
            {intervalInWords(schedule.everyMs)}
            {models.map(({ label: model, seriesId }, index) => (
              <span key={index}>
                {' · '}
                {seriesId ? (
                  <a href={href('episodes', { series: seriesId })} title="Open its series">
                    {model}
                  </a>
                ) : (
                  model
                )}
              </span>
            ))}
          </p>
          {settings && <p className="muted small">{settings}</p>}
        </div>
        <div className="row">
          <Button
            compact
            icon={RefreshCw}
            disabled={Boolean(problem) || stalled || schedule.hold === 'key'}
            onClick={() => void task.run((api) => api.monitors.runNow(id))}
          >
            Run now
          </Button>
          <Button
            compact
            icon={paused ? Play : Pause}
            disabled={isRecording}
            onClick={() => void task.run((api) => api.monitors.setPaused(id, !paused))}
          >
            {paused ? 'Resume' : 'Pause'}
          </Button>
          <Menu
            items={[
              { label: 'Edit', icon: Pencil, onSelect: () => setDialog('edit') },
              { label: 'Delete', icon: Trash2, onSelect: () => setDialog('delete') },
            ]}
          >
            <IconButton compact icon={Ellipsis} label="More actions" />
          </Menu>
        </div>
      </div>
      <dl className="monitor-facts figure">
        <div>
          <dt>Last result</dt>
          <dd>
            <LastResult monitor={monitor} />
          </dd>
        </div>
        <div>
          <dt>Next run</dt>
          <dd>{stalled ? 'Once there is room' : nextRun(schedule, now)}</dd>
        </div>
        <div>
          <dt>Requests today</dt>
          <dd>
            {formatCount(spentToday(schedule, now))} of {formatCount(schedule.dailyCap)}
          </dd>
        </div>
      </dl>
      {schedule.hold === 'key' && (
        <Notice tone="warn" icon={KeyRound} action={<EnterKey monitor={monitor} />}>
          No open tab has its key.
        </Notice>
      )}
      {problem && <Notice tone={isRecording ? 'neutral' : 'warn'}>{problem}</Notice>}
      {canarySeries && last?.id ? (
        <CanaryNotice
          seriesId={canarySeries}
          error={last.error}
          endpointId={monitor.endpointIds[0]}
        />
      ) : (
        last?.error &&
        !problem && (
          <Notice tone="warn">
            {'suiteId' in monitor.subject && last.id
              ? 'The last run could not ask'
              : 'The last run failed.'}{' '}
            {last.error}
          </Notice>
        )
      )}
      {!isCanary &&
        models.map(
          ({ label: model, seriesId, change }) =>
            change && (
              <ChangeNotice key={seriesId} seriesId={seriesId!} sentence={change}>
                {models.length > 1 && <p className="small">{model}</p>}
              </ChangeNotice>
            ),
        )}
      {isCanary && !problem && (
        <CoverageNotice target={{ subject: monitor.subject, endpointIds: monitor.endpointIds }} />
      )}
      <MissingModel method={monitor.method} />
      <CutOffNotice
        cutOffs={cutOffs}
        remedy={
          'suiteId' in monitor.subject
            ? 'Edit the suite and raise its token cap.'
            : 'Open the last result, choose Reuse, raise the token cap and monitor that instead.'
        }
      />
      {task.error && <Notice tone="critical">{task.error}</Notice>}
      {dialog === 'edit' && <MonitorDialog target={monitor} editing={monitor} onClose={close} />}
      {dialog === 'delete' && (
        <ActionDialog
          danger
          title="Delete this monitor?"
          action="Delete"
          work={(api) => api.monitors.remove(id)}
          onClose={close}
        >
          <p className="verbatim">
            <strong>{name}</strong> is no longer repeated. Its runs and series stay.
          </p>
          <EditNotice edit={{ collection: 'monitors', id }} />
        </ActionDialog>
      )}
    </li>
  );
}
