import type { Writable } from 'node:stream';
import { inPieces } from '../core/formats/write';
import { harmless } from '../core/harmless';
import type { Progress } from '../core/task';
import { formatPercent, shorten } from '../core/text';

export interface Terminal {
  stdin: AsyncIterable<Uint8Array>;
  stdout: Writable;
  stderr: Writable & { isTTY?: boolean; columns?: number };
}

export const EXIT = { fine: 0, badInput: 1, alert: 2, undelivered: 3, unasked: 4 } as const;

/**
 * A failure is bad input or usage. Its message is printed without a stack, and the exit code is 1.
 */
export class Failure extends Error {}

export function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

const FILE_PROBLEMS: Record<string, string> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a folder',
  EACCES: 'permission was denied',
  ENOSPC: 'the disk is full',
  EROFS: 'the disk is read-only',
};

/** Turns the system's error about a file into a `Failure`. Any other error is a bug, and is kept. */
export function fileFailure(verb: 'read' | 'write', path: string, error: unknown): unknown {
  const code = codeOf(error);
  return code ? new Failure(`Cannot ${verb} ${path}: ${FILE_PROBLEMS[code] ?? code}.`) : error;
}

/**
 * A CI runner obeys a line that starts with `::`, and `##[` or `##vso[` anywhere in one. One
 * character of each is spelt out as an escape, which leaves the data in JSON as it was.
 */
function withoutCiCommands(text: string): string {
  return text.replace(/^([^\S\n]*)::/gm, '$1\\u003a:').replace(/##(?=(vso)?\[)/gi, '#\\u0023');
}

/** Writes no faster than the reader reads, and stops quietly if it leaves, as `head` does. */
export async function printTexts({ stdout }: Terminal, texts: Iterable<string>): Promise<void> {
  for (const piece of inPieces(texts)) {
    const error = await new Promise<Error | null | undefined>((done) =>
      stdout.write(withoutCiCommands(piece), done),
    );
    if (codeOf(error) === 'EPIPE') return;
    if (error) throw new Failure(`The output could not be written: ${error.message}`);
  }
}

/** Writes one line to standard error, which leaves standard output to the result. */
export function tell({ stderr }: Terminal, message: string): void {
  stderr.write(`${withoutCiCommands(harmless(message))}\n`);
}

export function warn(terminal: Terminal, message: string): void {
  tell(terminal, `Warning: ${message}`);
}

const USUAL_WIDTH = 80;
const CLEAR_LINE = '\r\u001b[K';

/** Shows progress on one line of a terminal, or clears that line. A log or a pipe gets nothing. */
export function showProgress({ stderr }: Terminal, progress?: Progress): void {
  if (!stderr.isTTY) return;
  const share = progress?.fraction === undefined ? '' : ` ${formatPercent(progress.fraction, 0)}`;
  // A line that wrapped could not be cleared.
  const room = (stderr.columns || USUAL_WIDTH) - '… 100% '.length;
  const label = progress && shorten(harmless(progress.label), room).replace(/[.…]$/, '');
  stderr.write(CLEAR_LINE + (label ? `${label}…${share}` : ''));
}
