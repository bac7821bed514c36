import { transferHandlers, type TransferHandler } from 'comlink';
import type { Task } from '../core/task';

/** A task crosses as a port: updates come back through it, and any message into it cancels. */
const taskHandler: TransferHandler<Task<unknown>, MessagePort> = {
  canHandle: (value): value is Task<unknown> =>
    typeof value === 'object' &&
    value !== null &&
    (value as Partial<Task>).signal instanceof AbortSignal,
  serialize: ({ signal, report }) => {
    const { port1, port2 } = new MessageChannel();
    const cancel = (): void => {
      port1.postMessage('cancel');
      port1.close();
    };
    port1.onmessage = (event) => report(event.data);
    if (signal.aborted) cancel();
    else signal.addEventListener('abort', cancel);
    return [port2, [port2]];
  },
  deserialize: (port) => {
    const controller = new AbortController();
    port.onmessage = () => {
      controller.abort();
      port.close();
    };
    return { signal: controller.signal, report: (update) => port.postMessage(update) };
  },
};

/** Call on both sides, so that a `Task` can be an argument of any call. */
export function letTasksCross(): void {
  transferHandlers.set('task', taskHandler);
}
