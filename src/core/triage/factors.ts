import { hasGoneOut, type DeliveryState } from '../alerts/notice';
import type { Peak } from '../alerts/peak';
import { ANSWERS_CHANGED } from '../episodes/fields';
import { LONGEST_FLAP } from '../rules/engine/advance';
import { boundOf } from '../rules/language/bound';
import { usesOf } from '../rules/language/names';
import { parse } from '../rules/language/parsing/parse';
import type { Rule } from '../rules/rule';
import type { Firing, Grounds, Period, RuleHistory } from './history';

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

const OUTAGES = ['not_answering', 'fault'];
const BEST_FIRST: DeliveryState[] = ['sent', 'unconfirmed', 'failed', 'pending', 'suppressed'];

/** How far past its bound, as a share of the bound. Anything past a bound of 0 is infinitely far. */
function excessOf({ value, threshold, direction }: Peak): number {
  const past = direction === 'above' ? value - threshold : threshold - value;
  return past > 0 ? past / Math.abs(threshold) : 0;
}

export function groundsOf(rule: Pick<Rule, 'when' | 'for'>): Grounds {
  const parsed = parse(rule.when);
  if (parsed.ok && usesOf(parsed.tree).names.includes(ANSWERS_CHANGED)) return 'change';
  if (OUTAGES.includes(rule.when.trim())) return 'outage';
  const waits = rule.for !== undefined && !(Number(rule.for) <= 1);
  return waits || !boundOf(rule.when) ? 'condition' : 'threshold';
}

/** Whether the firing counts however slight and short it was. */
export function isDecisive({ criticalFrom, grounds = 'threshold' }: Firing): boolean {
  return criticalFrom !== undefined || grounds !== 'threshold';
}

/** Whether the firing has a bound, and stayed within a tenth of it without turning critical. */
export function isSlight({ criticalFrom, peak }: Firing): boolean {
  return criticalFrom === undefined && peak !== undefined && excessOf(peak) < MATERIAL_EXCESS;
}

export function isMaterial(firing: Firing): boolean {
  return isDecisive(firing) || (firing.peak !== undefined && !isSlight(firing));
}

export function isFlap({ from, to, stopped, grounds }: Firing): boolean {
  return to !== undefined && !stopped && grounds !== 'change' && to - from <= LONGEST_FLAP;
}

/** Whether a blind spell met an outage and ended with it, so that the outage's item says it all. */
export function isExplained({ from, to = Infinity }: Period, outages: readonly Period[]): boolean {
  return outages.some((outage) => {
    const end = outage.to ?? Infinity;
    return from <= end && to >= outage.from && to <= end;
  });
}

/** Whether every channel has the firing's notices, as far as can be known. */
export function isDelivered({ deliveries = [], lapses = [] }: Firing): boolean {
  return deliveries.includes('sent') && lapses.every(({ state }) => state === 'unconfirmed');
}

function bestDelivery(deliveries: readonly DeliveryState[]): DeliveryState {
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
  // A change is 1 or 0, so its distance past a bound says nothing.
  const excess = firing.grounds === 'change' ? undefined : firing.peak && excessOf(firing.peak);
  const reach = excess === undefined ? 0.5 : saturate(excess, HALF_EXCESS);
  const open = firing.to === undefined;
  const flap = isFlap(firing);
  const episodes = (firing.to ?? latest + 1) - firing.from;
  const ms =
    latestTime === undefined ? 0 : (firing.toTime ?? latestTime) - (firing.fromTime ?? NaN);
  return {
    told: state && { state, weight: isDelivered(firing) ? 0.25 : hasGoneOut({ state }) ? 0.5 : 1 },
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
