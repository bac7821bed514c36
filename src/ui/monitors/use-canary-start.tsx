import { useState, type ReactNode } from 'react';
import { useTask } from '../data/use-task';
import { connect } from '../endpoints/connections';
import type { KnownEndpoint } from '../endpoints/secrets';
import { deferred } from '../kit/deferred';
import { Notice } from '../kit/Notice';
import { TaskProgress } from '../kit/TaskProgress';
import { go, href } from '../shell/address';

const OrdinaryMonitorOffer = deferred(
  async () => (await import('./OrdinaryMonitorOffer')).OrdinaryMonitorOffer,
);

interface CanaryStart {
  start: (endpointId: string) => void;
  /** The progress, an error, or the offer of an ordinary monitor. */
  feedback: ReactNode;
}

/** Starts a canary at one click, and leads to it. */
export function useCanaryStart(endpoints: readonly KnownEndpoint[]): CanaryStart {
  const task = useTask();
  const [refusal, setRefusal] = useState<{ endpointId: string; lack: string }>();
  const start = async (endpointId: string): Promise<void> => {
    const done = await task.run(async (api, handle) => {
      const connection = connect(endpoints, endpointId);
      if (!connection.ok) throw new Error(connection.error);
      return api.monitors.startCanary(connection.value, handle);
    });
    if (!done) return;
    const { lack } = done.value;
    if (lack) setRefusal({ endpointId, lack });
    else go(href('probe', { tab: 'monitors' }));
  };
  const feedback = (
    <>
      <TaskProgress task={task} onCancel={task.cancel} />
      {task.error && <Notice tone="critical">The canary was not started. {task.error}</Notice>}
      {refusal && <OrdinaryMonitorOffer {...refusal} onClose={() => setRefusal(undefined)} />}
    </>
  );
  return { start: (endpointId) => void start(endpointId), feedback };
}
