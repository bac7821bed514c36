import type { Span } from '../episodes/columns';
import { isShare } from '../episodes/shares';
import { narrow } from '../rules/engine/history';
import { evaluateNumber } from '../rules/language/evaluation/evaluate';
import type { Bound } from '../rules/language/tree';
import { isOffScale } from '../rules/language/evaluation/zscore';
import { plotOf } from '../rules/plot';
import type { Frame } from '../rules/engine/replay';
import type { CompiledRule } from '../rules/rule';

/** The furthest that a firing went past its bound. CI and EMA are fractions. */
export interface Peak {
  value: number;
  episode: number;
  threshold: number;
  direction: Bound['direction'];
  isScore: boolean;
  /** The value is a capped z-score, whose figure tells a reader nothing. */
  isOffScale?: true;
}

export interface Bounded {
  bound: Bound;
  expression: string;
  isScore: boolean;
  values: Float64Array;
}

/** Computes the values in `span` that the rule compares with its bound, if it has a single one. */
export function boundedValues(rule: CompiledRule, frame: Frame, span: Span): Bounded | undefined {
  const columns = [...frame.episodes.columns.keys()];
  const { bound, expression, factor, scale } = plotOf(rule.source.when, columns, 'ci_out');
  if (!bound) return undefined;
  const all = evaluateNumber(bound.subject, narrow(rule, frame, span));
  return {
    bound,
    expression,
    isScore: factor > 1 || isShare(scale, columns),
    values: all.subarray(all.length - (span.end - span.start)),
  };
}

/** Finds the peak of `values`, which start at `firstEpisode`, or keeps a worse `earlier` one. */
export function peakIn(
  { bound: { subject, threshold, direction }, isScore, values }: Bounded,
  firstEpisode: number,
  earlier?: Peak,
): Peak | undefined {
  const sign = direction === 'above' ? 1 : -1;
  let [best, at] = [earlier ? earlier.value * sign : -Infinity, -1];
  for (let index = 0; index < values.length; index++) {
    if (!(values[index]! * sign > best) || !Number.isFinite(values[index])) continue;
    best = values[index]! * sign;
    at = index;
  }
  if (at < 0) return earlier;
  const peak = { value: values[at]!, episode: firstEpisode + at, threshold, direction, isScore };
  return isOffScale(subject, peak.value) ? { ...peak, isOffScale: true } : peak;
}

export function peakOf(rule: CompiledRule, frame: Frame, span: Span): Peak | undefined {
  const bounded = boundedValues(rule, frame, span);
  return bounded && peakIn(bounded, frame.offset + span.start + 1);
}
