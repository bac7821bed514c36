/**
 * Tests for a difference by dealing each prompt's answers out between the sides at random. Three
 * ways of moving are each tested for the total and for the most extreme prompt. The six tests share
 * one level, which is found from the same deals, so that what one cannot use goes to the others.
 */
import { seededRandom } from '../random';

const WAYS = ['worse', 'better', 'changed'] as const;
export type Way = (typeof WAYS)[number];

/** The first deal is the real one. */
const DEALS = 4000;
const SEED = 1;
/** It lies below the 5% that is promised, since a gap in the data can fail a comparison too. */
const LEVEL = 0.04;
/** How the level is shared out. Missing a drop costs most. */
const WEIGHTS: Record<Way, number> = { worse: 3, better: 1, changed: 1 };
/** A total never takes more of the level than this, even where no single prompt could use its share. */
const MOST_FOR_TOTAL: Record<Way, number> = { worse: 0.02, better: 0.02, changed: 0.01 };
/** Once a way of moving is established, prompts are named until this share may be by chance. */
const FALSELY_NAMED = 0.2;
/** Measures are rounded to whole numbers at this scale, so that ties survive errors in the last digit. */
const ROUNDING = 1e6;

export interface DealtAnswer {
  right?: boolean;
  traits: readonly string[];
}

type ByWay<Value> = Record<Way, Value>;

/** How unusual one prompt is: its own p, and the small values that p could have taken. */
interface Rarity {
  p: number;
  possible: number[];
}

const UNMOVED: Rarity = { p: 1, possible: [] };

export interface Shuffled {
  /** The ways in which the sides differ beyond chance. */
  found: Way[];
  /** For each prompt, the ways in which it moved beyond chance, and its own p for each. */
  prompts: { found: Way[]; p: ByWay<number> }[];
}

const byWay = <Value>(make: (way: Way) => Value): ByWay<Value> =>
  Object.fromEntries(WAYS.map((way) => [way, make(way)])) as ByWay<Value>;

/** Returns for each value the share of them that are at least as large. */
function tailShares(values: Float64Array): Float64Array {
  const places = new Map<number, number>();
  const counts: number[] = [];
  const shares = new Float64Array(values.length);
  for (let at = 0; at < values.length; at++) {
    const key = Math.round(values[at]! * ROUNDING);
    let place = places.get(key);
    if (place === undefined) places.set(key, (place = counts.push(0) - 1));
    counts[place]!++;
    shares[at] = place;
  }
  let above = 0;
  for (const [, place] of [...places].sort(([a], [b]) => b - a))
    counts[place] = above += counts[place]!;
  for (let at = 0; at < shares.length; at++) shares[at] = counts[shares[at]!]! / shares.length;
  return shares;
}

const shareOf = (values: Float64Array, holds: (value: number) => boolean): number =>
  values.reduce((count, value) => count + Number(holds(value)), 0) / values.length;

/**
 * Measures each deal of one prompt: the gain in accuracy, and how far the traits' shares lie apart.
 * Right and wrong answers are set against their own kind, so that a gain is not also a change.
 * Returns nothing if all deals are alike.
 */
function measureDeals(
  [before, after]: readonly (readonly DealtAnswer[])[],
  random: () => number,
): { gains: Float64Array; shifts: Float64Array } | undefined {
  const answers = [...before!, ...after!];
  const kindOf = answers.map(({ right }) => (right === undefined ? 2 : Number(right)));
  const sizes = [0, 1, 2].map((kind) => kindOf.filter((own) => own === kind).length);
  const holders = new Map<string, number[]>();
  for (const [index, { traits }] of answers.entries()) {
    for (const key of traits.map((trait) => `${kindOf[index]}${trait}`))
      if (!holders.get(key)?.push(index)) holders.set(key, [index]);
  }
  const telling = [...holders.values()].filter(
    (own) => own.length > 1 && own.length < sizes[kindOf[own[0]!]!]!,
  );
  if (telling.length === 0 && sizes[0]! * sizes[1]! === 0) return undefined;
  const [gains, shifts] = [new Float64Array(DEALS), new Float64Array(DEALS)];

  const isAfter = Uint8Array.from(answers, (_, index) => Number(index >= before!.length));
  const later = new Float64Array(3);
  for (let deal = 0; deal < DEALS; deal++) {
    for (let last = deal > 0 ? answers.length - 1 : 0; last > 0; last--) {
      const other = Math.floor(random() * (last + 1));
      const side = isAfter[last]!;
      isAfter[last] = isAfter[other]!;
      isAfter[other] = side;
    }
    later.fill(0);
    for (let index = 0; index < answers.length; index++) later[kindOf[index]!]! += isAfter[index]!;
    const checked = later[0]! + later[1]!;
    const earlier = sizes[0]! + sizes[1]! - checked;
    if (checked > 0 && earlier > 0)
      gains[deal] = later[1]! / checked - (sizes[1]! - later[1]!) / earlier;
    for (const own of telling) {
      const kind = kindOf[own[0]!]!;
      const [all, dealt] = [sizes[kind]!, later[kind]!];
      if (dealt === 0 || dealt === all) continue;
      let held = 0;
      for (const index of own) held += isAfter[index]!;
      const gap = held / dealt - (own.length - held) / (all - dealt);
      shifts[deal]! += (gap * gap * dealt * (all - dealt)) / all;
    }
  }
  return { gains, shifts };
}

