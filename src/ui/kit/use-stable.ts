import { useCallback, useLayoutEffect, useRef } from 'react';

/** Wraps the latest `handler` in one lasting function, so that a memoised view is not redrawn. */
export function useStable<Args extends unknown[]>(
  handler: (...args: Args) => void,
): (...args: Args) => void {
  const latest = useRef(handler);
  useLayoutEffect(() => {
    latest.current = handler;
  });
  return useCallback((...args) => latest.current(...args), []);
}
