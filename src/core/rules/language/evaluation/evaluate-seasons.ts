import type { Column, Span } from '../../../episodes/columns';
import { TIME } from '../../../episodes/fields';
import { narrowTo, spansReadBy } from '../../engine/history';
import type { Frame } from '../../engine/replay';
import { overSeasons, type SeasonalCall } from '../seasons';
import type { Tree } from '../tree';

function joined(parts: Column[]): Column {
  if (parts.length === 1) return parts[0]!;
  const all = new Float64Array(parts.reduce((sum, { length }) => sum + length, 0));
  let offset = 0;
  for (const part of parts) {
    all.set(part, offset);
    offset += part.length;
  }
  return all;
}

function positionsIn({ start, end }: Span): Column {
  const positions = new Float64Array(end - start);
  for (let at = start; at < end; at++) positions[at - start] = at;
  return positions;
}

/**
 * Evaluates `ago` or `usual` for each episode of the frame. The operand is evaluated only around the
 * times that are looked up, so one more episode costs the same however far back those lie.
 */
export function evaluateSeasonal(
  call: SeasonalCall,
  frame: Frame,
  evaluate: (tree: Tree, frame: Frame) => Float64Array,
): Float64Array {
  const { length } = frame.episodes;
  const whole = frame.whole ?? frame;
  const allTimes = whole.episodes.columns.get(TIME);
  const isByTime = 'ms' in call.window;
  if (length === 0 || (isByTime && !allTimes)) return new Float64Array(length).fill(NaN);
  const first = frame.offset - whole.offset;
  const spans = spansReadBy(call, allTimes, { start: first, end: first + length });
  const values = spans.map((span) =>
    evaluate(call.operand, narrowTo([call.operand], whole, span)).subarray(span.start - span.end),
  );
  const times = joined(
    spans.map((span) => (isByTime ? allTimes!.subarray(span.start, span.end) : positionsIn(span))),
  );
  return overSeasons(call, times, joined(values), times.length - length);
}
