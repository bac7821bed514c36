/** Starts a model's own worker from the workspace's worker, and notices when it dies. */
import { wrap, type Remote } from 'comlink';

// No event tells that a worker ran out of memory, so a long silence stands for that.
const SILENCE_MS = 180_000;

export interface ModelWorker<Calls> {
  /** Makes a call, which rejects if the worker is stopped or falls silent. */
  ask: <Result>(request: (remote: Remote<Calls>) => Promise<Result>) => Promise<Result>;
  stop: () => void;
}

/** Resolves once `load` has. If that fails or is cancelled, the worker is stopped. */
export async function startModelWorker<Calls, Loaded>(
  name: string,
  scriptUrl: string,
  load: (remote: Remote<Calls>) => Promise<Loaded>,
  signal: AbortSignal,
): Promise<ModelWorker<Calls> & { loaded: Loaded }> {
  signal.throwIfAborted();
  const worker = new Worker(scriptUrl, { type: 'module' });
  const remote = wrap<Calls>(worker);
  const waiting = new Set<(error: Error) => void>();
  let ending: Error | undefined;
  const end = (why: string): void => {
    ending ??= new Error(why);
    worker.terminate();
    for (const reject of waiting) reject(ending);
  };
  const stop = (): void => end(`The ${name} was stopped.`);
  const ask: ModelWorker<Calls>['ask'] = (request) =>
    new Promise((resolve, reject) => {
      if (ending) return reject(ending);
      const timer = setTimeout(end, SILENCE_MS, `The ${name} stopped answering.`);
      const settle = <Value>(how: (value: Value) => void) => {
        return (value: Value): void => {
          clearTimeout(timer);
          waiting.delete(fail);
          how(value);
        };
      };
      const fail = settle<Error>(reject);
      waiting.add(fail);
      request(remote).then(settle(resolve), fail);
    });
  worker.addEventListener('error', (event) => {
    // An error that goes on upwards would pass for the death of the workspace's worker.
    event.preventDefault();
    end(`The ${name}’s worker could not run. Go online, and reload Waver.`);
  });

  signal.addEventListener('abort', stop);
  try {
    return { ask, stop, loaded: await ask(load) };
  } catch (error) {
    stop();
    throw error;
  } finally {
    signal.removeEventListener('abort', stop);
  }
}
