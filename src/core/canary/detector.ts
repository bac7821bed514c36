/**
 * Tells when the log probabilities of a few fixed prompts have moved beyond their usual noise.
 *
 * A provider may answer from several backends, so a mean would describe none of them. Each prompt
 * keeps its first readings instead, and a new one is judged by the share of those that it resembles.
 * A change is a streak of unusual rounds that is too long for chance and that agrees with itself.
 */
import { upperMedian } from '../median';
import { distanceBetween, type Reading } from './reading';

/** A reading for each prompt, in their order, and null where a prompt gave none. */
export type Round = (Reading | null)[];

interface UsualReadings {
  readings: Reading[];
  /** Two readings resemble each other if they lie no further apart than this. */
  noise: number;
}

interface UnusualRound {
  episode: number;
  readings: Round;
  /** How often the usual model gives a round like this one. */
  chance: number;
}

export interface CanaryState {
  /** One for each prompt. */
  usual: UsualReadings[];
  /** How many readings a prompt needs before it is judged. */
  needed: number;
  /** The latest unusual rounds in a row or, during a change, the latest of the change. */
  streak: UnusualRound[];
  /** The fading share of readings that lay far from every usual one, in rounds that were usual. */
  strays?: number;
  /** `usualRounds` counts the latest rounds in a row that looked like the model before the change. */
  change?: { since: number; distance: number; usualRounds: number };
}

export interface CanaryStep {
  state: CanaryState;
  /** How far the round lies from the usual readings. It is absent while there are none. */
  distance?: number;
}

/** A round with fewer readings than this is a fault, and is neither judged nor learnt. */
export const FEWEST_READINGS = 4;
const LEARNING_ROUNDS = 10;
/** The usual readings are then fixed, so that a slow drift cannot carry them along. */
const MOST_USUAL_READINGS = 48;
const LONGEST_STREAK = 16;
const ROUNDS_TO_FIRE = 3;
const ROUNDS_TO_RETURN = 2;

/** A reading is usual if it resembles this share of the usual ones, which three backends allow. */
const USUAL_SHARE = 0.25;
const NOISE_MARGIN = 1.5;
/** Batching and caching move an f16 model's readings by up to 0.01, and q8 moves them by 0.1. */
const LEAST_NOISE = 0.02;
/** A streak is a change at this chance. Three rounds unlike any before just reach it. */
const CHANCE_OF_CHANGE = 1e-6;
const CHANCE_OF_UNSEEN = 0.009;
const STRAYS_FADE = 0.1;
/** Rounds agree if their distance to each other is below this part of that to the usual ones. */
const AGREEMENT = 0.75;

function quantile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.max(0, Math.ceil(values.length * share) - 1)]!;
}

/** Returns the least value that more than half of the values do not exceed. */
function majority(values: readonly number[]): number {
  return upperMedian(values) ?? Infinity;
}

function distancesTo(readings: readonly (Reading | null | undefined)[], from: Reading): number[] {
  return readings.flatMap((other) => (other && other !== from ? distanceBetween(from, other) : []));
}

/** Returns each reading's distances to the others. */
function distancesAmong(readings: readonly Reading[]): number[][] {
  const rows = readings.map((): number[] => []);
  for (const [row, reading] of readings.entries()) {
    for (const [column, other] of readings.slice(0, row).entries()) {
      const distance = distanceBetween(reading, other);
      rows[row]!.push(distance);
      rows[column]!.push(distance);
    }
  }
  return rows;
}

function learn(usual: readonly UsualReadings[], rounds: readonly Round[]): UsualReadings[] {
  return Array.from({ length: rounds[0]?.length ?? 0 }, (_, prompt) => {
    const before = usual[prompt] ?? { readings: [], noise: LEAST_NOISE };
    const added = rounds.map((round) => round[prompt] ?? null).filter((one) => one !== null);
    const readings = [...before.readings, ...added].slice(0, MOST_USUAL_READINGS);
    if (readings.length === before.readings.length) return before;
    const reaches = distancesAmong(readings).map((row) => quantile(row, USUAL_SHARE) ?? 0);
    return { readings, noise: Math.max(LEAST_NOISE, NOISE_MARGIN * quantile(reaches, 0.5)) };
  });
}

/** How one reading stands to the usual ones of its prompt. */
interface Comparison {
  prompt: number;
  reading: Reading;
  distance: number;
  isUsual: boolean;
  isStray: boolean;
  chance: number;
}

function compare({ usual, streak }: CanaryState, round: Round, needed: number): Comparison[] {
  return round.flatMap((reading, prompt) => {
    const { readings = [], noise = 0 } = usual[prompt] ?? {};
    if (!reading || readings.length < needed) return [];
    const distances = distancesTo(readings, reading);
    const alike = distances.filter((distance) => distance <= noise).length;
    // Few readings can understate a backend's share, so the estimate leans towards a half, and
    // counts the streak so far as that backend's.
    const share = (alike + streak.length + 2) / (readings.length + streak.length + 4);
    const chance = alike === 0 ? CHANCE_OF_UNSEEN : share;
    const distance = quantile(distances, USUAL_SHARE);
    const isStray = distances.every((one) => one > 2 * noise);
    return { prompt, reading, distance, isUsual: distance <= noise, isStray, chance };
  });
}

