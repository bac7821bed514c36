import { z } from 'zod';
import type { Episodes } from '../../core/episodes/columns';
import { FrameReader, writeFrame, type BackupFrame } from './backup-frames';

/** Raise this, with a fixture, when the file or anything that it holds changes shape. */
const BACKUP_VERSION = 1;
/** The oldest storage format whose records such a backup may hold. A restore migrates from it. */
export const BACKUP_RECORD_FORMAT = 2;
const SIGNATURE = /^Waver backup (\d{1,6})\n/;
const SIGNATURE_BYTES = 20;

const count = z.number().int().nonnegative();
const contentsSchema = z.object({
  series: count,
  episodes: count,
  runs: count,
  suites: count,
  rules: count,
  monitors: count,
  endpoints: count,
  channels: count,
});
const headSchema = z.object({
  createdAt: z.number(),
  contents: contentsSchema,
  /** How many stored items could not be read, and so are not in the file. */
  leftOut: count.optional(),
  bodyBytes: count,
});

const entrySchema = z.union([
  z.object({ collection: z.string(), records: z.array(z.unknown()) }),
  // Each column's name and bytes a value. The values are the frame's raw bytes, little-endian.
  z.object({
    chunk: z.string(),
    length: count,
    columns: z.array(z.tuple([z.string(), z.literal([4, 8])])),
  }),
  // The value is absent if the store had lost the blob.
  z.object({ blob: z.string(), value: z.unknown().optional() }),
]);

export type Contents = z.infer<typeof contentsSchema>;
export type BackupHead = Omit<z.infer<typeof headSchema>, 'bodyBytes'>;
/** All records come before the first blob. */
export type BackupEntry =
  | { collection: string; records: unknown[] }
  | { chunk: string; episodes: Episodes }
  | { blob: string; value?: unknown };

function frameOf(entry: BackupEntry): Uint8Array<ArrayBuffer> {
  if (!('chunk' in entry)) return writeFrame(entry);
  const { length, columns } = entry.episodes;
  const widths = [...columns].map(([name, column]) => [name, column.BYTES_PER_ELEMENT]);
  const raw = [...columns.values()].map(
    ({ buffer, byteOffset, byteLength }) =>
      new Uint8Array(buffer as ArrayBuffer, byteOffset, byteLength),
  );
  return writeFrame({ chunk: entry.chunk, length, columns: widths }, raw);
}

/** One part of a backup's body. A blob is dear to make, so it should hold many entries. */
export function writeEntries(entries: readonly BackupEntry[]): Blob {
  return new Blob(entries.map(frameOf));
}

export function joinBackup(head: BackupHead, parts: Blob[]): Blob {
  const bodyBytes = parts.reduce((sum, { size }) => sum + size, 0);
  const start = [`Waver backup ${BACKUP_VERSION}\n`, writeFrame({ ...head, bodyBytes })];
  return new Blob([...start, ...parts], { type: 'application/octet-stream' });
}

const REFUSALS = {
  foreign: 'is not a Waver backup. Choose a file that “Back up” saved: its name ends in .waver.',
  newer: 'was made by a newer version of Waver. Update Waver to restore it.',
  short: 'is cut short. Copy it again, or choose another backup.',
  damaged: 'is damaged. Copy it again, or choose another backup.',
};

export function refusal(file: File, cause: keyof typeof REFUSALS): Error {
  return new Error(`“${file.name}” ${REFUSALS[cause]} Nothing was changed.`);
}

/** Reads only the start, which is enough to refuse a foreign, newer or truncated file. */
export async function readHead(file: File): Promise<{ head: BackupHead; body: FrameReader }> {
  const signature = SIGNATURE.exec(await file.slice(0, SIGNATURE_BYTES).text());
  if (!signature) throw refusal(file, 'foreign');
  if (Number(signature[1]) > BACKUP_VERSION) throw refusal(file, 'newer');
  const body = new FrameReader(file, signature[0].length);
  const frame = await body.next();
  if (typeof frame === 'string') throw refusal(file, frame);
  const parsed = headSchema.safeParse(frame.json).data;
  if (!parsed) throw refusal(file, 'damaged');
  const { bodyBytes, ...head } = parsed;
  const size = body.position + bodyBytes;
  if (size !== file.size) throw refusal(file, size > file.size ? 'short' : 'damaged');
  return { head, body };
}

function entryOf({ json, bytes }: BackupFrame): BackupEntry | undefined {
  const entry = entrySchema.safeParse(json).data;
  if (!entry || !('chunk' in entry)) return entry;
  const { chunk, length } = entry;
  const columns: Episodes['columns'] = new Map();
  let offset = 0;
  for (const [name, width] of entry.columns) {
    const end = offset + length * width;
    if (end > bytes.length) return undefined;
    const { buffer } = bytes.slice(offset, end);
    columns.set(name, width === 4 ? new Float32Array(buffer) : new Float64Array(buffer));
    offset = end;
  }
  return { chunk, episodes: { length, columns } };
}

export async function* readEntries(
  file: File,
): AsyncGenerator<{ entry: BackupEntry; fraction: number }> {
  const { body } = await readHead(file);
  while (body.position < file.size) {
    const frame = await body.next();
    if (typeof frame === 'string') throw refusal(file, 'damaged');
    const entry = entryOf(frame);
    if (!entry) throw refusal(file, 'damaged');
    yield { entry, fraction: body.position / file.size };
  }
}
