import type { Range } from '../episodes/axis';
import { fromRows, type Episodes } from '../episodes/columns';
import { seededRandom } from '../random';

const STEP_MS = 600_000;
const STEPS_A_DAY = 144;
const DAYS = 30;

/** The slowdowns at night stay below an ordinary afternoon, so no fixed threshold finds them all. */
const SLOWDOWNS = [
  { day: 9, hour: 14, hours: 3, addedMs: 700 },
  { day: 13, hour: 2, hours: 3, addedMs: 420 },
  { day: 18, hour: 10, hours: 2, addedMs: 600 },
  { day: 23, hour: 1, hours: 4, addedMs: 380 },
  { day: 27, hour: 17, hours: 2, addedMs: 800 },
];

/** Makes up a month of latency with a daily cycle and lone spikes, to the last midnight UTC. */
export function syntheticLatency(now: number): { episodes: Episodes; incidents: Range[] } {
  const start = (Math.floor(now / STEP_MS / STEPS_A_DAY) - DAYS) * STEPS_A_DAY * STEP_MS;
  const stepAt = (day: number, hour: number): number => (day + hour / 24) * STEPS_A_DAY;
  const slowdowns = SLOWDOWNS.map(({ day, hour, hours, addedMs }) => ({
    first: Math.round(stepAt(day, hour)),
    last: Math.round(stepAt(day, hour + hours)) - 1,
    addedMs,
  }));
  const random = seededRandom(1);
  const rows = Array.from({ length: DAYS * STEPS_A_DAY }, (_, step) => {
    const usual = 800 - 250 * Math.cos(2 * Math.PI * (step / STEPS_A_DAY - 1 / 8));
    const noise = 60 * (random() + random() + random() - 1.5);
    const spike = random() < 0.003 ? 400 + 500 * random() : 0;
    const added = slowdowns.find(({ first, last }) => step >= first && step <= last)?.addedMs ?? 0;
    return { time: start + step * STEP_MS, latency_ms: Math.round(usual + noise + spike + added) };
  });
  return {
    episodes: fromRows(rows),
    incidents: slowdowns.map(({ first, last }) => ({
      from: rows[first]!.time,
      to: rows[last]!.time,
    })),
  };
}
