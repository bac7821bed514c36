/** A backup is a row of frames: two lengths and a checksum, then JSON, then raw bytes. */
const PREFIX_BYTES = 12;

export interface BackupFrame {
  json: unknown;
  bytes: Uint8Array<ArrayBuffer>;
  /** Where the next frame starts. */
  end: number;
}

const CRC_TABLE = Int32Array.from({ length: 256 }, (_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? 0xedb88320 ^ (crc >>> 1) : crc >>> 1;
  return crc;
});

// `crypto.subtle` is missing on plain http.
function crc32(parts: readonly Uint8Array[]): number {
  let crc = -1;
  for (const bytes of parts) {
    for (let index = 0; index < bytes.length; index++)
      crc = CRC_TABLE[(crc ^ bytes[index]!) & 0xff]! ^ (crc >>> 8);
  }
  return ~crc >>> 0;
}

export function writeFrame(json: unknown, raw: Uint8Array<ArrayBuffer>[] = []): Blob {
  const text = new TextEncoder().encode(JSON.stringify(json));
  const rawLength = raw.reduce((sum, { length }) => sum + length, 0);
  const prefix = new DataView(new ArrayBuffer(PREFIX_BYTES));
  prefix.setUint32(0, text.length, true);
  prefix.setUint32(4, rawLength, true);
  prefix.setUint32(8, crc32([text, ...raw]), true);
  return new Blob([prefix, text, ...raw]);
}

export async function readFrame(
  file: Blob,
  start: number,
): Promise<BackupFrame | 'short' | 'damaged'> {
  const from = start + PREFIX_BYTES;
  if (from > file.size) return 'short';
  const prefix = new DataView(await file.slice(start, from).arrayBuffer());
  const textLength = prefix.getUint32(0, true);
  const end = from + textLength + prefix.getUint32(4, true);
  if (end > file.size) return 'short';
  const body = new Uint8Array(await file.slice(from, end).arrayBuffer());
  if (crc32([body]) !== prefix.getUint32(8, true)) return 'damaged';
  try {
    const json: unknown = JSON.parse(new TextDecoder().decode(body.subarray(0, textLength)));
    return { json, bytes: body.subarray(textLength), end };
  } catch {
    return 'damaged';
  }
}
