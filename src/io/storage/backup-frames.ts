/** A backup is a row of frames: two lengths and a checksum, then JSON, then raw bytes. */
import CRC32 from 'crc-32';

const PREFIX_BYTES = 12;
/** Each read of a file has a fixed cost, which a frame of one run would pay many times over. */
const READ_AHEAD_BYTES = 4 * 2 ** 20;

type Bytes = Uint8Array<ArrayBuffer>;

export interface BackupFrame {
  json: unknown;
  bytes: Bytes;
}

const encoder = new TextEncoder();
const decoder = new TextDecoder();

export function writeFrame(json: unknown, raw: Bytes[] = []): Bytes {
  const text = encoder.encode(JSON.stringify(json));
  const rawLength = raw.reduce((sum, { length }) => sum + length, 0);
  const frame = new Uint8Array(PREFIX_BYTES + text.length + rawLength);
  let offset = PREFIX_BYTES;
  for (const part of [text, ...raw]) {
    frame.set(part, offset);
    offset += part.length;
  }
  const prefix = new DataView(frame.buffer);
  prefix.setUint32(0, text.length, true);
  prefix.setUint32(4, rawLength, true);
  prefix.setInt32(8, CRC32.buf(frame.subarray(PREFIX_BYTES)), true);
  return frame;
}

/** Reads a file's frames one after another. */
export class FrameReader {
  readonly #file: Blob;
  /** The bytes from `position` on that have been read already. */
  #ahead: Bytes = new Uint8Array();

  constructor(
    file: Blob,
    /** Where the next frame starts. */
    public position: number,
  ) {
    this.#file = file;
  }

  async next(): Promise<BackupFrame | 'short' | 'damaged'> {
    const start = await this.#take(PREFIX_BYTES);
    if (!start) return 'short';
    const prefix = new DataView(start.buffer, start.byteOffset);
    const textLength = prefix.getUint32(0, true);
    const body = await this.#take(textLength + prefix.getUint32(4, true));
    if (!body) return 'short';
    if (CRC32.buf(body) !== prefix.getInt32(8, true)) return 'damaged';
    try {
      const json: unknown = JSON.parse(decoder.decode(body.subarray(0, textLength)));
      return { json, bytes: body.subarray(textLength) };
    } catch {
      return 'damaged';
    }
  }

  async #take(length: number): Promise<Bytes | undefined> {
    const { position } = this;
    if (position + length > this.#file.size) return undefined;
    if (this.#ahead.length < length) {
      const slice = this.#file.slice(position, position + Math.max(length, READ_AHEAD_BYTES));
      this.#ahead = new Uint8Array(await slice.arrayBuffer());
    }
    const taken = this.#ahead.subarray(0, length);
    this.#ahead = this.#ahead.subarray(length);
    this.position += length;
    return taken;
  }
}
