import type { ReactNode } from 'react';
import { nameParts } from '../../core/probes/name-parts';
import type { StoppedMonitor } from '../../workspace/monitors';
import type { Finding } from '../../workspace/overview';
import { useDated } from '../episodes/changes/use-dated';
import { Badge, StatusBadge } from '../kit/Badge';
import { formatTime } from '../kit/time';
import { href } from '../shell/address';
import { peakWords } from '../timeline/firing-words';
import { rulesOf, subjectOf } from '../timeline/inbox/names';
import { stopWordsOf } from '../timeline/inbox/words';
import { Ago, Answers, Move, Origin, State } from './parts';

const SET_ASIDE: Record<NonNullable<Finding['setAside']>, string> = {
  snoozed: 'Snoozed, still firing',
  acknowledged: 'Acknowledged, still firing',
  addressed: 'Addressed, still firing',
  noise: 'Marked as noise',
  test: 'Test series',
};

/** Names a lone probe by its prompt and its model, without the settings. */
function briefSubjectOf(members: Finding['members']): string {
  const { seriesId, probe } = members[0]!;
  if (!probe?.prompt || members.some((one) => one.seriesId !== seriesId)) return subjectOf(members);
  return `“${nameParts(probe.prompt).title}” · ${probe.model}`;
}

export function FindingRow({ finding, now }: { finding: Finding; now: number }): ReactNode {
  const {
    seriesId,
    members,
    change,
    firing,
    firingSince,
    isCritical,
    setAside,
    time,
    moves = [],
    last,
  } = finding;
  const dated = useDated(seriesId);
  const rules = rulesOf(members);
  const evidence = firing && href('timeline', { firing: firing.id });
  return (
    <li className="overview-row">
      <div className="overview-title">
        <h3>
          <a href={change ? href('episodes', { series: seriesId }) : evidence}>
            {change ? dated(change) : rules}
          </a>
        </h3>
        {change && !isCritical ? (
          <State state="changed" />
        ) : (
          <StatusBadge status={isCritical ? 'critical' : 'warn'} />
        )}
      </div>
      <p className="muted" title={subjectOf(members)}>
        {briefSubjectOf(members)}
      </p>
      {moves.map((move, at) => (
        <Move key={at} {...move} captions={['Before', 'Since']} />
      ))}
      {finding.servedChange && <p className="small">{finding.servedChange}</p>}
      {!change && firing?.peak && <p>{peakWords(firing.peak)}</p>}
      {last && <p>{last.verdict}</p>}
      {last && <Answers tally={last} />}
      <p className="row muted small">
        <Origin {...finding} />
        {setAside && <Badge>{SET_ASIDE[setAside]}</Badge>}
        <span>
          {firingSince === undefined
            ? 'No rule is firing on this'
            : `Firing since ${formatTime(firingSince, 'minute')}`}
          {firing && change && (
            <>
              : <a href={evidence}>{rules}</a>
            </>
          )}
          {time !== undefined && (
            <>
              {' '}
              · {members[0]!.probe ? 'last checked' : 'data ends'} <Ago {...{ time, now }} />
            </>
          )}
        </span>
      </p>
    </li>
  );
}

export function StoppedRow({ monitors }: { monitors: StoppedMonitor[] }): ReactNode {
  const { title, names, since, reason } = stopWordsOf(monitors);
  const isStorage = monitors[0]!.cause === 'storage';
  return (
    <li className="overview-row">
      <div className="overview-title">
        <h3>
          <a href={isStorage ? href('settings') : href('probe', { tab: 'monitors' })}>
            {title}: {names}
          </a>
        </h3>
        <State state="stopped" />
      </div>
      <p>{reason}</p>
      <p className="muted small">Since {since}</p>
    </li>
  );
}
