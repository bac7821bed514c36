import { canAfford, refund, spend } from '../../core/probes/schedule';
import type { RequestMeter } from '../../io/models/connection';
import type { Workspace } from '../workspace';

export interface RunMeter extends RequestMeter {
  /** Gives back what was counted and never sent. */
  settle: () => Promise<void>;
}

/**
 * Counts the requests of a monitor's run, for which `prepaid` were counted at `since`. Each is stored
 * before it leaves, so a tab that dies can leave the count too high but never too low.
 */
export function runMeter(
  { store, now }: Workspace,
  monitorId: string,
  { prepaid, since }: { prepaid: number; since: number },
): RunMeter {
  let unsent = prepaid;
  const payForOne = (): Promise<boolean> =>
    store.transact((draft) => {
      const monitor = store.get('monitors', monitorId);
      if (!monitor || !canAfford(monitor.schedule, 1, now())) return false;
      draft.put('monitors', { ...monitor, schedule: spend(monitor.schedule, 1, now()) });
      return true;
    });
  return {
    sent: () => void unsent--,
    async mayRepeat() {
      const paid = await payForOne().catch(() => false);
      if (paid) unsent++;
      return paid;
    },
    async settle() {
      if (unsent === 0) return;
      await store.transact((draft) => {
        const monitor = store.get('monitors', monitorId);
        if (monitor)
          draft.put('monitors', { ...monitor, schedule: refund(monitor.schedule, unsent, since) });
      });
    },
  };
}
