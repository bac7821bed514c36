import { useEffect, useState, type ReactNode } from 'react';
import { Button } from '../kit/Button';
import { formatBytes } from '../kit/format';
import { Notice } from '../kit/Notice';
import { useWorkspace } from '../data/workspace';
import { SettingsSection } from './SettingsSection';

// Missing on plain http, other than localhost.
const manager = navigator.storage as StorageManager | undefined;

export function StorageSection(): ReactNode {
  const revision = useWorkspace((state) => state.revision);
  const unreadable = useWorkspace((state) => state.storage.unreadable);
  const [usage, setUsage] = useState<number>();
  const [persistence, setPersistence] = useState<'granted' | 'refused'>();

  useEffect(() => {
    const look = async (): Promise<void> => {
      setUsage((await manager?.estimate())?.usage);
      if (await manager?.persisted()) setPersistence('granted');
    };
    look().catch(() => setUsage(undefined));
  }, [revision]);

  const ask = async (): Promise<void> =>
    setPersistence((await manager?.persist().catch(() => false)) ? 'granted' : 'refused');

  return (
    <SettingsSection
      title="Storage"
      description={`Kept in this browser, for ${location.origin} only. ${usage === undefined ? '' : `${formatBytes(usage)} in use.`}`}
    >
      {persistence === 'granted' ? (
        <Notice tone="ok">The browser has agreed to keep this data until you delete it.</Notice>
      ) : (
        <Notice
          tone={persistence ? 'warn' : 'neutral'}
          action={
            <Button compact onClick={() => void ask()}>
              Ask to keep it
            </Button>
          }
        >
          The browser may clear this data when the disk runs low.
          {persistence && ' It declined to keep it; bookmarking this page often changes its mind.'}
        </Notice>
      )}
      {unreadable.length > 0 && (
        <Notice tone="warn">
          These records could not be read, and are kept as they are:{' '}
          <code>{unreadable.join(', ')}</code>
        </Notice>
      )}
    </SettingsSection>
  );
}
