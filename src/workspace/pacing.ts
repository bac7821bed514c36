const SLICE_MS = 12;

// A message, unlike a timer, is neither clamped to 4 ms nor throttled in a hidden tab.
function nextTurn(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

/** Await the result often in long work: it lets other calls in, and throws once cancelled. */
export function pacer(signal: AbortSignal): () => Promise<void> {
  let due = performance.now() + SLICE_MS;
  return async () => {
    if (performance.now() >= due) {
      await nextTurn();
      due = performance.now() + SLICE_MS;
    }
    signal.throwIfAborted();
  };
}
