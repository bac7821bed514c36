import { FORMAT_VERSION } from './layout';

export interface Announcement {
  /** Whether the write found the disk full. */
  full: boolean;
  /** Whether the write left no log of what it changed. */
  afresh?: true;
}

/** How a tab takes turns with the other tabs of the same origin, and tells them of changes. */
export interface Tabs {
  exclusively: <T>(lock: string, work: () => Promise<T>) => Promise<T>;
  sharing: <T>(lock: string, work: () => Promise<T>) => Promise<T>;
  /** Does nothing if anyone holds the lock. */
  ifAlone: (lock: string, work: () => Promise<void>) => Promise<void>;
  /** Whether any tab holds the lock, or waits for it. */
  isTaken: (lock: string) => Promise<boolean>;
  /** Tells the other tabs of a write. */
  announce: (write: Announcement) => void;
  onAnnouncement: (listener: (write: Announcement) => void) => void;
}

/**
 * Names a lock that a tab holds for as long as it leads a job. A tab of an earlier release can no
 * longer write, so the name holds the format, and such a tab cannot keep the job from the others.
 */
export function leadLock(job: string): string {
  return `format-${FORMAT_VERSION}/${job}`;
}

/** Takes turns within this tab only. It cannot see other tabs, so it never assumes that it is alone. */
export function singleTab(): Tabs {
  const queues = new Map<string, Promise<unknown>>();
  return {
    exclusively: (lock, work) => {
      const turn = (queues.get(lock) ?? Promise.resolve()).then(work, work);
      const forget = (): unknown => queues.get(lock) === turn && queues.delete(lock);
      queues.set(lock, turn);
      void turn.then(forget, forget);
      return turn;
    },
    sharing: (_lock, work) => work(),
    ifAlone: () => Promise.resolve(),
    isTaken: (lock) => Promise.resolve(queues.has(lock)),
    announce: () => {},
    onAnnouncement: () => {},
  };
}

export function browserTabs(name: string): Tabs {
  const channel = new BroadcastChannel(name);
  const broadcast: Pick<Tabs, 'announce' | 'onAnnouncement'> = {
    announce: (write) => channel.postMessage(write),
    // A tab of an earlier release posts null.
    onAnnouncement: (listener) =>
      channel.addEventListener('message', ({ data }: MessageEvent<Announcement | null>) =>
        listener(data ?? { full: false }),
      ),
  };
  // Pages on plain http, other than localhost, have no Web Locks.
  const locks = navigator.locks as LockManager | undefined;
  if (!locks) return { ...singleTab(), ...broadcast };
  return {
    ...broadcast,
    exclusively: async (lock, work) => locks.request(`${name}/${lock}`, work),
    sharing: async (lock, work) => locks.request(`${name}/${lock}`, { mode: 'shared' }, work),
    ifAlone: async (lock, work) => {
      await locks.request(`${name}/${lock}`, { ifAvailable: true }, (held) => held && work());
    },
    isTaken: async (lock) => {
      const { held = [], pending = [] } = await locks.query();
      return [...held, ...pending].some((each) => each.name === `${name}/${lock}`);
    },
  };
}
