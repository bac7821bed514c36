import { useState, type ReactNode } from 'react';
import { formatCount, plural } from '../../../core/text';
import type { Firing, RuleOnSeries } from '../../../core/triage/history';
import type { Item } from '../../../core/triage/items';
import { Badge, StatusBadge } from '../../kit/Badge';
import { LinkButton } from '../../kit/Button';
import { href } from '../../shell/address';
import { SendAgain } from '../../shell/notices/SendAgain';
import { ChangeActions } from '../ChangeActions';
import type { Act } from './actions';
import { ItemActions } from './ItemActions';
import { notesOf, onsetOf, promptLineOf, reasonsOf } from './item-words';
import { nameOf, rulesOf, subjectOf } from './names';

interface Props {
  item: Item;
  datasetId: string | undefined;
  act: Act;
}

export function InboxItem({ item, datasetId, act }: Props): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  const { priority, members, evidence, count, worst, change, lapses } = item;
  const ofChange = change && evidence.find((one) => one.change?.sentence === change.sentence);
  // The sentence of a change names its prompts.
  const prompts = change ? undefined : promptLineOf(item);
  const badge = priority ? (
    <Badge tone={priority === 1 ? 'critical' : 'warn'}>P{priority}</Badge>
  ) : (
    <StatusBadge status={item.factors.size.critical ? 'critical' : 'warn'} />
  );
  const linkTo = ({ id, from }: Firing, { ruleId, seriesId }: RuleOnSeries): string =>
    href(
      'timeline',
      id ? { firing: id } : { dataset: datasetId, rule: ruleId, series: seriesId, episode: from },
    );
  return (
    <li className="inbox-item" aria-label={nameOf(members)}>
      {change && (
        <p className="inbox-title">
          {badge}
          <span className="change-sentence">{change.sentence}</span>
        </p>
      )}
      <div className="inbox-title">
        {!change && badge}
        <span>
          {change ? rulesOf(members) : <strong>{rulesOf(members)}</strong>}{' '}
          <span className="muted">on</span> {subjectOf(members)}
        </span>
        <span className="muted small">from {onsetOf(worst)}</span>
        {count > 1 && (
          <button
            type="button"
            className="link-button small"
            aria-expanded={showsAll}
            onClick={() => setShowsAll(!showsAll)}
          >
            worst of {plural(count, 'firing')}
          </button>
        )}
        {notesOf(item).map((note) => (
          <Badge key={note}>{note}</Badge>
        ))}
      </div>
      {prompts && <p className="muted small">{prompts}</p>}
      <dl className="inbox-reasons small">
        {reasonsOf(item).map(({ factor, weight, text }) => (
          <div key={factor}>
            <dt>
              {factor}
              <span
                className="inbox-weight"
                title={`Weighs ${weight.toFixed(2)} of 1 in the ranking`}
              >
                <span style={{ width: `${weight * 100}%` }} />
              </span>
            </dt>
            <dd>
              {text}
              {factor === 'Unheard' && worst.id && worst.deliveries?.includes('unconfirmed') && (
                <>
                  . <SendAgain key={worst.id} firingId={worst.id} />
                </>
              )}
              {factor === 'Unheard' && lapses.some(({ state }) => state === 'failed') && (
                <>
                  . <a href={href('settings')}>Check the channels</a>
                </>
              )}
            </dd>
          </div>
        ))}
      </dl>
      {change && <ChangeActions {...change} />}
      <div className="inbox-actions">
        <LinkButton
          compact
          variant="quiet"
          href={ofChange ? linkTo(ofChange, ofChange) : linkTo(worst, item)}
        >
          Evidence
        </LinkButton>
        <ItemActions item={item} act={act} />
      </div>
      {showsAll && (
        <p className="inbox-evidence small">
          {count > evidence.length && (
            <span className="muted">The latest {formatCount(evidence.length)}:</span>
          )}
          {evidence.map((firing) => (
            <a key={linkTo(firing, firing)} href={linkTo(firing, firing)}>
              {members.length > 1 &&
                `${firing.rule}${prompts ? ` on ${firing.probe?.prompt ?? 'the suite'}` : ''}, `}
              {onsetOf(firing)}
            </a>
          ))}
        </p>
      )}
    </li>
  );
}
