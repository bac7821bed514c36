export const SECOND_MS = 1000;
export const MINUTE_MS = 60 * SECOND_MS;
export const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;

/** Writes a time for a reader whose zone is unknown, such as "2030-01-31 09:15 UTC". */
export function formatUtc(time: number, precision: 'minute' | 'second' = 'minute'): string {
  const written = new Date(time).toISOString().slice(0, precision === 'minute' ? 16 : 19);
  return `${written.replace('T', ' ')} UTC`;
}
