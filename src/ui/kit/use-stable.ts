import { useCallback, useLayoutEffect, useRef } from 'react';

/** The latest `handler` under one identity, so that it does not redraw a memoised view. */
export function useStable<Args extends unknown[]>(
  handler: (...args: Args) => void,
): (...args: Args) => void {
  const latest = useRef(handler);
  useLayoutEffect(() => {
    latest.current = handler;
  });
  return useCallback((...args) => latest.current(...args), []);
}
