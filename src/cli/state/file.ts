import { mkdir, open, readFile, realpath, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { fileFailure, codeOf } from '../terminal';
import { parseState, stateAsText, type State } from './format';
import { lockFile } from './lock';

async function flushFolder(path: string): Promise<void> {
  const folder = await open(path, 'r');
  await folder.sync().finally(() => folder.close());
}

/** After a crash or a power cut at any point, the file is whole: the old one or the new. */
async function replaceFile(path: string, text: string): Promise<void> {
  // write-file-atomic does not notice a short write, so on a full disk it would put half a file in
  // the place of the whole one. `writeFile` does notice, and fills the temporary file instead.
  // eslint-disable-next-line @typescript-eslint/no-misused-promises -- The library awaits the hook, though its types do not say so.
  await writeFileAtomic(path, '', { tmpfileCreated: (temporary) => writeFile(temporary, text) });
  // The library flushes the file but not the rename. Windows and some network disks cannot do that.
  await flushFolder(dirname(path)).catch(() => {});
}

/** Locks the state file while `use` runs. The state is undefined before the first run. */
export async function withStateFile<Result>(
  given: string,
  use: (state: State | undefined, save: (state: State) => Promise<void>) => Promise<Result>,
): Promise<Result> {
  const cannotWrite = (error: unknown): never => {
    throw fileFailure('write', given, error);
  };
  // Runs that reach one file through different symbolic links must take the same lock.
  const path = await realpath(given).catch(() => given);
  await mkdir(dirname(path), { recursive: true }).catch(cannotWrite);
  const lock = await lockFile(path).catch(cannotWrite);
  try {
    const text = await readFile(path, 'utf8').catch((error: unknown) => {
      if (codeOf(error) !== 'ENOENT') throw fileFailure('read', given, error);
    });
    return await use(
      typeof text === 'string' ? parseState(text, given) : undefined,
      async (state) => {
        await lock.confirm();
        await replaceFile(path, stateAsText(state)).catch(cannotWrite);
      },
    );
  } finally {
    await lock.release();
  }
}
