import type { Task } from '../../task';
import type { Pass } from '../pass';
import { Refusal } from '../refusal';
import type { Source } from '../types';
import { BLOCK_SIZE, blocksOf } from './blocks';
import { LINE_END } from './syntax';

// Windows-1252 spells these only with nonsense, such as `Ã¼` inside a word or `â€™`. A word in
// capitals is exempt, because it can end in `Ã`, as in `IRMÃ»`.
const PLAINLY_UTF8 = /[a-z][¡-ÿ]|(?<![A-Z\uFFFD]{2})[á-ÿ][a-z]|[–-…]|[^\0-\x7f\uFFFD]{4}/;

/**
 * UTF-8 with a stray byte is also valid Windows-1252, in which `Zürich` reads as `ZÃ¼rich`. Real
 * Windows-1252 can hold UTF-8 by chance, as `Ö–` is in `MALMÖ–LUND`. So text that is plainly UTF-8
 * is refused, and any other valid UTF-8 gets a warning.
 */
export async function checkForUtf8(source: Source, pass: Pass, task: Task): Promise<void> {
  const decoder = new TextDecoder();
  let [line, last, isStrayFound, holdsUtf8, isPlain] = [1, '', false, false, false];
  for await (const block of blocksOf(source, task)) {
    // The decoder marks a stray byte with U+FFFD, so a real U+FFFD (EF BF BD) is made U+FFFC.
    for (let at = 0; (at = block.indexOf(0xbd, at)) >= 0;) block[at] = 0xbc;
    const text = last + decoder.decode(block, { stream: block.length === BLOCK_SIZE });
    if (!isStrayFound) line += text.split('\uFFFD', 1)[0]!.split(LINE_END).length - 1;
    isStrayFound ||= text.includes('\uFFFD');
    holdsUtf8 ||= /[^\0-\x7f\uFEFF\uFFFD]/.test(text);
    isPlain ||= PLAINLY_UTF8.test(text);
    // A block may end inside a CRLF, so its last CR is counted with the next block.
    last = text.endsWith('\r') ? '\r' : '';
    if (last && !isStrayFound) line--;
  }
  const cause = `Line ${line} holds a byte that is not UTF-8, though other text in the file`;
  if (isPlain)
    throw new Refusal(
      `${cause} is. Retype or remove that character, and save the file as UTF-8.`,
      undefined,
      line,
    );
  if (holdsUtf8)
    pass.warn(
      `${cause} may be. Reading it as Windows-1252 can garble accents, so save it as UTF-8.`,
      undefined,
      line,
    );
}
