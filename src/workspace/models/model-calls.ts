import { BROWSER_MODELS, type ModelId } from '../../core/browser-models';
import type { Task } from '../../core/task';
import { downloadModel } from '../../io/downloads/download-model';
import { pickModelFiles } from '../../io/meaning/model-files';
import type { HostedModel } from './hosted-model';
import type { Workspace } from '../workspace';

/** For each model, finds the name of the file for each part, or throws an error for the user. */
const PICKERS: Record<ModelId, (names: string[]) => Record<string, string>> = {
  meaning: (names) => ({ ...pickModelFiles(names) }),
};

export class ModelCalls {
  readonly #workspace: Workspace;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  async download(id: ModelId, task: Task): Promise<void> {
    const model = this.#hosted(id);
    const files = await downloadModel(BROWSER_MODELS[id], task);
    await model.install(files, { source: 'download', time: this.#workspace.now() }, task);
  }

  /** A file that was made locally has a hash of its own, so loading it is the only check. */
  async addFromDisk(id: ModelId, chosen: File[], task: Task): Promise<void> {
    const names = PICKERS[id](chosen.map(({ name }) => name));
    const files = Object.fromEntries(
      Object.entries(names).map(([part, name]) => [part, chosen.find((one) => one.name === name)!]),
    );
    await this.#hosted(id).install(files, { source: 'disk', time: this.#workspace.now() }, task);
  }

  async remove(id: ModelId): Promise<void> {
    await this.#hosted(id).remove();
  }

  #hosted(id: ModelId): HostedModel<unknown> {
    const { models } = this.#workspace;
    if (!models) throw new Error('Models cannot be kept here.');
    return models.hosted[id];
  }
}
