/** The suite run that this page started. It lives outside the views, so it goes on when they close. */
import { create } from 'zustand';
import { messageOf } from '../../../core/text';
import type { SuiteProgress } from '../../../workspace/suites';
import type { Connections } from '../../../workspace/probes';
import { call } from '../../data/workspace';
import { askForAll } from '../../endpoints/local-network';
import { warnBeforeLeaving } from '../leaving';

interface LiveSuite {
  suiteId?: string;
  running: boolean;
  progress?: SuiteProgress;
  error?: string;
}

export const useLiveSuite = create<LiveSuite>(() => ({ running: false }));

let current: AbortController | undefined;

warnBeforeLeaving(useLiveSuite, ({ running }) => running);

export async function startSuite(suiteId: string, connections: Connections[]): Promise<void> {
  current?.abort();
  const controller = (current = new AbortController());
  const { signal } = controller;
  const update = (changes: Partial<LiveSuite>): void => {
    if (!signal.aborted) useLiveSuite.setState(changes);
  };
  useLiveSuite.setState({ suiteId, running: true }, true);
  try {
    await askForAll(connections, signal);
    const report = (progress: SuiteProgress): void => update({ progress });
    await call((api) => api.suites.run(suiteId, connections, { signal, report }));
    update({ running: false });
  } catch (error) {
    update({ running: false, error: messageOf(error) });
  } finally {
    controller.abort();
  }
}

export function cancelSuite(): void {
  current?.abort();
  useLiveSuite.setState({ running: false });
}
