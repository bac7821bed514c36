export interface Progress {
  /** What is being done, such as "Reading". */
  label: string;
  /** The share done, from 0 to 1. It is absent when the total is unknown. */
  fraction?: number;
}

/** The caller's handle on long work: it can cancel it, and hears how it goes. */
export interface Task<Update = Progress> {
  signal: AbortSignal;
  report: (update: Update) => void;
}

export function unwatchedTask<Update = Progress>(): Task<Update> {
  return { signal: new AbortController().signal, report: () => {} };
}
