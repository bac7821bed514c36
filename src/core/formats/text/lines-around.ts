import type { Task } from '../../task';
import { sliceWhole } from '../../text';
import { noLateFacts, Pass, ReadAgain } from '../pass';
import { Refusal } from '../refusal';
import type { Source } from '../types';
import { decode } from './decode';
import { LINE_END } from './syntax';

const LINES_BESIDE = 3;
const LONGEST_SHOWN = 2000;

export interface NumberedLine {
  number: number;
  text: string;
}

async function findLines(texts: AsyncIterable<string>, line: number): Promise<NumberedLine[]> {
  const found = new Map<number, string>();
  let number = 1;
  let endedWithReturn = false;
  for await (const piece of texts) {
    const text = endedWithReturn && piece.startsWith('\n') ? piece.slice(1) : piece;
    endedWithReturn = piece.endsWith('\r');
    for (const [index, part] of text.split(LINE_END).entries()) {
      if (index > 0) number++;
      if (Math.abs(number - line) > LINES_BESIDE) continue;
      found.set(number, ((found.get(number) ?? '') + part).slice(0, LONGEST_SHOWN + 1));
    }
    if (number > line + LINES_BESIDE) break;
  }
  // The end of the last line begins no further one.
  if (number !== line && found.get(number) === '') found.delete(number);
  return Array.from(found, ([number, text]) => ({
    number,
    text: text.length > LONGEST_SHOWN ? `${sliceWhole(text, 0, LONGEST_SHOWN)}…` : text,
  }));
}

async function* withStrayBytesMarked(source: Source): AsyncGenerator<string> {
  const decoder = new TextDecoder();
  for await (const slice of source.slices()) yield decoder.decode(slice, { stream: true });
  yield decoder.decode();
}

/** Gives a line and its neighbours, and reads no further than those. Long lines are cut. */
export async function linesAround(
  source: Source,
  line: number,
  task: Task,
  lateFacts = noLateFacts(),
): Promise<NumberedLine[]> {
  try {
    return await findLines(decode(source, new Pass({}, lateFacts), task), line);
  } catch (error) {
    if (error instanceof ReadAgain) return linesAround(source, line, task, lateFacts);
    // The line that was asked for may be the very one that keeps the file from being decoded.
    if (error instanceof Refusal && error.line)
      return findLines(withStrayBytesMarked(source), line);
    throw error;
  }
}
