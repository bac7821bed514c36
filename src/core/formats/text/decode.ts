/** Every input, in the app and in the command, becomes text here. */
import { detect } from 'chardet';
import { unwatchedTask, type Task } from '../../task';
import { noLateFacts, Pass, ReadAgain } from '../pass';
import { Refusal } from '../refusal';
import type { Source } from '../types';
import { sourceOf } from './blob-source';
import { BLOCK_SIZE, blocksOf } from './blocks';
import { checkForUtf8 } from './mixed-encodings';

export const WESTERN = 'Windows-1252';

export const OTHER_ARCHIVE =
  'This is a workbook or an archive. Save the sheet as CSV, or copy its cells; unpack an archive first.';

/** An Inspect log is no text, and the reader of episodes opens it as an archive on seeing this. */
export const INSPECT_ARCHIVE = 'This is a log of Inspect. Import it on the Episodes screen.';

/* eslint-disable no-control-regex -- These are the signatures of binary files. */
const NOT_TEXT: [start: RegExp, message: string][] = [
  // The name of an archive's first file starts at its 31st byte.
  [/^PK\x03\x04[^]{26}(_journal\/|samples\/|(header|summaries|reductions)\.json)/, INSPECT_ARCHIVE],
  [/^(PK\x03|\xd0\xcf\x11)/, OTHER_ARCHIVE],
  [/^\x1f\x8b/, 'This is compressed. Unpack it first.'],
  [/^Waver backup [^]*\0/, 'This is a backup of Waver. Restore it in Settings.'],
];
/* eslint-enable no-control-regex */

function unicodeEncodingOf(start: Uint8Array): string {
  // chardet knows UTF-16 only by its byte-order mark. Without one, every other byte is zero.
  if (start[0] && start[1] === 0 && !start[3]) return 'UTF-16LE';
  if (start[0] === 0 && start[1]) return 'UTF-16BE';
  // Given a few accents, chardet names code pages by chance, so UTF-8 is tried in their place.
  return detect(start)?.match(/^UTF-16.*/)?.[0] ?? 'UTF-8';
}

/** Names the encoding to try by a file's first block, or refuses a binary file. */
function encodingOf(block: Uint8Array): string {
  const start = block.subarray(0, 64);
  const [, problem] = NOT_TEXT.find(([sign]) => sign.test(String.fromCharCode(...start))) ?? [];
  if (problem) throw new Refusal(problem);
  const encoding = unicodeEncodingOf(start);
  if (!new TextDecoder(encoding).decode(block).includes('\0')) return encoding;
  throw new Refusal('This is not text that Waver can read. Save it as CSV or JSON, in UTF-8.');
}

/** Yields the text of a source in pieces. The first is long enough to tell the format by. */
export async function* decode(source: Source, pass: Pass, task: Task): AsyncGenerator<string> {
  const { lateFacts } = pass;
  if (lateFacts.encoding === WESTERN) await checkForUtf8(source, pass, task);
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  for await (const block of blocksOf(source, task)) {
    const isFirst = !decoder;
    decoder ??= new TextDecoder((lateFacts.encoding ??= encodingOf(block)), { fatal: true });
    let text: string;
    try {
      // Without `stream`, Node 20 reads Windows-1252 as Latin-1, which loses € and curly quotes.
      text = decoder.decode(block, { stream: true });
      if (block.length < BLOCK_SIZE) text += decoder.decode();
    } catch {
      if (lateFacts.encoding !== 'UTF-8')
        throw new Refusal('The text is damaged. Save it as UTF-8.');
      lateFacts.encoding = WESTERN;
      throw new ReadAgain();
    }
    // Converting a file can double its byte-order mark, or leave one before Windows-1252.
    yield isFirst ? text.replace(/^(\uFEFF|ï»¿)+/, '') : text;
  }
}

/** Reads as much of a file as it takes to tell its format. */
export async function readStart(file: Blob, lateFacts = noLateFacts()): Promise<string> {
  try {
    for await (const text of decode(sourceOf(file), new Pass({}, lateFacts), unwatchedTask()))
      return text;
  } catch (error) {
    if (error instanceof ReadAgain) return readStart(file, lateFacts);
    throw error;
  }
  return '';
}

/** Reads a small file of rules, prompts or incidents. It is refused where episodes get a warning. */
export async function readText(file: Blob, lateFacts = noLateFacts()): Promise<string> {
  const pass = new Pass({}, lateFacts);
  let whole = '';
  try {
    for await (const text of decode(sourceOf(file), pass, unwatchedTask())) whole += text;
  } catch (error) {
    if (error instanceof ReadAgain) return readText(file, lateFacts);
    throw error;
  }
  const [warning] = pass.warnings.keys();
  if (warning) throw new Refusal(warning);
  return whole;
}
