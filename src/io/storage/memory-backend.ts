import { firstIndex } from '../../core/first-index';
import { CLEAR, LAST_CHARACTER, type Backend, type Scan } from './backend';

const LARGE_WRITE = 1000;

/** This backend serves a browser without storage, where everything lasts until the tab closes. */
export function memoryBackend(): Backend {
  const values = new Map<string, unknown>();
  /** Every key in order. A large write drops the list, and the next scan sorts it anew. */
  let sorted: string[] | undefined;
  const placeOf = (key: string): number => {
    const keys = (sorted ??= [...values.keys()].sort());
    return firstIndex(keys.length, (index) => keys[index]! >= key);
  };
  const scanKeys = (prefix: string, scan: Scan = {}): string[] => {
    const { from = '', to = LAST_CHARACTER, skip = 0, limit = Infinity } = scan;
    const [start, end] = [placeOf(prefix + from), placeOf(prefix + to)];
    return scan.backwards
      ? sorted!.slice(Math.max(start, end - skip - limit), Math.max(0, end - skip)).reverse()
      : sorted!.slice(start + skip, Math.min(end, start + skip + limit));
  };
  const set = (key: string, value: unknown): void => {
    if (value === undefined) {
      if (values.delete(key)) sorted?.splice(placeOf(key), 1);
      return;
    }
    if (!values.has(key)) sorted?.splice(placeOf(key), 0, key);
    values.set(key, value);
  };
  return {
    read: (keys) => Promise.resolve(keys.map((key) => values.get(key))),
    keys: (prefix, scan) => Promise.resolve(scanKeys(prefix, scan)),
    entries: (prefix, scan) =>
      Promise.resolve(scanKeys(prefix, scan).map((key) => [key, values.get(key)])),
    count: (prefix, scan) => Promise.resolve(scanKeys(prefix, scan).length),
    write: (writes) => {
      if (writes.size >= LARGE_WRITE) sorted = undefined;
      for (const [key, value] of writes) {
        if (value !== CLEAR) set(key, value);
        else {
          for (const doomed of scanKeys(key)) values.delete(doomed);
          sorted = undefined;
        }
      }
      return Promise.resolve();
    },
  };
}
