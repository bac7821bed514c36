import type { ChangeKind } from '../../core/probes/comparison';
import type { Task } from '../../core/task';
import { compareSides, type ChangedPrompt, type SideComparison } from './compare-sides';
import { sideOptions, type SideOption } from './comparison-sides';
import { pageOf, type Page, type PageRequest } from '../../core/paging';
import type { Workspace } from '../workspace';

export interface ComparisonRequest extends PageRequest {
  a: string;
  b: string;
  /** Lists only these changes. */
  kind?: ChangeKind;
}

export interface ComparisonPage extends Omit<SideComparison, 'changes'>, Page<ChangedPrompt> {
  counts: Record<ChangeKind, number>;
}

export class ComparisonCalls {
  readonly #workspace: Workspace;
  /** The latest comparison is kept, so that turning a page compares nothing again. */
  #latest?: { key: string; comparison: SideComparison };

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  options(chosen: string[]): Promise<SideOption[]> {
    return sideOptions(this.#workspace.store, chosen);
  }

  async compare({ a, b, kind, ...page }: ComparisonRequest, task: Task): Promise<ComparisonPage> {
    const { store, models } = this.#workspace;
    const key = JSON.stringify([a, b, store.revision, models?.store.installed]);
    if (this.#latest?.key !== key) {
      this.#latest = { key, comparison: await compareSides(this.#workspace, [a, b], task) };
    }
    const { changes, ...summary } = this.#latest.comparison;
    const counts = { broke: 0, fixed: 0, changed: 0, wording: 0 };
    for (const change of changes) counts[change.kind]++;
    const listed = kind ? changes.filter((change) => change.kind === kind) : changes;
    return { ...summary, counts, ...pageOf(listed, page) };
  }
}
