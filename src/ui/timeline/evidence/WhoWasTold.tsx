import { useState, type ReactNode } from 'react';
import { headingOf } from '../../../core/alerts/messages';
import { plural } from '../../../core/text';
import type { Evidence } from '../../../worker/timeline-evidence';
import { formatTime } from '../../kit/format';
import { Pager } from '../../kit/Pager';
import { DeliveryBadge } from '../../notices/DeliveryBadge';
import { href } from '../../shell/address';
import { startOf } from '../firing-words';

const NOTICES_A_PAGE = 4;

type Delivery = Evidence['notices'][number]['deliveries'][number];

function DeliveryRow({ channel, state, attempts, dueAt, error }: Delivery): ReactNode {
  return (
    <li>
      <div className="row">
        <DeliveryBadge state={state} />
        <span className="truncate">{channel || 'In the app only'}</span>
        {attempts > 0 && (
          <span className="muted small">
            {plural(attempts, 'attempt')}
            {dueAt !== undefined && `, the next at ${formatTime(dueAt)} UTC`}
          </span>
        )}
      </div>
      {error && <p className="muted small verbatim">{error}</p>}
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
                <span className="muted small figure">
                  {startOf({ from: notice.episode, fromTime: notice.time })}
                </span>
              </div>
              <ul className="plain-list stack tight">
                {deliveries.map((delivery, index) => (
                  <DeliveryRow key={index} {...delivery} />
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
