import './comparison.css';
import type { ReactNode } from 'react';
import { headlineOf } from '../../../core/report/words';
import { LinkButton } from '../../kit/Button';
import { Notice } from '../../kit/Notice';
import { withRunTimesInZone } from '../../kit/time';
import { DECISION_ICONS } from './decision-icons';
import { ReportButtons } from './ReportButtons';
import { useComparison } from './use-comparison';

interface Props {
  /** The ids of the two sides. */
  before: string;
  after: string;
  /** The address of the whole comparison. */
  href: string;
  /** Whether a good verdict may be shown in green. */
  mayReassure: boolean;
  /** Whether the sides could as well be swapped, so that "Better" only says that the other is worse. */
  isUnordered: boolean;
  /** What the verdict does not speak of. */
  caveat?: string;
  /** Whether to leave out the buttons that save a report. */
  isBrief?: boolean;
}

function Banner({
  before,
  after,
  href,
  mayReassure,
  isUnordered,
  caveat,
  isBrief,
}: Props): ReactNode {
  const { value: verdict, status } = useComparison({ a: before, b: after }, (api, pair, task) =>
    api.comparison.verdict(pair, task),
  );
  if (!verdict) return status;
  const { decision, finding, notes } = verdict;
  const { label, tone: own } = headlineOf(decision, verdict);
  const isGoodNews = mayReassure && !(isUnordered && decision === 'better');
  const tone = own === 'ok' && !isGoodNews ? 'neutral' : own;
  // "Same" must come with what could hide, and "not assessed" with what to do.
  const needsNote = decision === 'same' || decision === 'not assessed';
  const actions = (
    <div className="row">
      <LinkButton compact href={href}>
        See the comparison
      </LinkButton>
      {!isBrief && <ReportButtons a={before} b={after} compact />}
    </div>
  );
  return (
    <div className="verdict-banner" role="group" aria-label="Verdict">
      <Notice tone={tone} icon={DECISION_ICONS[decision]} action={actions}>
        <p>
          <strong>{label}.</strong>{' '}
          <span className="verdict-sides">
            {withRunTimesInZone(`${verdict.after.name} against ${verdict.before.name}`)}
          </span>
        </p>
        <p>{withRunTimesInZone([finding, ...(needsNote ? notes.slice(0, 1) : [])].join(' '))}</p>
        {caveat && <p className="muted small">{caveat}</p>}
      </Notice>
    </div>
  );
}

/** The verdict in a line or two, for the top of a grid. */
export function VerdictBanner(props: Props): ReactNode {
  return <Banner key={`${props.before} ${props.after}`} {...props} />;
}
