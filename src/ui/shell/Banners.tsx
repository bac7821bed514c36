import { useState, type ReactNode } from 'react';
import { plural } from '../../core/text';
import { Button, LinkButton } from '../kit/Button';
import { Notice } from '../kit/Notice';
import { href } from './address';
import { StarterBanner } from './StarterBanner';
import { UpdateBanner } from './UpdateBanner';
import { useWorkspace } from '../data/workspace';

const UNSAVED = {
  unavailable: 'This browser does not let Waver store anything.',
  'newer-format':
    'A newer version of Waver wrote the data in this browser. It is left untouched: update Waver to open it.',
};

const BACK_UP = (
  <LinkButton compact href={href('settings')}>
    Back up
  </LinkButton>
);

export function Banners(): ReactNode {
  const { unsaved, full, unreadable } = useWorkspace((state) => state.storage);
  const restarts = useWorkspace((state) => state.restarts);
  const [restartsSeen, setRestartsSeen] = useState(0);
  const [unreadableSeen, setUnreadableSeen] = useState(0);
  return (
    <div className="banners" role="status">
      {unsaved && (
        <Notice tone="warn" action={BACK_UP}>
          {UNSAVED[unsaved]} What you do here lasts until this tab closes, so export what you need.
        </Notice>
      )}
      {full && (
        <Notice tone="warn" action={BACK_UP}>
          Storage is full: changes are not saved, and monitors cannot run. Delete a series, limit
          old answers in Settings, or free disk space. If this stays a minute after deleting,
          restart the browser.
        </Notice>
      )}
      {unreadable.length > unreadableSeen && (
        <Notice
          tone="warn"
          action={
            <LinkButton
              compact
              href={href('settings')}
              onClick={() => setUnreadableSeen(unreadable.length)}
            >
              Details
            </LinkButton>
          }
        >
          {plural(unreadable.length, 'stored record')} could not be read. Everything else is open.
        </Notice>
      )}
      {restarts > restartsSeen && (
        <Notice
          tone="warn"
          action={
            <Button compact onClick={() => setRestartsSeen(restarts)}>
              Dismiss
            </Button>
          }
        >
          Waver’s worker stopped and was restarted. Everything saved was reloaded; work in progress
          has to be started again.
        </Notice>
      )}
      <StarterBanner />
      <UpdateBanner />
    </div>
  );
}
