/** Every input, in the app and in the command, becomes text here. */
import { analyse } from 'chardet';
import { unwatchedTask, type Task } from '../../task';
import { Refusal } from '../refusal';
import type { Source } from '../types';
import { sourceOf } from './blob-source';
import { BLOCK_SIZE, blocksOf } from './blocks';
import { holdsUtf8, strayByteRefusal, withoutUtf8 } from './mixed-encodings';

const WESTERN = 'Windows-1252';
const SAMPLE_BYTES = 2 ** 14;
const OTHER_SCRIPTS =
  /^(Shift_JIS|EUC-|GB18030|Big5|KOI8-R|windows-(874|125[1356])|ISO-8859-[5-8])/;
// chardet gives this confidence to any encoding that the bytes merely do not contradict.
const NO_EVIDENCE = 10;

/* eslint-disable no-control-regex -- These are the signatures of binary files. */
const NOT_TEXT: [start: RegExp, message: string][] = [
  [
    /^(PK\x03|\xd0\xcf\x11)/,
    'This is a workbook or an archive. Save the sheet as CSV, or copy its cells.',
  ],
  [/^\x1f\x8b/, 'This is compressed. Unpack it first.'],
  [/^Waver backup [^]*\0/, 'This is a backup of Waver. Restore it in Settings.'],
];
/* eslint-enable no-control-regex */

export interface TextPiece {
  text: string;
  /** The name of the input's encoding. It is absent while all the text has been ASCII. */
  encoding?: string;
}

/** chardet knows UTF-16 only by its byte-order mark. Without one, every other byte is zero. */
function unmarkedUtf16([first, second, , fourth]: Uint8Array): string | undefined {
  if (first && second === 0 && !fourth) return 'UTF-16LE';
  return first === 0 && second ? 'UTF-16BE' : undefined;
}

/**
 * Plain ASCII tells chardet nothing, so its sample starts at the first byte that is not. Given a few
 * accents, it names code pages by chance. So every Latin one is read as Windows-1252, and another
 * script is believed only if it has whole words that are not UTF-8.
 */
function encodingOf(bytes: Uint8Array): string {
  const start = bytes.findIndex((byte) => byte > 0x7f);
  const sample = bytes.subarray(start, start + SAMPLE_BYTES);
  const names = analyse(sample).flatMap(({ name, confidence }) =>
    confidence > NO_EVIDENCE ? name : [],
  );
  const [best = WESTERN] = names;
  const hasForeignWord = /[\x80-\xff]{6}/.test(withoutUtf8(String.fromCharCode(...sample)));
  return (
    names.find((name) => /^UTF-(8|16)/.test(name)) ??
    (hasForeignWord && OTHER_SCRIPTS.test(best) ? best : WESTERN)
  );
}

/** Refuses a binary file by its first block, and returns that block without a UTF-8 mark. */
function checkStart(block: Uint8Array): Uint8Array {
  const start = String.fromCharCode(...block.subarray(0, 64));
  const [, problem] = NOT_TEXT.find(([signature]) => signature.test(start)) ?? [];
  if (problem) throw new Refusal(problem);
  return block.subarray(/^(ï»¿)*/.exec(start)![0].length);
}

async function* decodeBlocks(source: Source, task: Task): AsyncGenerator<TextPiece> {
  const ascii = new TextDecoder('utf-8', { ignoreBOM: true });
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  let encoding: string | undefined;
  let held: Uint8Array | undefined;
  let before = '';
  let isFirst = true;
  for await (const block of blocksOf(source, task)) {
    const isLast = block.length < BLOCK_SIZE;
    let bytes = isFirst ? checkStart(block) : block;
    if (isFirst) encoding = unmarkedUtf16(block);
    isFirst = false;
    if (held) [bytes, held] = [Uint8Array.from([...held, ...bytes]), undefined];
    else if (!encoding) {
      const text = ascii.decode(bytes);
      const isAscii = text.length === bytes.length && !text.includes('\uFFFD');
      if (isAscii) yield { text };
      // The first accent may be cut by the end of its block, so chardet sees the next block too.
      else held = bytes.slice();
      if (isAscii || !isLast) continue;
    }
    encoding ??= encodingOf(bytes);
    decoder ??= new TextDecoder(encoding, { fatal: true, ignoreBOM: true });
    let text: string;
    try {
      // Without `stream`, Node 20 reads Windows-1252 as Latin-1, which loses € and curly quotes.
      text = decoder.decode(bytes, { stream: true }) + (isLast ? decoder.decode() : '');
    } catch {
      if (encoding === 'UTF-8') throw await strayByteRefusal(source, task);
      throw new Refusal(`The text is damaged: it is not all ${encoding}. Save it as UTF-8.`);
    }
    if (encoding === WESTERN && holdsUtf8(before + text))
      throw await strayByteRefusal(source, task);
    before = text.slice(-3);
    yield { text, encoding };
  }
}

/** Yields the text of a source in pieces. The first is long enough to tell the format by. */
export async function* decode(source: Source, task: Task): AsyncGenerator<TextPiece> {
  let isFirst = true;
  for await (const { text, encoding } of decodeBlocks(source, task)) {
    if (isFirst && text.slice(0, BLOCK_SIZE).includes('\0')) {
      throw new Refusal('This is not text that Waver can read. Save it as CSV or JSON, in UTF-8.');
    }
    // Converting a file can leave it with more than one byte-order mark.
    yield { text: isFirst ? text.replace(/^\uFEFF+/, '') : text, encoding };
    isFirst = false;
  }
}

/** Returns the whole text of a small file, such as rules, prompts or incidents. */
export async function readText(file: Blob): Promise<string> {
  let whole = '';
  for await (const { text } of decode(sourceOf(file), unwatchedTask())) whole += text;
  return whole;
}
