import type { ReactNode } from 'react';
import type { Interval } from '../../../core/agreement/groups';
import { isMostlyUnusable } from '../../../core/probes/run';
import { formatPercent, plural } from '../../../core/text';
import type { AnswerGroup } from '../../../workspace/probes';
import { Badge } from '../../kit/Badge';
import { Disclosure } from '../../kit/Disclosure';
import { Notice } from '../../kit/Notice';
import { groupName, methodName } from './names';
import type { ShownScoring } from './use-scoring';

const UNFOLDED = 5;

interface BarProps extends AnswerGroup {
  index: number;
  total: number;
  interval?: Interval;
}

function GroupBar({ label, members, inDoubt, index, total, interval }: BarProps): ReactNode {
  return (
    <li>
      <Badge>{inDoubt ? 'Unplaced' : `Group ${groupName(index)}`}</Badge>
      <p className="group-label">
        <strong className="truncate" dir="auto" title={label}>
          {label.replace(/(?<=[^.])\.$/, '')}
        </strong>
        <span className="muted figure">
          , {members.length} of {total}
        </span>
      </p>
      <div className="group-bar" aria-hidden>
        <span style={{ width: formatPercent(members.length / total) }} />
        {interval && (
          <i
            style={{ left: formatPercent(interval.low), right: formatPercent(1 - interval.high) }}
          />
        )}
      </div>
    </li>
  );
}

export function Groups({
  scoring,
  children,
}: {
  scoring: ShownScoring;
  children?: ReactNode;
}): ReactNode {
  const { analysis, error, pairs, question, original } = scoring;
  if (error) return <Notice tone="critical">The answers could not be grouped. {error}</Notice>;
  if (!analysis || question.answers.length < 2) return null;
  const { groups, interval, groupedBy } = analysis;
  if (groups.length === 0 || isMostlyUnusable(original.samples))
    return children ? <div className="groups-footer">{children}</div> : null;
  const bars = groups.map((group, index) => (
    <GroupBar
      key={index}
      {...group}
      index={index}
      total={question.answers.length}
      interval={index === 0 ? interval : undefined}
    />
  ));
  const shown = bars.length > UNFOLDED + 1 ? UNFOLDED : bars.length;
  return (
    <section className="stack tight" aria-label="Groups">
      <div className="row spread">
        <h2>Groups</h2>
        {groupedBy !== pairs.method && (
          <p className="muted small">Grouped by the “{methodName(groupedBy)}” method</p>
        )}
      </div>
      <div className="card stack">
        <ol className="plain-list groups">{bars.slice(0, shown)}</ol>
        {shown < bars.length && (
          <Disclosure summary={plural(bars.length - shown, 'more group')}>
            <ol className="plain-list groups" start={shown + 1}>
              {bars.slice(shown)}
            </ol>
          </Disclosure>
        )}
        <div className="groups-footer">
          <p className="muted">
            {interval ? (
              <>
                In the long run, the share of group A is likely to be{' '}
                <strong>
                  {formatPercent(interval.low, 0)} to {formatPercent(interval.high, 0)}
                </strong>{' '}
                (95% Wilson interval). Fewer answers leave a wider range.
              </>
            ) : (
              'An unplaced answer may say the same as one above it, in other words. That was not assessed.'
            )}
            {groupedBy === pairs.method &&
              pairs.normalized.includes(null) &&
              ' The answers of an unscored pair are kept apart.'}
          </p>
          {children}
        </div>
      </div>
    </section>
  );
}
