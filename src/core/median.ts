/** Returns the middle value, or the higher of the middle two, so that it is one that occurred. */
export function upperMedian(values: readonly number[]): number | undefined {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}
