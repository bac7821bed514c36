/** Sets an entry as the newest of a cache, and drops the oldest while there are more than `most`. */
export function keepRecent<Key, Value>(
  cache: Map<Key, Value>,
  key: Key,
  value: Value,
  most: number,
): void {
  cache.delete(key);
  cache.set(key, value);
  while (cache.size > most) cache.delete(cache.keys().next().value!);
}
