import { readText } from '../../core/formats/text/decode';
import { readPromptList, writePromptList } from '../../core/probes/prompt-list';
import {
  settingsOfPrompt,
  sizeProblem,
  suiteProblem,
  type Suite,
  type SuitePrompt,
} from '../../core/probes/suite';
import type { Task } from '../../core/task';
import { newId } from '../../io/storage/ids';
import type { SuiteRecord, SuiteRunRecord } from '../../io/storage/records/suites';
import type { PageRequest } from '../../core/paging';
import { readGrid, type SuiteGrid } from './grid';
import { findSuiteRunAt, findSuiteRuns, removeSuite } from './history';
import { runSuite, type SuiteProgress } from './suite-runs';
import { findLeftBaselines, type Connections, type LeftBaseline } from '../probes';
import { followEdit } from '../monitors';
import type { Workspace } from '../workspace';

const LARGEST_LIST_MB = 20;

export interface SuiteSummary extends Pick<SuiteRecord, 'id' | 'name' | 'settings' | 'sample'> {
  prompts: number;
  /** The latest runs, newest first. */
  runs: (Pick<SuiteRunRecord, 'id' | 'time' | 'complete'> & { endpointIds: string[] })[];
}

export class SuiteCalls {
  readonly #workspace: Workspace;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  /** Lists the suites, newest first. The suite run `shownId` is listed however old it is. */
  async list(shownId = ''): Promise<SuiteSummary[]> {
    const { store } = this.#workspace;
    const shown = await store.history.get('suiteRuns', shownId);
    const summarise = async (suite: SuiteRecord): Promise<SuiteSummary> => ({
      ...suite,
      prompts: suite.prompts.length,
      runs: (await findSuiteRuns(store, suite.id, shown)).map(({ id, time, complete, models }) => ({
        id,
        time,
        complete,
        endpointIds: models.map(({ endpointId }) => endpointId),
      })),
    });
    return Promise.all(
      store
        .all('suites')
        .sort((a, b) => b.createdAt - a.createdAt)
        .map(summarise),
    );
  }

  get(id: string): SuiteRecord {
    const suite = this.#workspace.store.get('suites', id);
    if (!suite) throw new Error('The suite has been deleted.');
    return suite;
  }

  /** Creates a suite unless given an id. Returns the id. */
  async save(suite: Omit<Suite, 'id'>, id: string = newId()): Promise<string> {
    const problem = suiteProblem(suite);
    if (problem) throw new Error(problem);
    const { store, now } = this.#workspace;
    await followEdit(this.#workspace, () =>
      store.transact((draft) => {
        const before = store.get('suites', id);
        draft.put('suites', { createdAt: now(), ...before, ...suite, id, name: suite.name.trim() });
      }),
    );
    return id;
  }

  /**
   * Finds the baselines that saving this edit would leave behind, on any endpoint. `origins` holds,
   * for each prompt, its index in the stored suite, if it was there.
   */
  async baselinesLeft(
    { id, prompts, settings }: Omit<Suite, 'name'>,
    origins: (number | undefined)[],
  ): Promise<LeftBaseline[]> {
    const { store } = this.#workspace;
    const stored = this.get(id);
    const moves = prompts.flatMap((prompt, index) => {
      const origin = stored.prompts[origins[index] ?? -1];
      const before = origin && settingsOfPrompt(stored.settings, origin);
      const after = settingsOfPrompt(settings, prompt);
      if (JSON.stringify(before) === JSON.stringify(after)) return [];
      return store.all('endpoints').map((endpoint) => ({
        from: before && { endpoint, settings: before },
        to: { endpoint, settings: after },
      }));
    });
    return findLeftBaselines(store, moves);
  }

  remove(id: string): Promise<void> {
    return followEdit(this.#workspace, () => removeSuite(this.#workspace.store, id));
  }

  /** Reads a list of prompts, and leaves out the rows that repeat an earlier one. */
  async readPrompts(input: Blob): Promise<SuitePrompt[]> {
    if (input.size > LARGEST_LIST_MB * 1e6) {
      throw new Error(`A list of prompts can be at most ${LARGEST_LIST_MB} MB. Split it.`);
    }
    const read = readPromptList(await readText(input));
    const prompts = [...new Map(read.map((row) => [JSON.stringify(row), row])).values()];
    const problem = sizeProblem(prompts);
    if (problem) throw new Error(problem);
    return prompts;
  }

  exportPrompts(id: string): Blob {
    return new Blob([writePromptList(this.get(id))], { type: 'application/jsonl' });
  }

  /** Returns the id of the suite run. */
  async run(id: string, connections: Connections[], task: Task<SuiteProgress>): Promise<string> {
    return (await runSuite(this.#workspace, this.get(id), connections, task)).id;
  }

  /** Resolves to null if there is no such suite run. */
  async grid(suiteRunId: string, page: PageRequest): Promise<SuiteGrid | null> {
    const { store } = this.#workspace;
    const run = await store.history.get('suiteRuns', suiteRunId);
    return run ? readGrid(store, run, page) : null;
  }

  /** The suite run behind an episode of a suite's series. */
  async locate(
    seriesId: string,
    episode: number,
  ): Promise<{ suiteId: string; suiteRunId: string } | null> {
    const run = await findSuiteRunAt(this.#workspace.store, seriesId, episode);
    return run ? { suiteId: run.suiteId, suiteRunId: run.id } : null;
  }
}
