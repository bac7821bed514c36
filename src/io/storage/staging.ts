import type { Backend, Writes } from './backend';
import { BLOB, STAGED } from './layout';

// The next blobs are copied while the browser writes the last.
const WRITES_AT_ONCE = 4;

export type Stage = (id: string, value: unknown) => Promise<void>;

/** Blobs that are written ahead of the commit that will refer to them, each with its marker. */
export class Staging {
  readonly markers: string[] = [];
  private readonly writing: Promise<void>[] = [];

  constructor(private readonly write: (writes: Writes) => Promise<void>) {}

  readonly stage: Stage = async (id, value) => {
    this.markers.push(STAGED + id);
    const written = this.write(new Map([[BLOB + id, value]]).set(STAGED + id, true));
    // Its failure is met when its turn comes to be awaited.
    written.catch(() => {});
    this.writing.push(written);
    if (this.writing.length >= WRITES_AT_ONCE) await this.writing.shift();
  };

  /** Waits for every write, even if one has failed. */
  async finish(): Promise<void> {
    await Promise.allSettled(this.writing);
    await Promise.all(this.writing);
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
