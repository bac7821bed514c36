/** The suite run that this page started. It lives outside the views, so it goes on when they close. */
import type { ConnectedColumn, SuiteProgress } from '../../workspace/suites';
import { createTaskSlot } from '../data/task-slot';
import { createUserStore } from '../data/user-stores';
import { askForAll } from '../endpoints/local-network';
import { warnBeforeLeaving } from '../probe/leaving';

interface LiveSuite {
  suiteId?: string;
  running: boolean;
  progress?: SuiteProgress;
  error?: string;
  /** The suite run that this page last saw through to its end. */
  finishedId?: string;
}

export const useLiveSuite = createUserStore<LiveSuite>(() => ({ running: false }), cancelSuite);

const slot = createTaskSlot();

warnBeforeLeaving(useLiveSuite, ({ running }) => running);

export async function startSuite(suiteId: string, connections: ConnectedColumn[]): Promise<void> {
  useLiveSuite.setState({ suiteId, running: true }, true);
  const ending = await slot.run(
    async (api, task) => {
      await askForAll(connections, task.signal);
      return api.suites.run(suiteId, connections, task);
    },
    (progress: SuiteProgress) => useLiveSuite.setState({ progress }),
  );
  if (!ending) return;
  const outcome = 'error' in ending ? { error: ending.error } : { finishedId: ending.value };
  useLiveSuite.setState({ running: false, ...outcome });
}

export function cancelSuite(): void {
  slot.cancel();
  useLiveSuite.setState({ running: false });
}
