import type { ModelKey } from '../../core/browser-models';
import type { Task } from '../../core/task';
import { readHead, type BackupHead, type Contents } from '../../io/storage/backup-file';
import { restoreBackup } from './restoring';
import { countContents } from './snapshot';
import { writeBackup, type Backup } from './writing';
import type { Workspace } from '../workspace';

export class BackupCalls {
  readonly #workspace: Workspace;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  /** What a backup would hold, and what restoring or erasing would remove. */
  contents(): Promise<Contents> {
    return countContents(this.#workspace.store);
  }

  write(task: Task): Promise<Backup> {
    return writeBackup(this.#workspace, task);
  }

  async inspect(file: File): Promise<BackupHead> {
    return (await readHead(file)).head;
  }

  restore(file: File, task: Task): Promise<void> {
    return restoreBackup(this.#workspace, file, task);
  }

  async erase(): Promise<void> {
    const { store, models } = this.#workspace;
    // The user's data goes first, so that a failure to remove a model cannot leave it behind.
    await store.erase();
    for (const key of Object.keys(models?.store.installed ?? {}))
      await models?.remove(key as ModelKey);
  }
}
