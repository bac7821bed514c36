import type { Task } from '../../task';
import { Refusal } from '../refusal';
import type { Source } from '../types';

export interface ByteRange {
  start: number;
  end: number;
}

export function damaged(problem: string): Refusal {
  return new Refusal(`The archive is damaged: ${problem}. Copy or download it again.`);
}

/** Yields the bytes of each range in one pass. The ranges must be in order, and must not overlap. */
export async function* readRanges<Range extends ByteRange>(
  source: Source,
  ranges: readonly Range[],
  task: Task,
): AsyncGenerator<[Range, Uint8Array]> {
  let next = 0;
  let offset = 0;
  let bytes: Uint8Array | undefined;
  for await (const slice of source.slices()) {
    task.signal.throwIfAborted();
    const sliceEnd = offset + slice.length;
    for (let range; (range = ranges[next]) && range.start <= sliceEnd; next++) {
      const from = Math.max(range.start, offset);
      bytes ??= new Uint8Array(range.end - range.start);
      bytes.set(slice.subarray(from - offset, range.end - offset), from - range.start);
      if (range.end > sliceEnd) break;
      yield [range, bytes];
      bytes = undefined;
    }
    if (next === ranges.length) return;
    offset = sliceEnd;
  }
  throw damaged('it ends before it is complete');
}
