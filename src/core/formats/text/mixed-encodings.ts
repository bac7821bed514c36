/**
 * A UTF-8 file with a stray byte is also valid Windows-1252, in which `Zürich` reads as `ZÃ¼rich`.
 * These functions tell such a file from a real Windows-1252 one. They look at the Windows-1252
 * reading, which has one character for each byte.
 */
import type { Task } from '../../task';
import { Refusal } from '../refusal';
import type { Source } from '../types';
import { blocksOf } from './blocks';

// In UTF-8, the first byte of a character is followed by bytes from 0x80 to 0xBF.
const NEXT = '[^\\0-\\x7f\\xc0-\\xff]';
const UTF8_CHARACTER = new RegExp(`[Â-ß]${NEXT}|[à-ï]${NEXT}{2}|[ð-ô]${NEXT}{3}`, 'g');
// A word's last letter and the punctuation after it can be UTF-8 by chance, as in „Gruß“.
// A byte-order mark proves nothing either, since programs put one before text of any encoding.
const NO_PROOF = /^([ßÉÊÍÒÓÙÚ×Øàáäåèéêìí][…‘’“”–—›»«™®\xa0]+|ï»¿)$/;

export function holdsUtf8(windows1252: string): boolean {
  return windows1252.match(UTF8_CHARACTER)?.some((bytes) => !NO_PROOF.test(bytes)) ?? false;
}

export function withoutUtf8(windows1252: string): string {
  return windows1252.replace(UTF8_CHARACTER, '');
}

/** Reads the source again to find the line, so that reading a sound file need not count lines. */
export async function strayByteRefusal(source: Source, task: Task): Promise<Refusal> {
  const decoder = new TextDecoder('windows-1252');
  let line = 1;
  let rest = '';
  for await (const block of blocksOf(source, task)) {
    const text = (rest + decoder.decode(block, { stream: true })).replace(UTF8_CHARACTER, '?');
    // The end of a block may be part of a character or half of a CRLF, so it waits for the next.
    const end = text.search(/[^\0-\x7f]|\r$/);
    line += (end < 0 ? text : text.slice(0, end)).match(/\r\n?|\n/g)?.length ?? 0;
    rest = end < 0 ? '' : text.slice(end);
    if (rest.length > 3) break;
  }
  return new Refusal(
    `Line ${line} holds a byte that is not UTF-8, though other text in the file is. Retype or remove that character, and save the file as UTF-8.`,
  );
}
