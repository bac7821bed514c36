import { HOUR_MS } from '../../core/time';

/** The ranges that count back from the end of the data. `id` is their name in the address. */
export const QUICK_RANGES = [
  { id: '1h', label: 'Last hour', length: HOUR_MS },
  { id: '24h', label: 'Last 24 hours', length: 24 * HOUR_MS },
  { id: '7d', label: 'Last 7 days', length: 7 * 24 * HOUR_MS },
  { id: '30d', label: 'Last 30 days', length: 30 * 24 * HOUR_MS },
] as const;

export type QuickRange = (typeof QUICK_RANGES)[number];
