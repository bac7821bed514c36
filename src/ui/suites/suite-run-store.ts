/** The suite run that this page started. It lives outside the views, so it goes on when they close. */
import type { SuiteProgress } from '../../workspace/suites';
import type { Connections } from '../../workspace/probes';
import { createTaskSlot } from '../data/task-slot';
import { createUserStore } from '../data/user-stores';
import { askForAll } from '../endpoints/local-network';
import { warnBeforeLeaving } from '../probe/leaving';

interface LiveSuite {
  suiteId?: string;
  running: boolean;
  progress?: SuiteProgress;
  error?: string;
}

export const useLiveSuite = createUserStore<LiveSuite>(() => ({ running: false }), cancelSuite);

const slot = createTaskSlot();

warnBeforeLeaving(useLiveSuite, ({ running }) => running);

export async function startSuite(suiteId: string, connections: Connections[]): Promise<void> {
  useLiveSuite.setState({ suiteId, running: true }, true);
  const ending = await slot.run(
    async (api, task) => {
      await askForAll(connections, task.signal);
      await api.suites.run(suiteId, connections, task);
    },
    (progress: SuiteProgress) => useLiveSuite.setState({ progress }),
  );
  if (ending)
    useLiveSuite.setState({ running: false, error: 'error' in ending ? ending.error : undefined });
}

export function cancelSuite(): void {
  slot.cancel();
  useLiveSuite.setState({ running: false });
}
