/** Work that is too large for one transaction is written ahead, where a last commit picks it up. */
import { CLEAR, within, type Backend, type Writes } from './backend';
import { BLOB, STAGED, UNFINISHED } from './layout';

// The next values are copied while the browser writes the last.
const WRITES_AT_ONCE = 4;

export type Stage = (id: string, value: unknown) => Promise<void>;

/** Keeps a few transactions in flight, and holds the caller back when there are more. */
export class WriteQueue {
  readonly #backend: Backend;
  readonly #writing: Promise<void>[] = [];

  constructor(backend: Backend) {
    this.#backend = backend;
  }

  async add(writes: Writes): Promise<void> {
    const written = this.#backend.write(writes);
    // A failure is thrown when the write's turn comes to be awaited.
    written.catch(() => {});
    this.#writing.push(written);
    if (this.#writing.length >= WRITES_AT_ONCE) await this.#writing.shift();
  }

  /** Runs `fill`, and then waits for every write, even if it or one of them has failed. */
  async drainAfter<T>(fill: () => Promise<T>): Promise<T> {
    const filled = await fill().finally(() => Promise.allSettled(this.#writing));
    await Promise.all(this.#writing);
    return filled;
  }
}

/** Deletes the blobs of those markers that no commit has removed. */
export async function discardStaged(backend: Backend, markers: string[]): Promise<void> {
  const stillStaged = await backend.read(markers);
  const keys = markers
    .filter((_, index) => stillStaged[index])
    .flatMap((marker) => [marker, BLOB + marker.slice(STAGED.length)]);
  if (keys.length > 0) await backend.write(new Map(keys.map((key) => [key, undefined])));
}

export function discardFolder(root: Backend, folder: string): Promise<void> {
  return root.write(
    new Map<string, unknown>([[folder, CLEAR]]).set(UNFINISHED + folder, undefined),
  );
}

/** Deletes what imports and restores left behind when their tabs closed. */
export async function sweep(root: Backend, folder: string): Promise<void> {
  const backend = within(root, folder);
  await discardStaged(backend, await backend.keys(STAGED));
  for (const marker of await root.keys(UNFINISHED))
    await discardFolder(root, marker.slice(UNFINISHED.length));
}