/** Returns how far a round lies from the nearest of `others`, as a part of its distance from usual. */
function remoteness(round: readonly Comparison[], others: readonly UnusualRound[]): number {
  const ratios = round.flatMap(({ prompt, reading, distance }) => {
    const earlier = others.map(({ readings }) => readings[prompt]);
    const distances = distancesTo(earlier, reading);
    return distances.length > 0 ? Math.min(...distances) / Math.max(distance, 1e-9) : [];
  });
  return majority(ratios);
}

export function newCanary(): CanaryState {
  return { usual: [], needed: LEARNING_ROUNDS, streak: [] };
}

export function isReadable(round: Round): boolean {
  return round.filter(Boolean).length >= FEWEST_READINGS;
}

/** Returns how many rounds' worth of readings have been learnt. */
export function roundsLearnt({ usual }: CanaryState): number {
  const counts = usual.map(({ readings }) => readings.length);
  return counts.sort((a, b) => b - a)[FEWEST_READINGS - 1] ?? 0;
}

/** Whether the streak is too long to be the usual model's doing. */
export function isBeyondChance({ streak }: Pick<CanaryState, 'streak'>): boolean {
  return streak.reduce((product, { chance }) => product * chance, 1) <= CHANCE_OF_CHANGE;
}

/** Judges the round that makes `episode`, and learns from it. */
export function advanceCanary(state: CanaryState, round: Round, episode: number): CanaryStep {
  if (!isReadable(round)) return { state };
  const { usual, needed, change } = state;
  const compared = compare(state, round, needed);
  const isJudged = compared.length >= FEWEST_READINGS;
  const distances = (isJudged ? compared : compare(state, round, 1)).map((one) => one.distance);
  const distance = distances.length > 0 ? majority(distances) : undefined;
  if (!isJudged || distance === undefined) {
    const isInDoubt = state.streak.length > 0;
    return { state: isInDoubt ? state : { ...state, usual: learn(usual, [round]) }, distance };
  }

  const isUsual = compared.filter((one) => one.isUsual).length * 2 >= compared.length;
  const chance = majority(compared.map((one) => one.chance));
  const streak = [...state.streak, { episode, readings: round, chance }].slice(-LONGEST_STREAK);
  const step = (changes: Partial<CanaryState>): CanaryStep => ({
    state: { ...state, ...changes },
    distance,
  });

  if (change) {
    if (!isUsual) return step({ streak, change: { ...change, distance, usualRounds: 0 } });
    // A shift at the edge of the noise looks usual now and then, but still lies nearer to itself.
    const usualRounds = remoteness(compared, state.streak) >= 1 ? change.usualRounds + 1 : 0;
    if (usualRounds < ROUNDS_TO_RETURN) return step({ change: { ...change, usualRounds } });
    return step({ streak: [], change: undefined });
  }
  if (isUsual) {
    // A short streak that has ended came from a rare backend, which is part of what is usual.
    const passed = isBeyondChance(state) ? [] : state.streak.map(({ readings }) => readings);
    const share = compared.filter(({ isStray }) => isStray).length / compared.length;
    const strays = (state.strays ?? 0) * (1 - STRAYS_FADE) + share * STRAYS_FADE;
    return step({ usual: learn(usual, [...passed, round]), streak: [], strays });
  }
  // A server that has only grown noisier lies as far from its last round as from the usual ones.
  if (!isBeyondChance({ streak }) || remoteness(compared, state.streak) >= AGREEMENT)
    return step({ streak });
  // Noise or a rare backend may have opened a long streak before the change did.
  const firstAlike = streak.findIndex((earlier) => remoteness(compared, [earlier]) < AGREEMENT);
  const changed = streak.slice(Math.max(0, Math.min(firstAlike, streak.length - ROUNDS_TO_FIRE)));
  return step({
    streak: changed,
    change: { since: changed[0]!.episode, distance, usualRounds: 0 },
  });
}

/**
 * Makes the rounds of the change the usual ones. A server that has answered from one backend is
 * judged again at once. Where it mixes several, a few rounds cannot have shown them all.
 */
export function acceptCanary(state: CanaryState): CanaryState {
  if (!state.change) return state;
  const rounds = state.streak.map(({ readings }) => readings);
  const likenesses = state.usual.map(({ readings, noise }) => {
    const distances = distancesAmong(readings).flat();
    return distances.filter((distance) => distance <= noise).length / (distances.length || 1);
  });
  const isUnmixed = quantile(likenesses, 0.5) >= 0.9;
  return {
    usual: learn([], rounds),
    needed: isUnmixed ? ROUNDS_TO_FIRE : LEARNING_ROUNDS,
    streak: [],
  };
}
