import './monitors.css';
import { KeyRound } from 'lucide-react';
import { useEffect, type ReactNode } from 'react';
import { plural } from '../../core/text';
import { LinkButton } from '../kit/Button';
import { Notice } from '../kit/Notice';
import { href, useAddress } from '../shell/address';
import { useQuery } from '../data/use-query';
import { call, useWorkspace } from '../data/workspace';
import { useHeldSecrets } from '../endpoints/secrets';
import { EnterKey } from './EnterKey';

/** Hands this page's keys to its worker, and says so when a monitor cannot run. */
export default function MonitorKeeper(): ReactNode {
  const secrets = useHeldSecrets();
  const restarts = useWorkspace((state) => state.restarts);
  useEffect(() => {
    const keys = { secrets, pageOrigin: location.origin };
    // This fails only if the worker dies, and then `restarts` changes.
    call((api) => api.monitors.runWith(keys)).catch(() => {});
  }, [secrets, restarts]);

  const { screen, params } = useAddress();
  const isListed = screen === 'probe' && params.tab === 'monitors';
  const { data: monitors = [] } = useQuery(isListed ? undefined : null, (api) =>
    api.monitors.list(),
  );
  const keyless = monitors.filter(({ schedule }) => schedule.hold === 'key');
  const broken = monitors.filter(({ schedule }) => schedule.hold === 'deleted');
  return (
    <div className="banners monitor-banners" aria-live="polite">
      {keyless[0] && (
        <Notice tone="warn" icon={KeyRound} action={<EnterKey monitor={keyless[0]} />}>
          {plural(keyless.length, 'monitor is', 'monitors are')} paused: no open tab has the key.
        </Notice>
      )}
      {broken.length > 0 && (
        <Notice
          tone="warn"
          action={
            <LinkButton compact href={href('probe', { tab: 'monitors' })}>
              Open monitors
            </LinkButton>
          }
        >
          {plural(broken.length, 'monitor has', 'monitors have')} stopped: an endpoint or a suite
          was deleted.
        </Notice>
      )}
    </div>
  );
}
