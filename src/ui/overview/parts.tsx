/** The pieces that the overview's sections share. */
import { ArrowRight, FlaskConical } from 'lucide-react';
import { useId, type ReactNode } from 'react';
import type { AnswerTally } from '../../core/change';
import type { MonitorState } from '../../core/overview/health';
import { nameParts } from '../../core/probes/name-parts';
import { formatCount } from '../../core/text';
import type { Listed, Provenance } from '../../workspace/overview';
import { Badge } from '../kit/Badge';
import { Button } from '../kit/Button';
import { formatTime } from '../kit/time';
import { agoInWords, STATES } from './words';

const MORE_ROWS = 25;

interface GroupProps {
  title: string;
  list: Listed<unknown>;
  onLimit: (limit: number) => void;
  /** A link to the screen that has all of this. */
  link?: ReactNode;
  children: ReactNode;
}

export function Group({
  title,
  list: { rows, total },
  onLimit,
  link,
  children,
}: GroupProps): ReactNode {
  const id = useId();
  const hidden = total - rows.length;
  return (
    <section className="overview-group" aria-labelledby={id}>
      <header className="row spread">
        <h2 id={id}>{title}</h2>
        <span className="small">{link}</span>
      </header>
      <ul className="plain-list card">{children}</ul>
      {hidden > 0 && (
        <Button compact variant="quiet" onClick={() => onLimit(rows.length + MORE_ROWS)}>
          Show {formatCount(Math.min(hidden, MORE_ROWS))} more
          {hidden > MORE_ROWS && ` of ${formatCount(hidden)}`}
        </Button>
      )}
    </section>
  );
}

/** A probe's name ends in its settings, which must not drown its prompt. */
export function ProbeName({ name, to }: { name: string; to: string }): ReactNode {
  const { title, settings } = nameParts(name);
  return (
    <div className="truncate">
      <h3 className="overview-clamp verbatim">
        <a href={to}>{title}</a>
      </h3>
      {settings && (
        <p className="truncate muted small" title={name}>
          {settings}
        </p>
      )}
    </div>
  );
}

export function Origin({ sample, synthetic }: Provenance): ReactNode {
  if (!sample && !synthetic) return null;
  return <Badge icon={FlaskConical}>{synthetic ? 'Synthetic sample' : 'Sample'}</Badge>;
}

/** Good news that is `old` is grey, since it says nothing about now. */
export function State({ state, old }: { state: MonitorState; old?: boolean }): ReactNode {
  const { label, tone, icon } = STATES[state];
  const isStale = old && tone === 'ok';
  return (
    <Badge tone={isStale ? 'neutral' : tone} icon={icon}>
      {isStale ? 'Was stable' : label}
    </Badge>
  );
}

export function Ago({ time, now }: { time: number; now: number }): ReactNode {
  return (
    <time dateTime={new Date(time).toISOString()} title={formatTime(time)}>
      {agoInWords(time, now) ?? formatTime(time, 'minute')}
    </time>
  );
}

interface MoveProps {
  title?: string;
  before: AnswerTally;
  after: AnswerTally;
  captions: [before: string, after: string];
}

/** Shows what a prompt used to get beside what it gets now. */
export function Move({ title, before, after, captions }: MoveProps): ReactNode {
  return (
    <div className="overview-moved stack tight">
      {title && (
        <p className="small overview-clamp" title={title}>
          “{title}”
        </p>
      )}
      <div className="overview-move">
        <Answers caption={captions[0]} tally={before} />
        <ArrowRight aria-hidden />
        <Answers caption={captions[1]} tally={after} tone="warn" />
      </div>
    </div>
  );
}

interface AnswersProps {
  tally: AnswerTally;
  caption?: string;
  tone?: 'neutral' | 'warn';
}

/** Shows the commonest answers, each over a bar as long as its share. */
export function Answers({
  tally: { total, answers },
  caption,
  tone = 'neutral',
}: AnswersProps): ReactNode {
  const others = answers.reduce((rest, { count }) => rest - count, total);
  const rows = others > 0 ? [...answers, { label: 'Other answers', count: others }] : answers;
  if (rows.length === 0) return null;
  return (
    <div className="overview-answers" role="group" aria-label={caption ?? 'Answers'}>
      {caption && <p className="muted small">{caption}</p>}
      {rows.map(({ label, count, right }, at) => (
        <p key={at} className="overview-answer" data-tone={right === false ? 'critical' : tone}>
          <i style={{ width: `${(count / total) * 100}%` }} />
          <span className={at < answers.length ? 'truncate' : 'truncate muted'} title={label}>
            {label}
          </span>{' '}
          <span className="figure small">
            {right === false && 'wrong, '}
            {formatCount(count)} of {formatCount(total)}
          </span>
        </p>
      ))}
    </div>
  );
}
