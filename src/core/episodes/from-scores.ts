import { authorityLevel, bandOf, stepAtMost } from './bands';
import {
  latestValue,
  mapColumns,
  missingColumn,
  valueAt,
  type Episode,
  type Episodes,
} from './columns';
import type { FieldName } from './fields';

export const DEFAULT_EMA_WEIGHT = 0.3;
export const GHOST_CONFIRMED_AT = 3;
const WARN_ABOVE = stepAtMost(0.45);

/** Why a measurement had too few usable samples, as its `fault_code`. */
export const FAULT_CODES = { empty: 1, refused: 2, failed: 3, unscored: 4 } as const;
export type FaultCause = keyof typeof FAULT_CODES;

export function faultCauseOf(code: number | undefined): FaultCause | undefined {
  return (Object.keys(FAULT_CODES) as FaultCause[]).find((cause) => FAULT_CODES[cause] === code);
}

/** What one probe, or one run of prediction scores, found. */
export interface Measurement {
  /** The CI in steps. A fault or a single answer has none. */
  ci?: number;
  fault?: FaultCause;
  /** Whether it misses what it was compared against; absent when there was nothing to compare. */
  offTarget?: boolean;
}

/** What the next episode needs from those before it. */
export interface Carry {
  ema?: number;
  ghostStreak: number;
}

/** What follows on from these episodes. Where they have no value, the one `before` them stands. */
export function carryAfter(episodes: Episodes, before?: Carry): Carry {
  return {
    ema: latestValue(episodes, 'ci_ema_out') ?? before?.ema,
    ghostStreak: latestValue(episodes, 'ghost_suspect_streak') ?? before?.ghostStreak ?? 0,
  };
}

export function meanScore(scores: readonly number[]): number {
  return Math.round(scores.reduce((sum, score) => sum + score, 0) / scores.length);
}

function nextEma(previous: number | undefined, ci: number, weight: number): number {
  return previous === undefined ? ci : Math.round(weight * ci + (1 - weight) * previous);
}

/** An episode without a CI leaves the carry alone: the EMA and the ghost streak resume after it. */
export function nextEpisode(
  carry: Carry,
  { ci, fault, offTarget }: Measurement,
  emaWeight: number = DEFAULT_EMA_WEIGHT,
): { episode: Episode; carry: Carry } {
  if (fault) return { episode: { fault: true, fault_code: FAULT_CODES[fault] }, carry };
  if (ci === undefined) return { episode: { fault: false, fault_code: 0 }, carry };

  const ema = nextEma(carry.ema, ci, emaWeight);
  const episode: Episode = {
    ci_out: ci,
    ci_ema_out: ema,
    al_out: authorityLevel(ema),
    warn: ci > WARN_ABOVE,
    fault: false,
    fault_code: 0,
  };
  if (offTarget === undefined) return { episode, carry: { ...carry, ema } };

  const suspect = offTarget && bandOf(ci).id === 'stable';
  const ghostStreak = suspect ? carry.ghostStreak + 1 : 0;
  episode.ghost_suspect = suspect;
  episode.ghost_confirmed = ghostStreak >= GHOST_CONFIRMED_AT;
  episode.ghost_suspect_streak = ghostStreak;
  return { episode, carry: { ema, ghostStreak } };
}

/** Episodes that Waver computed, with their EMA and ghost streak going on from `carry`. */
export function continueFrom(carry: Carry, episodes: Episodes, emaWeight?: number): Episodes {
  const continued = mapColumns(episodes, episodes.length, (column) => column.slice());
  for (let index = 0; index < episodes.length; index++) {
    const ci = valueAt(episodes, 'ci_out', index);
    if (ci === undefined) continue;
    const suspect = valueAt(episodes, 'ghost_suspect', index);
    const offTarget = suspect === undefined ? undefined : suspect === 1;
    const next = nextEpisode(carry, { ci, offTarget }, emaWeight);
    carry = next.carry;
    for (const [name, value] of Object.entries(next.episode)) {
      continued.columns.get(name)![index] = Number(value);
    }
  }
  return continued;
}

/**
 * Works out the EMA and AL anew, each from the episodes of the same prompt alone. `prompts` has a
 * key for each episode, and an episode without one keeps its values.
 */
export function withTrendByPrompt(
  episodes: Episodes,
  prompts: readonly (string | undefined)[],
  emaWeight: number = DEFAULT_EMA_WEIGHT,
): Episodes {
  const [ema, al] = ['ci_ema_out', 'al_out'].map((name) => episodes.columns.get(name)?.slice());
  if (!ema || !al) return episodes;
  const latest = new Map<string, number>();
  prompts.forEach((prompt, index) => {
    const ci = valueAt(episodes, 'ci_out', index);
    if (prompt === undefined || ci === undefined) return;
    ema[index] = nextEma(latest.get(prompt), ci, emaWeight);
    al[index] = authorityLevel(ema[index]);
    latest.set(prompt, ema[index]);
  });
  const columns = new Map(episodes.columns).set('ci_ema_out', ema).set('al_out', al);
  return { length: episodes.length, columns };
}

/** Whether `deriveMissing` would fill anything in. */
export function canDerive(episodes: Episodes): boolean {
  const [ci, ema, al] = ['ci_out', 'ci_ema_out', 'al_out'].map((name) =>
    episodes.columns.get(name),
  );
  for (let index = 0; index < episodes.length; index++) {
    const hasEma = ema !== undefined && ema[index]! >= 0;
    if (hasEma ? !(al && al[index]! >= 0) : ci && ci[index]! >= 0) return true;
  }
  return false;
}

/** Fills in EMA and AL where they are missing. Values that are there stay as they are. */
export function deriveMissing(
  episodes: Episodes,
  emaWeight: number = DEFAULT_EMA_WEIGHT,
): { episodes: Episodes; derived: FieldName[] } {
  const copyOf = (name: FieldName) =>
    episodes.columns.get(name)?.slice() ?? missingColumn(name, episodes.length);
  const filled = { ci_ema_out: copyOf('ci_ema_out'), al_out: copyOf('al_out') };
  const derived = new Set<keyof typeof filled>();
  let previous: number | undefined;
  for (let index = 0; index < episodes.length; index++) {
    if (Number.isNaN(filled.ci_ema_out[index])) {
      const ci = valueAt(episodes, 'ci_out', index);
      if (ci === undefined) continue;
      filled.ci_ema_out[index] = nextEma(previous, ci, emaWeight);
      derived.add('ci_ema_out');
    }
    previous = filled.ci_ema_out[index]!;
    if (Number.isNaN(filled.al_out[index])) {
      filled.al_out[index] = authorityLevel(previous);
      derived.add('al_out');
    }
  }
  const columns = new Map(episodes.columns);
  for (const name of derived) columns.set(name, filled[name]);
  return { episodes: { length: episodes.length, columns }, derived: [...derived] };
}
