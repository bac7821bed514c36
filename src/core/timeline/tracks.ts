import { spanOf } from '../episodes/axis';
import type { Episodes } from '../episodes/columns';
import { TIME } from '../episodes/fields';
import { STATE, type Replay } from '../rules/engine/replay';
import { compileRule, type Rule } from '../rules/rule';
import type { Lane } from './lane';
import { trackOf, type Placed } from './stretches';

type PlacedFiring = Placed & { criticalFrom?: number; criticalTime?: number };
type Tracks = Pick<Lane, 'tracks' | 'critical' | 'escalations'>;
export type FiringTracks = Omit<Tracks, 'tracks'> & {
  tracks: Pick<Lane['tracks'], 'firing' | 'critical'>;
};

/** The firings must be in order. */
export function firingTracks(firings: readonly PlacedFiring[]): FiringTracks {
  const critical = new Uint8Array(firings.length);
  const escalations: number[] = [];
  const criticalParts: Placed[] = [];
  firings.forEach(({ criticalFrom, criticalTime, fromTime, to, toTime }, index) => {
    if (criticalFrom === undefined) return;
    critical[index] = 1;
    escalations.push(index);
    criticalParts.push({ from: criticalFrom, fromTime: criticalTime ?? fromTime, to, toTime });
  });
  return {
    critical,
    escalations: new Int32Array(escalations),
    tracks: { firing: trackOf(firings), critical: trackOf(criticalParts) },
  };
}

/** The point from which a rule no longer watches, once it has reached its trigger limit. */
export function afterLimit({ triggerLimit }: Rule, firings: readonly Placed[]): Placed | undefined {
  const { to, toTime } = firings.at(-1) ?? {};
  const isSpent = firings.length >= (triggerLimit ?? Infinity) && to !== undefined;
  return isSpent ? { from: to, fromTime: toTime ?? NaN } : undefined;
}

/** The first episode at or after a time; one past the last if there is none. */
export function episodeFrom(episodes: Episodes, time: number): number {
  return spanOf(episodes, 'time', { from: time, to: Infinity }).start + 1;
}

export function replayedTracks(rule: Rule, episodes: Episodes, replay: Replay): Tracks {
  const times = episodes.columns.get(TIME);
  const timeOf = (episode: number): number => times?.[episode - 1] ?? NaN;
  const place = (from: number, after: number): Placed => {
    const to = after > 0 && after <= episodes.length ? after : undefined;
    return { from, to, fromTime: timeOf(from), toTime: to && timeOf(to) };
  };
  const { states, firings } = replay;
  const runsOf = (mask: number, wanted: number): Placed[] => {
    const runs: Placed[] = [];
    for (let index = 0; index < states.length; index++) {
      if ((states[index]! & mask) !== wanted) continue;
      const from = index + 1;
      while (index < states.length && (states[index]! & mask) === wanted) index++;
      runs.push(place(from, index + 1));
    }
    return runs;
  };
  const placed = Array.from({ length: firings.length }, (_, index): PlacedFiring => {
    const firing = place(firings.firingFrom[index]!, firings.resolvedAt[index]!);
    const criticalFrom = firings.criticalFrom[index];
    return criticalFrom ? { ...firing, criticalFrom, criticalTime: timeOf(criticalFrom) } : firing;
  });

  const { snoozedUntil, validUntil } = compileRule(rule);
  const awake = times && snoozedUntil !== undefined ? episodeFrom(episodes, snoozedUntil) : 1;
  const expired = times && validUntil !== undefined ? episodeFrom(episodes, validUntil) : Infinity;
  const stop = Math.min(expired, afterLimit(rule, placed)?.from ?? Infinity);
  const fired = firingTracks(placed);
  return {
    ...fired,
    tracks: {
      ...fired.tracks,
      pending: trackOf(runsOf(STATE.blind - 1, STATE.pending)),
      blind: trackOf(runsOf(STATE.blind, STATE.blind)),
      snoozed: trackOf(awake > 1 ? [place(1, awake)] : []),
      unwatched: trackOf(stop <= episodes.length ? [place(stop, 0)] : []),
    },
  };
}
