import { useState, type ReactNode } from 'react';
import { Button } from '../kit/Button';
import { Notice } from '../kit/Notice';
import { applyUpdate, useUpdate } from './offline';

export function UpdateBanner(): ReactNode {
  const waiting = useUpdate((state) => state.waiting);
  const [blocked, setBlocked] = useState(false);
  if (!waiting) return null;
  return (
    <Notice
      action={
        <>
          <Button
            compact
            onClick={() => void applyUpdate(waiting).then((done) => setBlocked(!done))}
          >
            Update
          </Button>
          <Button
            compact
            variant="quiet"
            onClick={() => useUpdate.setState({ waiting: undefined })}
          >
            Later
          </Button>
        </>
      }
    >
      {blocked
        ? 'Waver is open in another tab, which may be running something. Close it, then update.'
        : 'A new version of Waver is ready. Updating stops any run in this tab.'}
    </Notice>
  );
}
