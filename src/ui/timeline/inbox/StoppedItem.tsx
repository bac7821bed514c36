import { OctagonPause } from 'lucide-react';
import type { ReactNode } from 'react';
import type { InboxView } from '../../../workspace/timeline';
import { Badge } from '../../kit/Badge';
import { LinkButton } from '../../kit/Button';
import { href } from '../../shell/address';
import { stopWordsOf } from './words';

/** The item cannot be acknowledged: it stays until its monitors run again, or are paused. */
export function StoppedItem({ monitors }: { monitors: InboxView['stopped'][number] }): ReactNode {
  const { title, names, since, reason } = stopWordsOf(monitors);
  const isStorage = monitors[0]!.cause === 'storage';
  return (
    <li className="inbox-item" aria-label={`${title}: ${names}`}>
      <div className="inbox-title">
        <Badge tone="critical" icon={OctagonPause}>
          Stopped
        </Badge>
        <span>
          <strong>{title}:</strong> {names}
        </span>
        <span className="muted small">since {since}</span>
      </div>
      <p className="small">{reason}</p>
      <div className="inbox-actions">
        <LinkButton
          compact
          href={isStorage ? href('settings') : href('probe', { tab: 'monitors' })}
        >
          {isStorage ? 'Open settings' : 'Open monitors'}
        </LinkButton>
      </div>
    </li>
  );
}
