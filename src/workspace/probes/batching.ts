interface Batcher<Key, Value> {
  set: (key: Key, value: Value) => void;
  /** Sends what is waiting, and leaves no timer behind. */
  flush: () => void;
}

/** Sends the latest value of each key that changed, at most once in `everyMs`. */
export function batcher<Key, Value>(
  send: (changes: [Key, Value][]) => void,
  everyMs: number,
): Batcher<Key, Value> {
  const waiting = new Map<Key, Value>();
  let timer: ReturnType<typeof setTimeout> | undefined;
  const flush = (): void => {
    clearTimeout(timer);
    timer = undefined;
    if (waiting.size > 0) send([...waiting]);
    waiting.clear();
  };
  return {
    flush,
    set(key, value) {
      waiting.set(key, value);
      timer ??= setTimeout(flush, everyMs);
    },
  };
}
