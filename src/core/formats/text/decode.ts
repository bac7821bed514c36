import type { Task } from '../../task';
import { checkLimit } from '../limits';
import { ReadAgain, type LateFacts } from '../pass';
import { Refusal } from '../refusal';
import type { Source } from '../types';

export const BLOCK_SIZE = 2 ** 16;

/** Blocks of one size, so that nothing downstream depends on how the source was sliced. */
async function* blocksOf(source: Source, task: Task): AsyncGenerator<Uint8Array> {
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

function encodingOf([first, second, third, fourth]: Uint8Array, lateFacts: LateFacts): string {
  if ((first === 0x50 && second === 0x4b && third === 3) || (first === 0xd0 && third === 0x11)) {
    throw new Refusal(
      'This is a workbook or an archive. Save the sheet as CSV, or copy its cells.',
    );
  }
  if (first === 0x1f && second === 0x8b) throw new Refusal('This is compressed. Unpack it first.');
  if ((first === 0xff && second === 0xfe) || (first && second === 0 && !fourth)) return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || (first === 0 && second)) return 'utf-16be';
  return lateFacts.legacyEncoding ? 'windows-1252' : 'utf-8';
}

/** The text in pieces. The first is long enough to tell the format by. */
export async function* decode(
  source: Source,
  lateFacts: LateFacts,
  task: Task,
): AsyncGenerator<string> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  for await (const block of blocksOf(source, task)) {
    const isFirst = !decoder;
    if (
      isFirst &&
      String.fromCharCode(...block.subarray(0, 13)) === 'Waver backup ' &&
      block.includes(0)
    ) {
      throw new Refusal('This is a backup of Waver. Restore it in Settings.');
    }
    decoder ??= new TextDecoder(encodingOf(block, lateFacts), { fatal: true });
    let text: string;
    try {
      text = decoder.decode(block, { stream: true });
      if (block.length < BLOCK_SIZE) text += decoder.decode();
    } catch {
      if (decoder.encoding !== 'utf-8') throw new Refusal('The text is damaged. Save it as UTF-8.');
      lateFacts.legacyEncoding = true;
      throw new ReadAgain();
    }
    if (isFirst && text.includes('\0')) {
      throw new Refusal('This is not text that Waver can read. Save it as CSV or JSON, in UTF-8.');
    }
    // A byte-order mark that was doubled, or that stands before text which is not UTF-8.
    yield isFirst ? text.replace(/^(\uFEFF|ï»¿)+/, '') : text;
  }
}
