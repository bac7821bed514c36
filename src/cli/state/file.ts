import { mkdir, readFile, realpath } from 'node:fs/promises';
import { dirname } from 'node:path';
import { replaceFile } from '../files';
import { fileFailure, codeOf } from '../terminal';
import { parseState, stateAsText, type State } from './format';
import { lockFile } from './lock';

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
