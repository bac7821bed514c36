import type { Source } from '../types';

const SLICE_BYTES = 2 ** 20;

function unreadable(cause: unknown): never {
  throw new Error(
    'The file could not be read. It may have been changed or moved since it was chosen: choose it again.',
    { cause },
  );
}

/**
 * Reads a blob through one stream, which takes a third of the time of asking for each slice.
 * `pause` is awaited after each slice, to let other work in.
 */
export function sourceOf(blob: Blob, pause?: () => Promise<void>): Source {
  return {
    size: blob.size,
    async *slices() {
      const reader = blob.stream().getReader();
      try {
        for (let bytes; (bytes = (await reader.read().catch(unreadable)).value);) {
          for (let start = 0; start < bytes.length; start += SLICE_BYTES) {
            yield bytes.subarray(start, start + SLICE_BYTES);
            await pause?.();
          }
        }
      } finally {
        reader.cancel().catch(() => {});
      }
    },
  };
}
