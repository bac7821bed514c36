import type { Task } from '../../task';
import { checkLimit } from '../limits';
import type { Source } from '../types';

export const BLOCK_SIZE = 2 ** 16;

/**
 * Cuts a source into blocks of one size, so that no reader depends on how it was sliced. Only the
 * last block is shorter. Each block overwrites the one before it.
 */
export async function* blocksOf(source: Source, task: Task): AsyncGenerator<Uint8Array> {
  const block = new Uint8Array(BLOCK_SIZE);
  let filled = 0;
  let total = 0;
  for await (const slice of source.slices()) {
    task.signal.throwIfAborted();
    total += slice.length;
    checkLimit('bytes', total);
    for (let start = 0; start < slice.length;) {
      const part = slice.subarray(start, start + BLOCK_SIZE - filled);
      block.set(part, filled);
      start += part.length;
      filled = (filled + part.length) % BLOCK_SIZE;
      if (filled === 0) yield block;
    }
    task.report({ label: 'Reading', fraction: Math.min(1, total / (source.size || 1)) });
  }
  task.signal.throwIfAborted();
  yield block.subarray(0, filled);
}
