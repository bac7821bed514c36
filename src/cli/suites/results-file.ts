import { open, rm, stat, type FileHandle } from 'node:fs/promises';
import { extname } from 'node:path';
import { replaceFile } from '../files';
import { fileFailure } from '../terminal';
import { checkOutput } from './outputs';

/** Returns where the results of a run wait while `path` holds earlier ones. */
function pendingPathOf(path: string): string {
  const ending = extname(path);
  return `${path.slice(0, path.length - ending.length)}.pending${ending}`;
}

/**
 * The file of --out. Each row is written as it comes, so that even a killed run keeps what it has
 * paid for. A file that holds something may be a baseline, so the rows then go to a file beside it,
 * and take its place only if the run ends well.
 */
export class ResultsFile {
  readonly #target: string;
  readonly #path: string;
  readonly #handle: FileHandle;
  readonly #isNew: boolean;
  #size = 0;

  private constructor(target: string, path: string, handle: FileHandle, isNew: boolean) {
    this.#target = target;
    this.#path = path;
    this.#handle = handle;
    this.#isNew = isNew;
  }

  /** `inputs` are the files, by role, that the pending results must not overwrite. */
  static async open(
    target: string,
    inputs: Record<string, string | undefined>,
  ): Promise<ResultsFile> {
    const earlier = await stat(target).catch(() => undefined);
    const path = earlier?.isFile() && earlier.size > 0 ? pendingPathOf(target) : target;
    if (path !== target) await checkOutput('--out', path, inputs);
    const handle = await open(path, 'w', earlier?.mode).catch((error: unknown) => {
      throw fileFailure('write', path, error);
    });
    return new ResultsFile(target, path, handle, !earlier || path !== target);
  }

  async add(line: string): Promise<void> {
    try {
      await this.#handle.writeFile(line);
      this.#size += Buffer.byteLength(line);
    } catch (error) {
      // Half a row would make the whole file unreadable.
      await this.#handle.truncate(this.#size).catch(() => {});
      throw fileFailure('write', this.#path, error);
    }
  }

  /**
   * Returns the path that holds the results, if there are any. `whole` is their text in the suite's
   * order, and `isGood` says whether they may replace the earlier ones.
   */
  async close(whole: string, isGood: boolean): Promise<string | undefined> {
    const isFile = (await this.#handle.stat()).isFile();
    await this.#handle.close();
    const replaces = isGood && this.#path !== this.#target;
    if (replaces) {
      await replaceFile(this.#target, whole).catch((error: unknown) => {
        throw fileFailure('write', this.#target, error);
      });
    } else if (isFile && this.#size > 0 && this.#size === Buffer.byteLength(whole)) {
      // After a write has failed there is no room for a second copy. Rows that cannot be put in
      // order are still whole, and say which prompt they answer.
      await replaceFile(this.#path, whole).catch(() => {});
    }
    if (replaces || (this.#size === 0 && this.#isNew)) await rm(this.#path, { force: true });
    if (this.#size === 0) return undefined;
    return replaces ? this.#target : this.#path;
  }
}
