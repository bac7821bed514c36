import type { DeliveryState } from '../alerts/notice';
import type { Peak } from '../alerts/peak';
import { LONGEST_FLAP } from '../rules/engine/advance';
import type { Firing, RuleHistory } from './history';

export const FLAPS_TO_FLAPPING = 3;
// A little under a tenth, so that 49.5% is 10% past 45% in floating point too.
const MATERIAL_EXCESS = 0.1 - 1e-9;
/** The excess, and the number of episodes, that earn half of their factor's range. */
const HALF_EXCESS = 0.4;
const HALF_EPISODES = 10;

/** Three weights from 0 to 1, each with the facts behind it. */
export interface Factors {
  /** Whether anyone was told. A replayed firing lacks this factor. */
  told?: { weight: number; state: DeliveryState };
  size: { weight: number; critical: boolean };
  length: { weight: number; episodes: number; ms?: number; open: boolean; flap: boolean };
}

const BEST_FIRST: DeliveryState[] = ['sent', 'unconfirmed', 'failed', 'pending', 'suppressed'];
const TOLD_WEIGHTS: Partial<Record<DeliveryState, number>> = { sent: 0.25, unconfirmed: 0.5 };

/** How far past its bound, as a share of the bound. Anything past a bound of 0 is infinitely far. */
function excessOf({ value, threshold, direction }: Peak): number {
  const past = direction === 'above' ? value - threshold : threshold - value;
  return past > 0 ? past / Math.abs(threshold) : 0;
}

export function isMaterial({ criticalFrom, peak }: Firing): boolean {
  return criticalFrom !== undefined || (peak !== undefined && excessOf(peak) >= MATERIAL_EXCESS);
}

export function isFlap({ from, to, stopped }: Firing): boolean {
  return to !== undefined && !stopped && to - from <= LONGEST_FLAP;
}

export function bestDelivery(deliveries: readonly DeliveryState[]): DeliveryState {
  return BEST_FIRST.find((state) => deliveries.includes(state)) ?? 'not-configured';
}

/** Maps an amount to a weight from 0 towards 1, so that more always ranks higher and nothing swamps the other factors. */
const saturate = (amount: number, half: number): number => 1 - half / (amount + half);

export function factorsOf(
  firing: Firing,
  { latest, latestTime }: Pick<RuleHistory, 'latest' | 'latestTime'>,
): Factors {
  const state = firing.deliveries && bestDelivery(firing.deliveries);
  const critical = firing.criticalFrom !== undefined;
  const excess = firing.peak && excessOf(firing.peak);
  const reach = excess === undefined ? 0.5 : saturate(excess, HALF_EXCESS);
  const open = firing.to === undefined;
  const flap = isFlap(firing);
  const episodes = (firing.to ?? latest + 1) - firing.from;
  const ms =
    latestTime === undefined ? 0 : (firing.toTime ?? latestTime) - (firing.fromTime ?? NaN);
  return {
    told: state && { state, weight: TOLD_WEIGHTS[state] ?? 1 },
    size: { critical, weight: critical ? 0.5 + reach / 2 : reach },
    length: {
      episodes,
      ms: ms > 0 ? ms : undefined,
      open,
      flap,
      weight: (open ? 0.6 : flap ? 0.05 : 0.2) + 0.4 * saturate(episodes, HALF_EPISODES),
    },
  };
}

export function urgencyOf({ told, size, length }: Factors): number {
  return (told?.weight ?? 1) * size.weight * length.weight;
}
