/** Reads and writes whole files, with errors that name the file and the cause. */
import { open, readFile, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { Refusal } from '../core/formats/refusal';
import { readText } from '../core/formats/text/decode';
import { Failure, fileFailure } from './terminal';

/** Puts the file's name before what the core refused in it. Any other error is kept. */
export function refusalIn(path: string, error: unknown): unknown {
  return error instanceof Refusal ? new Failure(`${path}: ${error.message}`) : error;
}

export async function readTextFile(path: string): Promise<string> {
  const bytes = await readFile(path).catch((error: unknown) => {
    throw fileFailure('read', path, error);
  });
  return readText(new Blob([bytes])).catch((error: unknown) => {
    throw refusalIn(path, error);
  });
}

async function flushFolder(path: string): Promise<void> {
  const folder = await open(path, 'r');
  await folder.sync().finally(() => folder.close());
}

/** After a crash or a power cut at any point, the file is whole: the old one or the new. */
export async function replaceFile(path: string, text: string): Promise<void> {
  // write-file-atomic does not notice a short write, so on a full disk it would put half a file in
  // the place of the whole one. `writeFile` does notice, and fills the temporary file instead.
  // eslint-disable-next-line @typescript-eslint/no-misused-promises -- The library awaits the hook, though its types do not say so.
  await writeFileAtomic(path, '', { tmpfileCreated: (temporary) => writeFile(temporary, text) });
  // The library flushes the file but not the rename. Windows and some network disks cannot do that.
  await flushFolder(dirname(path)).catch(() => {});
}
