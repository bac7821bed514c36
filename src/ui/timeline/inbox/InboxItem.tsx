import { useState, type ReactNode } from 'react';
import { formatCount, plural } from '../../../core/text';
import type { Item } from '../../../core/triage/assess';
import type { Firing } from '../../../core/triage/history';
import { Badge, StatusBadge } from '../../kit/Badge';
import { LinkButton } from '../../kit/Button';
import { href } from '../../shell/address';
import { SendAgain } from '../../shell/notices/SendAgain';
import type { Act } from './actions';
import { ItemActions } from './ItemActions';
import { nameOf, notesOf, onsetOf, reasonsOf } from './item-words';

interface Props {
  item: Item;
  datasetId: string | undefined;
  act: Act;
}

export function InboxItem({ item, datasetId, act }: Props): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  const { priority, ruleId, seriesId, evidence, count, worst } = item;
  const linkTo = ({ id, from }: Firing): string =>
    href(
      'timeline',
      id ? { firing: id } : { dataset: datasetId, rule: ruleId, series: seriesId, episode: from },
    );
  return (
    <li className="inbox-item" aria-label={nameOf(item)}>
      <div className="inbox-title">
        {priority ? (
          <Badge tone={priority === 1 ? 'critical' : 'warn'}>P{priority}</Badge>
        ) : (
          <StatusBadge status={item.factors.size.critical ? 'critical' : 'warn'} />
        )}
        <span>
          <strong>{item.rule}</strong> <span className="muted">on</span> {item.series}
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
              {factor === 'Unheard' && item.factors.told?.state === 'unconfirmed' && worst.id && (
                <>
                  . <SendAgain key={worst.id} firingId={worst.id} />
                </>
              )}
            </dd>
          </div>
        ))}
      </dl>
      <div className="inbox-actions">
        <LinkButton compact variant="quiet" href={linkTo(worst)}>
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
            <a key={firing.from} href={linkTo(firing)}>
              {onsetOf(firing)}
            </a>
          ))}
        </p>
      )}
    </li>
  );
}
