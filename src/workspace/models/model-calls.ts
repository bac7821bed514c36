import {
  BROWSER_MODELS,
  chatModelKey,
  type InstalledModel,
  type ModelId,
  type ModelKey,
} from '../../core/browser-models';
import type { Task } from '../../core/task';
import { checkGguf, nameGguf } from '../../io/chat/gguf-file';
import { downloadModel } from '../../io/downloads/download-model';
import type { ModelBlobs } from '../../io/downloads/model-store';
import { pickModelFiles } from '../../io/meaning/model-files';
import type { Workspace } from '../workspace';
import type { Models } from './models';

/** For each kind of model, finds the file for each part, or throws an error for the user. */
const PICKERS: Record<ModelId, (chosen: File[]) => ModelBlobs | Promise<ModelBlobs>> = {
  async chat([model]) {
    await checkGguf(model!);
    return { model: model! };
  },
  meaning(chosen) {
    const { model, tokenizer } = pickModelFiles(chosen.map(({ name }) => name));
    const named = (wanted: string): File => chosen.find(({ name }) => name === wanted)!;
    return { model: named(model), tokenizer: named(tokenizer) };
  },
};

/** Adding a chat model resolves to the name by which an endpoint asks for it. */
export class ModelCalls {
  readonly #workspace: Workspace;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  download(id: ModelId, task: Task): Promise<string | undefined> {
    const pinned = BROWSER_MODELS[id];
    const fetchFiles = (): Promise<ModelBlobs> => downloadModel(pinned, task);
    return this.#add(id, pinned.files.model.path, 'download', fetchFiles, task);
  }

  /** A file that was made locally has a hash of its own, so loading it is the only check. */
  async addFromDisk(id: ModelId, chosen: File[], task: Task): Promise<string | undefined> {
    const files = await PICKERS[id](chosen);
    return this.#add(id, chosen[0]!.name, 'disk', () => Promise.resolve(files), task);
  }

  async remove(key: ModelKey): Promise<void> {
    await this.#models.remove(key);
  }

  /** The runtime comes first, so that nobody waits for a download that this browser cannot run. */
  async #add(
    id: ModelId,
    path: string,
    source: InstalledModel['source'],
    getFiles: () => Promise<ModelBlobs>,
    task: Task,
  ): Promise<string | undefined> {
    const { runtimes, meaning, chat, store, dropUnusedRuntime } = this.#models;
    try {
      task.report({ label: 'Fetching the runtime' });
      await runtimes[id].cache.keep(task.signal);
      await runtimes[id].check?.(task.signal);
      const files = await getFiles();
      const about = { source, time: this.#workspace.now() };
      if (id === 'meaning') return void (await meaning.install(files, about, task));
      const name = await nameGguf(path, files.model!, task);
      const key = chatModelKey(name);
      if (!store.installed[key])
        await chat.makeRoomFor(key).install(files, { ...about, name }, task);
      return store.installed[key]?.name;
    } catch (error) {
      await dropUnusedRuntime(id);
      throw error;
    }
  }

  get #models(): Models {
    const { models } = this.#workspace;
    if (!models) throw new Error('Models cannot be kept here.');
    return models;
  }
}
