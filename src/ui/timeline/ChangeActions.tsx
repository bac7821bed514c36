import { ChartArea } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Change } from '../../core/triage/history';
import { AcceptChange } from '../episodes/AcceptChange';
import { LinkButton } from '../kit/Button';
import { href } from '../shell/address';

/** What can be done about a change: accept it while it lasts, and see how the answers moved. */
export function ChangeActions({ seriesId, lasts }: Change & { seriesId: string }): ReactNode {
  return (
    <div className="row change-actions">
      {lasts && <AcceptChange seriesId={seriesId} />}
      <LinkButton
        compact
        variant="quiet"
        icon={ChartArea}
        href={href('episodes', { series: seriesId })}
      >
        See the chart
      </LinkButton>
    </div>
  );
}
