import { useState, type ReactNode } from 'react';
import { headingOf } from '../../../core/alerts/messages';
import { formatCount, plural } from '../../../core/text';
import type { Evidence } from '../../../workspace/timeline';
import { useNoun } from '../../data/episode-noun';
import { formatTime } from '../../kit/time';
import { Pager } from '../../kit/Pager';
import { DeliveryBadge } from '../../shell/notices/DeliveryBadge';
import { deliveryNote } from '../../shell/notices/delivery-note';
import { SendAgain } from '../../shell/notices/SendAgain';
import { href } from '../../shell/address';

const NOTICES_A_PAGE = 4;

type StoredDelivery = Evidence['notices'][number]['deliveries'][number];

/** The times of attempts come from this computer's clock, so they can differ from an episode's. */
function attemptWords({ state, attempts, triedAt, dueAt }: StoredDelivery): string {
  const verb = state === 'sent' || state === 'unconfirmed' ? 'Sent' : 'Last tried';
  return [
    triedAt !== undefined && `${verb} at ${formatTime(triedAt)}`,
    plural(attempts, 'attempt'),
    dueAt !== undefined && `the next at ${formatTime(dueAt)}`,
  ]
    .filter(Boolean)
    .join(', ');
}

function DeliveryRow({
  record,
  delivery,
}: {
  record: Evidence['notices'][number];
  delivery: StoredDelivery;
}): ReactNode {
  const { channel, channelId, state, attempts, error } = delivery;
  const note = deliveryNote(record, delivery);
  return (
    <li>
      <div className="row">
        <DeliveryBadge state={state} />
        <span className="truncate">{channel || 'In the app only'}</span>
      </div>
      {attempts > 0 && <p className="muted small">{attemptWords(delivery)}</p>}
      {note && <p className="muted small">{note}</p>}
      {error && <p className="muted small verbatim">{error}</p>}
      {state === 'unconfirmed' && channelId && (
        <SendAgain delivery={{ noticeId: record.id, channelId }} />
      )}
    </li>
  );
}

export function WhoWasTold({
  notices,
  replayed,
}: Pick<Evidence, 'notices'> & { replayed: boolean }): ReactNode {
  const noun = useNoun();
  const [offset, setOffset] = useState(0);
  const lacksChannel = notices.some(({ deliveries }) =>
    deliveries.some(({ state }) => state === 'not-configured'),
  );
  return (
    <section className="stack tight">
      <div className="row spread">
        <h3>Who was told</h3>
        {lacksChannel && <a href={href('settings')}>Add a channel</a>}
      </div>
      {notices.length === 0 ? (
        <p className="muted">
          {replayed ? 'Nobody: a replayed firing sends nothing.' : 'No notice was raised.'}
        </p>
      ) : (
        <ol className="plain-list firing-notices">
          {notices.slice(offset, offset + NOTICES_A_PAGE).map((record) => (
            <li key={record.id}>
              <div className="row spread">
                <strong>{headingOf(record.notice)}</strong>
                <span className="muted small">
                  For {noun} {formatCount(record.notice.episode)}
                  {record.notice.time !== undefined && ` of ${formatTime(record.notice.time)}`}
                </span>
              </div>
              <ul className="plain-list stack tight">
                {record.deliveries.map((delivery, index) => (
                  <DeliveryRow key={index} record={record} delivery={delivery} />
                ))}
                {record.deliveries.length === 0 && <li className="muted">In the app only.</li>}
              </ul>
            </li>
          ))}
        </ol>
      )}
      <Pager offset={offset} size={NOTICES_A_PAGE} total={notices.length} onChange={setOffset} />
    </section>
  );
}
