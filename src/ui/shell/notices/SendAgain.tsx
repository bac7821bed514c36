import { useState, type ReactNode } from 'react';
import type { NoticeRecord } from '../../../io/storage/records/notices';
import type { DeliveryAddress } from '../../../workspace/outbox';
import { useTask } from '../../data/use-task';

/** The button repeats either one delivery, or every unconfirmed delivery of a firing. */
type Props = { delivery: DeliveryAddress } | { firingId: string };

function listUnconfirmed(notices: NoticeRecord[]): DeliveryAddress[] {
  return notices.flatMap(({ id: noticeId, deliveries }) =>
    deliveries.flatMap(({ state, channelId = '' }) =>
      state === 'unconfirmed' ? { noticeId, channelId } : [],
    ),
  );
}

export function SendAgain(props: Props): ReactNode {
  const task = useTask();
  const [asked, setAsked] = useState(false);
  const send = async (): Promise<void> => {
    setAsked(false);
    const done = await task.run(async (api) => {
      if ('delivery' in props) return api.channels.sendAgain([props.delivery]);
      const evidence = await api.timeline.evidence({ id: props.firingId });
      return api.channels.sendAgain(listUnconfirmed(evidence?.notices ?? []));
    });
    setAsked(done !== undefined);
  };
  return (
    <span className="small">
      <button
        type="button"
        className="link-button"
        // The second click of a double click would post the notice a third time.
        onClick={({ detail }) => detail < 2 && void send()}
      >
        Send again
      </button>{' '}
      {/* A repeat usually ends unconfirmed too, so nothing else would show that the click worked. */}
      <span className="muted" role="status">
        {task.error ?? (asked && 'Queued once more.')}
      </span>
    </span>
  );
}
