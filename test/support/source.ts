export function sourceOfBytes(bytes, sliceSize = 2 ** 20) {
  return {
    size: bytes.length,
    async *slices() {
      for (let start = 0; start < bytes.length; start += sliceSize) {
        yield bytes.subarray(start, start + sliceSize);
      }
    },
  };
}
