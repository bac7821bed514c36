import { plural } from '../../core/text';
import { EndpointError } from './errors/endpoint-error';

export interface Timing {
  /** The longest a server may send nothing at all. */
  silenceMs: number;
  /** How long an answer may stand still before the user is told, and told again. */
  noteMs: number;
  /** The longest an attempt may take, however many keep-alives arrive. */
  totalMs: number;
  /** The longest that the body of an error is read for, once its status has arrived. */
  errorBodyMs: number;
  /** The pause before each retry, where the server names none. */
  backoffMs: readonly number[];
  /** The longest wait that a server may ask for. Beyond it, the request is given up. */
  longestWaitMs: number;
  wait: (ms: number, signal?: AbortSignal) => Promise<void>;
}

export function wait(ms: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const end = (): void => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', end);
      resolve();
    };
    const timer = setTimeout(end, signal?.aborted ? 0 : ms);
    signal?.addEventListener('abort', end);
  });
}

export const DEFAULT_TIMING: Timing = {
  silenceMs: 120_000,
  noteMs: 5000,
  totalMs: 900_000,
  errorBodyMs: 5000,
  backoffMs: [1000, 3000, 9000],
  longestWaitMs: 65_000,
  wait,
};

export function formatWait(ms: number): string {
  if (ms < 120_000) return plural(Math.ceil(ms / 1000), 'second');
  return ms < 7_200_000
    ? plural(Math.round(ms / 60_000), 'minute')
    : plural(Math.round(ms / 3_600_000), 'hour');
}

/** Tells `onNote` how long an answer has stood still, until it advances or the attempt stops. */
export function noteDelays(
  { noteMs, silenceMs }: Timing,
  onNote: (note: string) => void,
): { advanced: () => void; stop: () => void } {
  let hasBegun = false;
  let timer: ReturnType<typeof setTimeout> | undefined;
  function noteAfter(waitedMs: number): void {
    clearTimeout(timer);
    timer = setTimeout(() => {
      const cause = hasBegun
        ? `The answer has stalled for ${formatWait(waitedMs)}.`
        : `No answer from the server for ${formatWait(waitedMs)}. It may be loading the model, thinking, busy or stuck.`;
      onNote(`${cause} Waver gives up after ${formatWait(silenceMs)} of silence.`);
      noteAfter(waitedMs + noteMs);
    }, noteMs);
  }
  noteAfter(noteMs);
  return {
    advanced() {
      hasBegun = true;
      noteAfter(noteMs);
    },
    stop: () => clearTimeout(timer),
  };
}

export interface Watchdog {
  /** The signal aborts with an EndpointError when time is up. */
  signal: AbortSignal;
  /** Notes that some of the reply's body has arrived. */
  heard: () => void;
  stop: () => void;
}

// A server that answers one request at a time, as Ollama does, is silent to those in its queue.
// While it talks to any of ours, the clock of those still waiting starts again.
const queued = new Set<{ queue: string; restart: () => void }>();

export function startWatchdog(queue: string, { silenceMs, totalMs }: Timing): Watchdog {
  const controller = new AbortController();
  const limit = (ms: number, what: string): ReturnType<typeof setTimeout> =>
    setTimeout(() => {
      const message = `Timed out: the server ${what} ${formatWait(ms)}. Check that it is not overloaded, or try a smaller model.`;
      controller.abort(new EndpointError(message, { outlook: 'lost', timedOut: true }));
    }, ms);

  const total = limit(totalMs, 'had not finished after');
  let silence: ReturnType<typeof setTimeout> | undefined;
  const restart = (): void => {
    clearTimeout(silence);
    silence = limit(silenceMs, 'sent nothing for');
  };
  const place = { queue, restart };
  queued.add(place);
  restart();

  return {
    signal: controller.signal,
    heard() {
      queued.delete(place);
      restart();
      for (const other of queued) if (other.queue === queue) other.restart();
    },
    stop() {
      queued.delete(place);
      clearTimeout(silence);
      clearTimeout(total);
      controller.abort();
    },
  };
}
