/** Live rules: judging episodes as they arrive, and storing the firings and notices. */
export type { Arrival } from './arrival';
export { evaluateLive } from './evaluate';
export { emptyLedger, heldLedgers, type Ledger } from './ledgers';
export { markLive, rewindLive } from './rewind';
export { watchId, watchIdIn } from './step';
export { stopWatch } from './stop';
export { WatchCalls } from './watch-calls';
