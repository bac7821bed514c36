import { useState } from 'react';

function isSameData(a: unknown, b: unknown): boolean {
  if (Object.is(a, b)) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b) return false;
  const entries = Object.entries(a);
  return (
    entries.length === Object.keys(b).length &&
    entries.every(([key, value]) => key in b && isSameData(value, Reflect.get(b, key)))
  );
}

/**
 * Counts how often plain `data` has changed by value. The count serves as its key where JSON
 * would copy megabytes of answers at every render.
 */
export function useChangeCount(data: unknown): number {
  const [seen, see] = useState({ data, count: 0 });
  if (isSameData(seen.data, data)) return seen.count;
  see({ data, count: seen.count + 1 });
  return seen.count + 1;
}
