import { useEffect } from 'react';
import { call, useWorkspace } from './workspace';

const LOOK_EVERY_MS = 1000;

/**
 * Makes every query ask again when the clock alone has changed an answer, as at the end of a snooze.
 * It looks often rather than set a timer, which a sleep or a change of the clock would upset.
 */
export function useClock(): void {
  useEffect(() => {
    let seen: string | undefined;
    let timer: ReturnType<typeof setTimeout> | undefined;
    let isMounted = true;
    const look = async (): Promise<void> => {
      // The call fails only if the worker has died, and its restart renews every query.
      const stamp = await call((api) => api.inbox.clockStamp()).catch(() => seen);
      if (!isMounted) return;
      if (seen !== undefined && stamp !== seen)
        useWorkspace.setState(({ ticks }) => ({ ticks: ticks + 1 }));
      seen = stamp;
      timer = setTimeout(() => void look(), LOOK_EVERY_MS);
    };
    void look();
    return () => {
      isMounted = false;
      clearTimeout(timer);
    };
  }, []);
}
