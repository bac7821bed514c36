import { z } from 'zod';
import type { InstalledModel, InstalledModels, ModelKey } from '../../core/browser-models';
import { messageOf } from '../../core/text';
import { isQuotaError, type Backend } from '../storage/backend';
import type { Tabs } from '../storage/tabs';

/** The files of a model, by the part that each plays. */
export type ModelBlobs = Record<string, Blob>;

type StoredFiles = Record<string, Blob | ArrayBuffer>;

const INFO = 'info/';
const FILES = 'files/';

const infoSchema: z.ZodType<InstalledModel> = z.object({
  source: z.enum(['download', 'disk']),
  bytes: z.number(),
  time: z.number(),
  name: z.string().optional(),
});

export function storingError(cause: unknown): Error {
  const message = isQuotaError(cause)
    ? 'The browser has no room for the model, so it was not kept. Delete a series or free disk space, then try again.'
    : `The browser could not store the model, so it was not kept (${messageOf(cause)}).`;
  return new Error(message, { cause });
}

async function asBuffers(files: ModelBlobs): Promise<StoredFiles> {
  const buffers: StoredFiles = {};
  for (const [part, file] of Object.entries(files)) buffers[part] = await file.arrayBuffer();
  return buffers;
}

function asBlobs(files: StoredFiles): ModelBlobs {
  const blobOf = (file: Blob | ArrayBuffer): Blob =>
    file instanceof Blob ? file : new Blob([file]);
  return Object.fromEntries(Object.entries(files).map(([part, file]) => [part, blobOf(file)]));
}

/**
 * The models that this browser holds. They have a database of their own, so that backups and
 * restores pass them by. A model is written in one transaction, and so is there whole or not at all.
 */
export class ModelStore {
  readonly #backend: Backend;
  readonly #tabs: Tabs;
  readonly #listeners = new Set<() => unknown>();
  #installed: InstalledModels = {};

  private constructor(backend: Backend, tabs: Tabs) {
    this.#backend = backend;
    this.#tabs = tabs;
  }

  static async open(backend: Backend, tabs: Tabs): Promise<ModelStore> {
    const store = new ModelStore(backend, tabs);
    await store.#reload();
    tabs.onAnnouncement(() => void store.#reload().catch(() => {}));
    return store;
  }

  get installed(): InstalledModels {
    return this.#installed;
  }

  /** Calls the listener after any tab has added or removed a model. */
  onChange(listener: () => unknown): void {
    this.#listeners.add(listener);
  }

  async files(id: ModelKey): Promise<ModelBlobs | undefined> {
    const [files] = await this.#backend.read([FILES + id]);
    return files ? asBlobs(files as StoredFiles) : undefined;
  }

  async put(id: ModelKey, info: InstalledModel, files: ModelBlobs): Promise<void> {
    try {
      await this.#write(id, info, files).catch(async (error: unknown) => {
        // In a private window, WebKit refuses a Blob with this error, but takes its bytes.
        if (!(error instanceof DOMException && error.name === 'UnknownError')) throw error;
        await this.#write(id, info, await asBuffers(files));
      });
    } catch (error) {
      throw storingError(error);
    }
  }

  remove(id: ModelKey): Promise<void> {
    return this.#write(id);
  }

  async #write(id: ModelKey, info?: InstalledModel, files?: StoredFiles): Promise<void> {
    await this.#backend.write(
      new Map<string, unknown>().set(INFO + id, info).set(FILES + id, files),
    );
    this.#tabs.announce({ full: false });
    await this.#reload();
  }

  async #reload(): Promise<void> {
    const entries = await this.#backend.entries(INFO);
    this.#installed = Object.fromEntries(
      entries.map(([key, value]) => [key.slice(INFO.length), infoSchema.safeParse(value).data]),
    );
    await Promise.allSettled([...this.#listeners].map((listener) => listener()));
  }
}
