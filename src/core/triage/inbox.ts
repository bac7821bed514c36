import { type Assessment, type Blind, type Flapping, type LeftOut, type Omission } from './assess';
import type { FlapFix } from './fix';
import type { RuleOnSeries } from './history';
import { itemsOf, type Item } from './items';

export const SHOWN = 5;

export interface FlappingRule {
  ruleId: string;
  rule: string;
  /** Most flaps first. */
  on: Flapping[];
  fix?: FlapFix;
}

/** The one item for all the rules that flap or are blind. */
export interface Bundle {
  flapping: FlappingRule[];
  blind: Blind[];
}

export interface Inbox {
  items: Item[];
  /** The bundle ranks last, so it is the first to be held back. */
  bundle?: Bundle;
  heldBack: number;
  holdsBundle: boolean;
  /** Shown and held back together. */
  total: number;
  leftOut: LeftOut;
  /** The members of each item and of the bundle, shown or not, so that all can be acknowledged. */
  all: { items: RuleOnSeries[][]; bundled: RuleOnSeries[] };
}

function byRule(all: Flapping[]): FlappingRule[] {
  const rules = new Map<string, FlappingRule>();
  for (const one of all.sort((a, b) => b.flaps - a.flaps)) {
    const { ruleId, rule } = one;
    if (!rules.has(ruleId)) rules.set(ruleId, { ruleId, rule, on: [] });
    rules.get(ruleId)!.on.push(one);
  }
  return [...rules.values()];
}

export function inboxOf(assessments: readonly Assessment[], limit: number = SHOWN): Inbox {
  const items = itemsOf(assessments);
  const flapping = byRule(assessments.flatMap((one) => one.flapping ?? []));
  const blind = assessments.flatMap((one) => one.blind ?? []);
  const hasBundle = flapping.length + blind.length > 0;
  const total = items.length + Number(hasBundle);
  const leftOut: LeftOut = {};
  for (const one of assessments) {
    for (const [reason, count] of Object.entries(one.leftOut) as [Omission, number][]) {
      leftOut[reason] = (leftOut[reason] ?? 0) + count;
    }
  }
  // Without priorities the flapping rules are a list of their own, and take no item's place.
  const isApart = items.length > 0 && items[0]!.priority === undefined;
  const showsBundle = hasBundle && (isApart || total <= limit);
  const shown = items.slice(0, limit);
  return {
    items: shown,
    bundle: showsBundle ? { flapping, blind } : undefined,
    heldBack: total - shown.length - Number(showsBundle),
    holdsBundle: hasBundle && !showsBundle,
    total,
    leftOut,
    all: {
      items: items.map(({ members }) => members),
      bundled: assessments.flatMap((one) => one.flapping ?? one.blind ?? []),
    },
  };
}
