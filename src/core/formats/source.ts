import type { Source } from './types';

export function sourceOfBytes(bytes: Uint8Array, sliceSize: number = 2 ** 20): Source {
  return {
    size: bytes.length,
    // eslint-disable-next-line @typescript-eslint/require-await -- these bytes are at hand already
    async *slices() {
      for (let start = 0; start < bytes.length; start += sliceSize) {
        yield bytes.subarray(start, start + sliceSize);
      }
    },
  };
}
