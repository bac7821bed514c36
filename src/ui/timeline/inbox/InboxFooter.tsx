import type { ReactNode } from 'react';
import { formatCount } from '../../../core/text';
import { SHOWN } from '../../../core/triage/inbox';
import type { InboxView } from '../../../workspace/timeline';
import type { Act } from './actions';
import { SetAside } from './SetAside';
import { leftOutOf } from './words';

const MORE_AT_A_TIME = 50;
const PRIORITIES = 'P1: nobody was told. P2: sent, but not settled. P3: rules to mend. ';

interface Props {
  view: InboxView;
  limit: number;
  setLimit: (limit: number) => void;
  act: Act;
}

/** What the list does not show, and the key to what it does. */
export function InboxFooter({ view, limit, setLimit, act }: Props): ReactNode {
  const leftOut = leftOutOf(view.leftOut);
  const [first] = view.items;
  return (
    <footer className="small">
      {view.heldBack > 0 && (
        <span>
          {formatCount(view.heldBack)} more held back
          {view.holdsBundle &&
            ', one of them about rules that fire on and off or cannot judge'}.{' '}
          <button
            type="button"
            className="link-button"
            onClick={() => setLimit(limit + MORE_AT_A_TIME)}
          >
            {view.heldBack > MORE_AT_A_TIME ? `Show ${MORE_AT_A_TIME} more` : 'Show all'}
          </button>
        </span>
      )}
      {limit > SHOWN && view.total - view.stopped.length > SHOWN && (
        <button type="button" className="link-button" onClick={() => setLimit(SHOWN)}>
          Show fewer
        </button>
      )}
      {leftOut && <span className="muted">Left out: {leftOut}.</span>}
      {first && (
        <span className="muted">{first.priority && PRIORITIES}Longer bars rank higher.</span>
      )}
      <SetAside view={view} act={act} />
    </footer>
  );
}
