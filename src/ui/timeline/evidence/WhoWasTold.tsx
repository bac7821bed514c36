import { useState, type ReactNode } from 'react';
import { headingOf } from '../../../core/alerts/messages';
import { formatCount, plural } from '../../../core/text';
import type { Evidence } from '../../../workspace/timeline';
import { formatTime } from '../../kit/format';
import { Pager } from '../../kit/Pager';
import { DeliveryBadge } from '../../shell/notices/DeliveryBadge';
import { SendAgain } from '../../shell/notices/SendAgain';
import { href } from '../../shell/address';

const NOTICES_A_PAGE = 4;

type StoredDelivery = Evidence['notices'][number]['deliveries'][number];

/** The times of attempts come from this computer's clock, so they can differ from an episode's. */
function attemptWords({ state, attempts, triedAt, dueAt }: StoredDelivery): string {
  const verb = state === 'sent' || state === 'unconfirmed' ? 'Sent' : 'Last tried';
  return [
    triedAt !== undefined && `${verb} at ${formatTime(triedAt)} UTC`,
    plural(attempts, 'attempt'),
    dueAt !== undefined && `the next at ${formatTime(dueAt)} UTC`,
  ]
    .filter(Boolean)
    .join(', ');
}

function DeliveryRow({
  noticeId,
  delivery,
}: {
  noticeId: string;
  delivery: StoredDelivery;
}): ReactNode {
  const { channel, channelId, state, attempts, error } = delivery;
  return (
    <li>
      <div className="row">
        <DeliveryBadge state={state} />
        <span className="truncate">{channel || 'In the app only'}</span>
      </div>
      {attempts > 0 && <p className="muted small">{attemptWords(delivery)}</p>}
      {error && <p className="muted small verbatim">{error}</p>}
      {state === 'unconfirmed' && channelId && <SendAgain delivery={{ noticeId, channelId }} />}
    </li>
  );
}

export function WhoWasTold({
  notices,
  replayed,
}: Pick<Evidence, 'notices'> & { replayed: boolean }): ReactNode {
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
          {notices.slice(offset, offset + NOTICES_A_PAGE).map(({ id, notice, deliveries }) => (
            <li key={id}>
              <div className="row spread">
                <strong>{headingOf(notice)}</strong>
                <span className="muted small">
                  For episode {formatCount(notice.episode)}
                  {notice.time !== undefined && ` of ${formatTime(notice.time)} UTC`}
                </span>
              </div>
              <ul className="plain-list stack tight">
                {deliveries.map((delivery, index) => (
                  <DeliveryRow key={index} noticeId={id} delivery={delivery} />
                ))}
                {deliveries.length === 0 && <li className="muted">In the app only.</li>}
              </ul>
            </li>
          ))}
        </ol>
      )}
      <Pager offset={offset} size={NOTICES_A_PAGE} total={notices.length} onChange={setOffset} />
    </section>
  );
}