/** Returns the largest p at which the prompts that reach it are mostly not there by chance. */
function namingLimit(rarities: readonly Rarity[]): number {
  const limits = [...new Set(rarities.map(({ p }) => p))].filter((p) => p <= LEVEL);
  const isSound = (limit: number): boolean => {
    const byChance = rarities.reduce(
      (sum, { possible }) => sum + Math.max(0, ...possible.filter((p) => p <= limit)),
      0,
    );
    return byChance <= FALSELY_NAMED * rarities.filter(({ p }) => p <= limit).length;
  };
  return limits.sort((a, b) => b - a).find(isSound) ?? 0;
}

/** Takes in one prompt at a time, and keeps only what the totals and the extremes need. */
export class ShuffleTest {
  readonly #random = seededRandom(SEED);
  readonly #totals = byWay(() => new Float64Array(DEALS));
  /** The lowest p of any prompt in each deal. */
  readonly #lowest = byWay(() => new Float64Array(DEALS).fill(1));
  readonly #prompts: ByWay<Rarity>[] = [];

  add(sides: readonly (readonly DealtAnswer[])[]): void {
    const dealt = measureDeals(sides, this.#random);
    if (!dealt) return void this.#prompts.push(byWay(() => UNMOVED));
    const { gains, shifts } = dealt;
    const drops = new Float64Array(DEALS);
    for (let deal = 0; deal < DEALS; deal++) drops[deal] = -gains[deal]!;
    const measures = { worse: drops, better: gains, changed: shifts };
    const take = (way: Way): Rarity => {
      const [values, totals, lowest] = [measures[way], this.#totals[way], this.#lowest[way]];
      if (values.every((value) => value === values[0])) return UNMOVED;
      const shares = tailShares(values);
      const possible = new Set<number>();
      for (let deal = 0; deal < DEALS; deal++) {
        totals[deal]! += values[deal]!;
        lowest[deal] = Math.min(lowest[deal]!, shares[deal]!);
        if (shares[deal]! <= LEVEL) possible.add(shares[deal]!);
      }
      return { p: shares[0]!, possible: [...possible] };
    };
    this.#prompts.push(byWay(take));
  }

  finish(): Shuffled {
    const shares = byWay((way) => [
      tailShares(this.#totals[way]),
      tailShares(this.#lowest[way].map((p) => -p)),
    ]);
    const rarest = new Float64Array(DEALS).map((_, deal) =>
      Math.min(...WAYS.flatMap((way) => shares[way].map((own) => own[deal]! / WEIGHTS[way]))),
    );
    const isBeyondChance = (way: Way, p: number): boolean =>
      shareOf(rarest, (value) => value <= p / WEIGHTS[way]) <= LEVEL;
    const isExtreme = byWay((way) => isBeyondChance(way, shares[way][1]![0]!));
    const found = WAYS.filter((way) => {
      const ofTotal = shares[way][0]![0]!;
      return isExtreme[way] || (ofTotal <= MOST_FOR_TOTAL[way] && isBeyondChance(way, ofTotal));
    });
    const limits = byWay((way) => {
      if (!found.includes(way)) return 0;
      const extreme = isExtreme[way] ? this.#lowest[way][0]! : 0;
      return Math.max(extreme, namingLimit(this.#prompts.map((one) => one[way])));
    });
    const prompts = this.#prompts.map((one) => ({
      found: found.filter((way) => one[way].p <= limits[way]),
      p: byWay((way) => one[way].p),
    }));
    return { found, prompts };
  }
}
