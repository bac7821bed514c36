/**
 * Lists a ZIP archive by the directory at its end. fflate reads that directory only from an archive
 * that is whole in memory, and then cannot unpack Zstandard. Its streaming reader ignores the
 * directory, so it checks no checksum, and yields the samples that Inspect dropped on a retry.
 */
import type { Task } from '../../task';
import { checkLimit } from '../limits';
import type { Source } from '../types';
import { damaged, readRanges, type ByteRange } from './byte-ranges';

/** An entry's range starts at its own header, and ends after its packed bytes at the earliest. */
export interface ZipEntry extends ByteRange {
  name: string;
  method: number;
  crc: number;
  packedSize: number;
  size: number;
}

const [END, END_64, ENTRY] = [0x06054b50, 0x06064b50, 0x02014b50];
const [END_LENGTH, END_64_LENGTH, LOCATOR_LENGTH, ENTRY_LENGTH] = [22, 56, 20, 46];
const LONGEST_TAIL = END_64_LENGTH + LOCATOR_LENGTH + END_LENGTH + 0xffff;

async function viewOf(source: Source, range: ByteRange, task: Task): Promise<DataView> {
  let view = new DataView(new ArrayBuffer(0));
  for await (const [, bytes] of readRanges(source, [range], task))
    view = new DataView(bytes.buffer as ArrayBuffer);
  return view;
}

/** A pipe does not know its size until it has been read. */
async function sizeOf(source: Source): Promise<number> {
  if (source.size > 0) return source.size;
  let size = 0;
  for await (const { length } of source.slices()) checkLimit('bytes', (size += length));
  return size;
}

async function findDirectory(source: Source, task: Task): Promise<ByteRange> {
  const size = await sizeOf(source);
  const tail = await viewOf(source, { start: Math.max(0, size - LONGEST_TAIL), end: size }, task);
  let at = tail.byteLength - END_LENGTH;
  while (at >= 0 && tail.getUint32(at, true) !== END) at--;
  if (at < 0) throw damaged('it ends before it is complete');
  const at64 = at - LOCATOR_LENGTH - END_64_LENGTH;
  const [length, start] =
    at64 >= 0 && tail.getUint32(at64, true) === END_64
      ? [Number(tail.getBigUint64(at64 + 40, true)), Number(tail.getBigUint64(at64 + 48, true))]
      : [tail.getUint32(at + 12, true), tail.getUint32(at + 16, true)];
  if (start + length > size) throw damaged('its list of files lies past its end');
  checkLimit('entry', length);
  return { start, end: start + length };
}

/** Returns the entries by name. Where a name was written twice, the later entry counts. */
export async function listEntries(source: Source, task: Task): Promise<Map<string, ZipEntry>> {
  const directory = await findDirectory(source, task);
  const view = await viewOf(source, directory, task);
  const decoder = new TextDecoder();
  const entries: ZipEntry[] = [];
  for (let at = 0; at < view.byteLength;) {
    const short = (offset: number) => view.getUint16(at + offset, true);
    const long = (offset: number) => view.getUint32(at + offset, true);
    const nameAt = at + ENTRY_LENGTH;
    if (nameAt > view.byteLength || long(0) !== ENTRY || nameAt + short(28) > view.byteLength)
      throw damaged('its list of files cannot be read');
    entries.push({
      name: decoder.decode(new Uint8Array(view.buffer, nameAt, short(28))),
      method: short(10),
      crc: long(16),
      packedSize: long(20),
      size: long(24),
      start: Math.min(long(42), directory.start),
      end: directory.start,
    });
    at = nameAt + short(28) + short(30) + short(32);
  }
  // No entry may reach into the next, so a bomb cannot unpack the same bytes many times.
  entries
    .sort((a, b) => a.start - b.start)
    .forEach((entry, index) => (entry.end = entries[index + 1]?.start ?? entry.end));
  return new Map(entries.map((entry) => [entry.name, entry]));
}
