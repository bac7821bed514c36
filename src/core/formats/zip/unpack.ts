/** Unpacks the entries that `listEntries` found. The libraries do the decompressing. */
import CRC32 from 'crc-32';
import { Inflate, inflateSync } from 'fflate';
import { Decompress } from 'fzstd';
import type { Task } from '../../task';
import { quote, Refusal } from '../refusal';
import type { Source } from '../types';
import { damaged, readRanges } from './byte-ranges';
import type { ZipEntry } from './directory';

const HEADER_LENGTH = 30;
// Deflate packs at most about 1,000 to 1, so a step cannot unpack much more than 16 MB.
const DEFLATE_STEP = 2 ** 14;
const ZSTD_SINGLE_SEGMENT = 0x20;

type Method = (packed: Uint8Array, size: number, write: (piece: Uint8Array) => void) => void;

const METHODS: Record<number, Method> = {
  0: (packed, _, write) => write(packed),
  8(packed, size, write) {
    // Starting a stream costs more than unpacking a small entry. The spare byte shows one too large.
    if (packed.length <= DEFLATE_STEP)
      return write(inflateSync(packed, { out: new Uint8Array(size + 1) }));
    const stream = new Inflate(write);
    for (let at = 0; at < packed.length; at += DEFLATE_STEP)
      stream.push(packed.subarray(at, at + DEFLATE_STEP), at + DEFLATE_STEP >= packed.length);
  },
  93(packed, size, write) {
    // fzstd allocates the window that a frame asks for, and moves all of it after each block. No
    // window need be larger than the entry, so the frame's request is lowered to that.
    const needed = Math.max(0, Math.ceil(Math.log2(size)) - 10) << 3;
    if (!(packed[4]! & ZSTD_SINGLE_SEGMENT)) packed[5] = Math.min(packed[5]!, needed);
    new Decompress(write).push(packed, true);
  },
};

function unpacked(entry: ZipEntry, stored: Uint8Array): Uint8Array {
  const name = quote(entry.name);
  const method = METHODS[entry.method];
  if (!method) {
    throw new Refusal(
      `${name} is packed by method ${entry.method}; expected Deflate or Zstandard. Convert the log to JSON.`,
    );
  }
  const bytes = new Uint8Array(entry.size);
  let filled = 0;
  try {
    const header = new DataView(stored.buffer);
    const start = HEADER_LENGTH + header.getUint16(26, true) + header.getUint16(28, true);
    method(stored.subarray(start, start + entry.packedSize), entry.size, (piece) => {
      // This throws as soon as the entry proves larger than it claims, which stops a bomb.
      bytes.set(piece, filled);
      filled += piece.length;
    });
  } catch {
    throw damaged(`${name} does not unpack to the size that it claims`);
  }
  if (CRC32.buf(bytes) >>> 0 !== entry.crc) throw damaged(`${name} fails its checksum`);
  return bytes;
}

/** Unpacks one entry at a time, in the order in which they lie. The caller limits their sizes. */
export async function* unpack(
  source: Source,
  entries: readonly ZipEntry[],
  task: Task,
): AsyncGenerator<{ name: string; bytes: Uint8Array }> {
  const inOrder = entries.toSorted((a, b) => a.start - b.start);
  for await (const [entry, stored] of readRanges(source, inOrder, task)) {
    task.signal.throwIfAborted();
    yield { name: entry.name, bytes: unpacked(entry, stored) };
  }
}
