import type { Writable } from 'node:stream';
import { inPieces } from '../core/formats/write';
import { harmless } from '../core/harmless';

export interface Terminal {
  stdin: AsyncIterable<Uint8Array>;
  stdout: Writable;
  stderr: Writable;
}

export const EXIT = { fine: 0, badInput: 1, alert: 2, undelivered: 3 } as const;

/**
 * A failure is bad input or usage. Its message is printed without a stack, and the exit code is 1.
 */
export class Failure extends Error {}

export function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

/** Writes no faster than the reader reads, and stops quietly if it leaves, as `head` does. */
export async function printTexts({ stdout }: Terminal, texts: Iterable<string>): Promise<void> {
  for (const piece of inPieces(texts)) {
    const error = await new Promise<Error | null | undefined>((done) => stdout.write(piece, done));
    if (codeOf(error) === 'EPIPE') return;
    if (error) throw new Failure(`The output could not be written: ${error.message}`);
  }
}

export function warn({ stderr }: Terminal, message: string): void {
  stderr.write(`Warning: ${harmless(message)}\n`);
}
