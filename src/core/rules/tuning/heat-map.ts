import type { Progress } from '../../task';
import type { Frame } from '../engine/replay';
import { asNumbers, evaluateNumber } from '../language/evaluation/evaluate';
import { evaluateWhen } from '../language/evaluation/evaluate-when';
import { roundTimeWithin } from '../language/span';
import type { RuleSpan, Tree } from '../language/tree';
import { withinScale } from '../language/evaluation/zscore';
import type { Dial } from '../panels';
import { compileRule } from '../rule';
import { placeIncidents } from './incident';
import { resolutionsOf } from './resolutions';
import { scoreOf, type Counts } from './score';
import { NEVER_KNOWN, signalOf, type Signal, type Tuning } from './signal';
import { Sweep, type Cut, type Waits } from './sweep';
import { axisThresholds, oppositeOf } from './thresholds';

const SIZE = 32;
const EPISODE_WAITS = [
  ...Array.from({ length: 16 }, (_, at) => at + 1),
  ...[18, 20, 22, 24, 26, 28, 30, 32, 36, 40, 44, 48, 56, 64, 80, 96],
];

/** A condition's values are 0 and 1. */
const HOLDS: Cut = { direction: 'above', inclusive: false, threshold: 0.5 };

export interface HeatCell extends Counts {
  firings: number;
  score: number;
  /** The share of the episodes at which it fires. */
  shareFiring: number;
}

export interface HeatMap {
  thresholds: number[];
  waits: Waits;
  /** A row for each wait, with a cell for each threshold. */
  cells: HeatCell[][];
  /** Where the rule itself stands, if it was to be marked. */
  current?: { row: number; column: number };
  incidents: number;
}

/** The axis with `value` on it: added if there is room, else in place of the nearest. */
function including(axis: readonly number[], value: number): number[] {
  if (axis.includes(value)) return [...axis];
  const nearest = axis.reduce((a, b) => (Math.abs(b - value) < Math.abs(a - value) ? b : a));
  const kept = axis.length < SIZE ? axis : axis.filter((one) => one !== nearest);
  return [...kept, value].sort((a, b) => a - b);
}

function waitsFor({ times, length }: Signal, current: RuleSpan = { episodes: 1 }): [Waits, number] {
  const counts = EPISODE_WAITS.filter((count) => count <= Math.max(4, length / 2));
  if ('episodes' in current) {
    const value = Math.max(1, current.episodes);
    return [{ unit: 'episodes', values: including(counts, value) }, value];
  }
  const meanStep = ((times.at(-1) ?? 0) - (times[0] ?? 0)) / Math.max(1, times.length - 1);
  const step = roundTimeWithin(meanStep * 1.2) ?? 1000;
  const values = [0, ...counts.slice(0, -1)].map((count) => count * step);
  return [{ unit: 'ms', values: including(values, current.ms) }, current.ms];
}

const isMostlyNegative = (level: Tree, frame: Frame): boolean =>
  evaluateNumber(level, frame).reduce((sum, value) => sum + (Math.sign(value) || 0), 0) < 0;

/**
 * What the rule would do at other thresholds and values of `for`, with all else as it is. With a
 * `dial`, the bound only lays out the axis, and the whole condition is evaluated at each threshold.
 */
export async function heatMapOf(
  { rule, bound, frame, incidents, dial }: Tuning & { dial?: Dial },
  marked: boolean,
  pause: (progress: Progress) => Promise<void>,
): Promise<HeatMap> {
  const signal = signalOf(bound.subject, rule, frame);
  if (signal.values.length === 0) throw new Error(NEVER_KNOWN);
  const placed = placeIncidents(frame.episodes, incidents);
  const isTurned = dial?.multiplies && isMostlyNegative(dial.multiplies, frame);
  const axis = axisThresholds(
    { ...signal, values: withinScale(bound.subject, signal.values) },
    isTurned ? { ...bound, direction: oppositeOf(bound.direction) } : bound,
    SIZE,
  );
  const thresholds = marked ? including(axis, bound.threshold) : axis;
  const [waits, wait] = waitsFor(signal, rule.for);
  const sweepOf = (swept: Signal) => ({
    sweep: new Sweep(swept, placed),
    resolutions: resolutionsOf(swept, rule.keepFiringFor),
  });
  const truthsOf = (when: string): Signal =>
    signalOf(
      asNumbers(evaluateWhen(compileRule({ ...rule.source, when }).when, frame)),
      rule,
      frame,
    );
  let ofBound: ReturnType<typeof sweepOf> | undefined;
  const cells = waits.values.map((): HeatCell[] => []);
  for (const [done, threshold] of thresholds.entries()) {
    await pause({ label: 'Drawing the map', fraction: done / thresholds.length });
    // Where an AND or an OR is unknown depends on the threshold, so its columns share no signal.
    const { sweep, resolutions } = dial
      ? sweepOf(truthsOf(dial.turnedTo(threshold)))
      : (ofBound ??= sweepOf(signal));
    sweep.cutAt(dial ? HOLDS : { ...bound, threshold });
    sweep.tallies({ waits, resolutions, triggerLimit: rule.triggerLimit }).forEach((tally, row) => {
      const { firings, caught, missed } = tally;
      const shareFiring = tally.episodesFiring / frame.episodes.length;
      const score = scoreOf(tally);
      cells[row]!.push({ firings, caught, missed, false: tally.false, score, shareFiring });
    });
  }
  const current = { row: waits.values.indexOf(wait), column: thresholds.indexOf(bound.threshold) };
  return {
    thresholds,
    waits,
    cells,
    current: marked ? current : undefined,
    incidents: placed.length,
  };
}
