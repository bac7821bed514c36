import { CheckCheck, CircleCheck, CircleDashed } from 'lucide-react';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { plural } from '../../../core/text';
import { SHOWN } from '../../../core/triage/inbox';
import { marksOn } from '../../../core/triage/marks';
import type { InboxView, Undo } from '../../../workspace/timeline';
import { Button } from '../../kit/Button';
import { CopyButton } from '../../kit/CopyButton';
import { SelectField } from '../../kit/Field';
import { Notice } from '../../kit/Notice';
import { TaskProgress } from '../../kit/TaskProgress';
import { useTimeZone } from '../../kit/time';
import { useQuery } from '../../data/use-query';
import { useTask } from '../../data/use-task';
import type { Act } from './actions';
import { BundleItem } from './BundleItem';
import { digestOf } from './digest';
import './inbox.css';
import { InboxFooter } from './InboxFooter';
import { InboxItem } from './InboxItem';
import { StoppedItem } from './StoppedItem';
import { blindSpotOf, emptinessOf } from './words';

const WINDOWS = [
  { value: '24', label: 'Last 24 hours' },
  { value: '168', label: 'Last 7 days' },
  { value: '720', label: 'Last 30 days' },
  { value: 'all', label: 'All time' },
] as const;

function adviceFor({ idle, unassessed, storageFull }: InboxView, isLive: boolean): string {
  if (storageFull) return 'Delete a series, or limit old answers in Settings.';
  if (idle > 0) return 'See why under Probe, in Monitors.';
  if (unassessed > 0) return 'Prose needs the method “Same meaning”, whose model is in Settings.';
  return isLive
    ? 'Start a monitor under Probe, or watch a series under Episodes, and keep a rule enabled for it.'
    : 'Add or enable one under Rules.';
}

function NoItems({ view, isLive }: { view: InboxView; isLive: boolean }): ReactNode {
  const isWatching = view.watched > 0 && !blindSpotOf(view);
  return (
    <p className="inbox-empty" data-tone={isWatching ? 'ok' : 'neutral'}>
      {isWatching ? <CircleCheck aria-hidden /> : <CircleDashed aria-hidden />}
      <strong>{emptinessOf(view, isLive)}</strong>
      <span className="muted">
        {isWatching
          ? `The rules cover ${plural(view.watched, 'series', 'series')}.`
          : adviceFor(view, isLive)}
      </span>
    </p>
  );
}

/** Give it the source as its key, so that one source's items never stand under another's heading. */
export function Inbox({ datasetId }: { datasetId: string | undefined }): ReactNode {
  useTimeZone();
  const isLive = datasetId === undefined;
  const [span, setSpan] = useState<(typeof WINDOWS)[number]['value']>('24');
  const [limit, setLimit] = useState(SHOWN);
  const hours = span === 'all' ? span : Number(span);
  const {
    data: view,
    error,
    pending,
  } = useQuery({ datasetId, hours, limit } as const, (api, request) => api.inbox.view(request));

  const task = useTask();
  const [last, setLast] = useState<{ done: string; undo?: Undo }>();
  const act: Act = (done, work) =>
    void task.run(work).then((result) => result && setLast({ done, undo: result.value }));
  const takeBack = (undo: Undo): void =>
    void task
      .run((api) => api.inbox.undo(undo))
      .then((result) => result && setLast({ done: 'Undone.' }));
  // The control that had the focus has gone with its item.
  const status = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (last) status.current?.focus({ preventScroll: true });
  }, [last]);

  const closable = view && isLive ? view.total - view.stopped.length : 0;
  const acknowledgeAll = ({ all }: InboxView): void =>
    act(`Acknowledged ${plural(closable, 'item')}.`, (api) =>
      api.inbox.mark([
        ...all.items.flatMap((members) => marksOn('acknowledged', members)),
        ...marksOn('known', all.bundled),
      ]),
    );

  const title = isLive ? 'Inbox' : 'Worst replayed firings';
  const period = view?.timed
    ? `, ${WINDOWS.find(({ value }) => value === span)!.label.toLowerCase()} of the data`
    : '';
  const failure = task.error ?? error;
  return (
    <section className="card inbox" aria-label={title} aria-busy={pending} data-single-clicks>
      <header className="row">
        <h2>{title}</h2>
        {view && view.total > 0 && isLive && (
          <span className="muted">{plural(view.total, 'open item')}</span>
        )}
        <div className="inbox-status row small" role="status" tabIndex={-1} ref={status}>
          {last?.done}
          {last?.undo && (
            <Button compact onClick={() => takeBack(last.undo!)}>
              Undo
            </Button>
          )}
        </div>
        {view && closable > 0 && (
          <Button compact icon={CheckCheck} onClick={() => acknowledgeAll(view)}>
            Acknowledge all
          </Button>
        )}
        {view?.timed && (
          <SelectField
            inline
            label={<span className="visually-hidden">Window of the data</span>}
            value={span}
            options={WINDOWS}
            onChange={setSpan}
          />
        )}
        {view && view.watched + view.total > 0 && (
          <CopyButton
            variant="quiet"
            text={() => digestOf(view, `Waver: ${title}${period}`, isLive)}
          >
            Copy digest
          </CopyButton>
        )}
      </header>
      {failure && <Notice tone="critical">{failure}</Notice>}
      <TaskProgress task={{ running: !view && pending }} />
      {view?.total === 0 && <NoItems view={view} isLive={isLive} />}
      {view && view.total > 0 && view.stopped.length === 0 && blindSpotOf(view) && (
        <Notice tone="warn">
          {blindSpotOf(view)}. {adviceFor(view, isLive)}
        </Notice>
      )}
      {view && view.total > 0 && (
        <ol className="plain-list">
          {view.stopped.map((monitors) => (
            <StoppedItem key={monitors[0]!.reason} monitors={monitors} />
          ))}
          {view.items.map((item) => (
            <InboxItem
              key={`${item.members[0]!.ruleId} ${item.members[0]!.seriesId}`}
              {...{ item, datasetId, act }}
            />
          ))}
          {view.bundle && <BundleItem bundle={view.bundle} {...{ isLive, act }} />}
        </ol>
      )}
      {view && <InboxFooter {...{ view, limit, setLimit, act }} />}
    </section>
  );
}
