import { mkdir, open, readFile, realpath, rename, rm, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { fileFailure } from '../input';
import { codeOf } from '../terminal';
import { parseState, stateAsText, type State } from './format';
import { lockFile } from './lock';

async function flushFolder(path: string): Promise<void> {
  const folder = await open(path, 'r');
  await folder.sync().finally(() => folder.close());
}

/** After a crash or a power cut at any point, the file is whole: the old one or the new. */
async function replaceFile(path: string, text: string): Promise<void> {
  const temporary = `${path}.waver-tmp`;
  const mode = (await stat(path).catch(() => undefined))?.mode;
  await rm(temporary, { force: true });
  const file = await open(temporary, 'wx', mode);
  try {
    await file.writeFile(text);
    await file.sync();
    await file.close();
    await rename(temporary, path);
  } catch (error) {
    await file.close();
    await rm(temporary, { force: true });
    throw error;
  }
  // Windows and some network disks cannot flush a folder.
  await flushFolder(dirname(path)).catch(() => {});
}

/** Lends the state, undefined before the first run, to one run at a time. */
export async function withStateFile<Result>(
  given: string,
  use: (state: State | undefined, save: (state: State) => Promise<void>) => Promise<Result>,
): Promise<Result> {
  const cannotWrite = (error: unknown): never => {
    throw fileFailure('write', given, error);
  };
  // Renaming onto a symbolic link would replace the link, not the file.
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
