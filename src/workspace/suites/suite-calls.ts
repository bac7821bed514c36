import { readText } from '../../core/formats/text/decode';
import { readPromptList, writePromptList } from '../../core/probes/input/prompt-list';
import {
  copiesOf,
  plainColumn,
  planColumns,
  probesOfColumn,
  requestsOfColumns,
  type ColumnSource,
} from '../../core/probes/columns';
import { seriesIdOf } from '../../core/probes/identity';
import type { Probe } from '../../core/probes/run';
import type { Requests } from '../../core/probes/settings';
import {
  sizeProblem,
  suiteProblem,
  type Suite,
  type SuiteColumn,
  type SuitePrompt,
} from '../../core/probes/suite';
import type { Task } from '../../core/task';
import { newId } from '../../io/storage/ids';
import type { SuiteRecord, SuiteRunRecord } from '../../io/storage/records/suites';
import type { Store } from '../../io/storage/store';
import type { GridRequest, SuiteGrid } from './grid';
import { readGrid } from './stored-grid';
import { findSuiteRunAt, findSuiteRuns, removeSuite } from './history';
import type { ConnectedColumn } from './ask-suite';
import { runSuite, type SuiteProgress } from './suite-runs';
import { findLeftBaselines, type LeftBaseline, type Move } from '../probes';
import { followEdit } from '../monitors';
import type { Workspace } from '../workspace';

const LARGEST_LIST_MB = 20;

export interface SuiteSummary extends Pick<
  SuiteRecord,
  'id' | 'name' | 'settings' | 'copies' | 'sample'
> {
  prompts: number;
  /** Its own columns or, if it has never been given any, the endpoints of its last run. */
  columns: SuiteColumn[];
  /** The most requests that one run of `columns` sends. */
  requests: Requests;
  /** The latest runs, newest first. */
  runs: (Pick<SuiteRunRecord, 'id' | 'time' | 'complete'> & {
    columns: {
      id: string;
      label: string;
      endpointId: string;
      error?: string;
      needsKey?: boolean;
      scorerId?: string;
    }[];
  })[];
}

/** What a suite has besides that which its editor writes. */
export type SuiteExtras = Pick<SuiteRecord, 'columns' | 'copies' | 'keyEnvs'>;

function columnsOf(store: Store, { columns }: SuiteRecord, last?: SuiteRunRecord): SuiteColumn[] {
  const asked = new Set(last?.models.map(({ endpointId }) => endpointId));
  return columns ?? [...asked].filter((id) => store.get('endpoints', id)).map(plainColumn);
}

export function summariseRun({
  id,
  time,
  complete,
  models,
}: SuiteRunRecord): SuiteSummary['runs'][number] {
  return {
    id,
    time,
    complete,
    columns: models.map(
      ({ endpointId, columnId = endpointId, label, error, needsKey, scorerId }) => ({
        id: columnId,
        label,
        endpointId,
        error,
        needsKey,
        scorerId,
      }),
    ),
  };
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
    const summarise = async (suite: SuiteRecord): Promise<SuiteSummary> => {
      const runs = await findSuiteRuns(store, suite.id, shown);
      const columns = columnsOf(store, suite, runs[0]);
      return {
        ...suite,
        prompts: suite.prompts.length,
        columns,
        copies: copiesOf(suite, store.all('endpoints')),
        requests: requestsOfColumns(suite, columns),
        runs: runs.map(summariseRun),
      };
    };
    return Promise.all(
      store
        .all('suites')
        .sort((a, b) => b.createdAt - a.createdAt)
        .map(summarise),
    );
  }

  /** Returns null if there is no such suite. */
  find(id: string): SuiteRecord | null {
    return this.#workspace.store.get('suites', id) ?? null;
  }

  get(id: string): SuiteRecord {
    const suite = this.find(id);
    if (!suite) throw new Error('The suite has been deleted.');
    return suite;
  }

  /** Returns the suite's own columns or, if it has never been given any, the endpoints of its last run. */
  async columns(id: string): Promise<SuiteColumn[]> {
    const { store } = this.#workspace;
    return columnsOf(store, this.get(id), (await findSuiteRuns(store, id))[0]);
  }

  /**
   * Creates a suite unless given an id, and returns the id. Without `columns` it keeps the stored
   * ones. A suite that has been deleted meanwhile comes back with what it had when `lastSeen`.
   */
  async save(
    suite: Omit<Suite, 'id'>,
    id: string = newId(),
    lastSeen?: SuiteExtras,
  ): Promise<string> {
    const { store, now } = this.#workspace;
    await this.#edit(() => {
      const before = store.get('suites', id) ? this.#toEdit(id) : lastSeen;
      const columns = suite.columns ?? before?.columns;
      return { createdAt: now(), ...before, ...suite, id, name: suite.name.trim(), columns };
    });
    return id;
  }

  /** Replaces the suite's columns. The monitors that follow them do so at once. */
  setColumns(id: string, columns: SuiteColumn[]): Promise<void> {
    return this.#edit(() => ({ ...this.#toEdit(id), columns }));
  }

  #toEdit(id: string): SuiteRecord {
    const suite = this.get(id);
    return { ...suite, copies: copiesOf(suite, this.#workspace.store.all('endpoints')) };
  }

  #edit(edited: () => SuiteRecord): Promise<void> {
    return followEdit(this.#workspace, () =>
      this.#workspace.store.transact((draft) => {
        const suite = edited();
        const problem = suiteProblem(suite);
        if (problem) throw new Error(problem);
        draft.put('suites', suite);
      }),
    );
  }

  /**
   * Finds the baselines that saving this edit would leave behind, on any column or endpoint. `origins` holds,
   * for each prompt, its index in the stored suite, if it was there.
   */
  async baselinesLeft(
    suite: Omit<Suite, 'name'>,
    origins: (number | undefined)[],
  ): Promise<LeftBaseline[]> {
    const { store } = this.#workspace;
    // A suite that was deleted while it was being edited has nothing to compare the edit with.
    if (!store.get('suites', suite.id)) return [];
    const stored = this.#toEdit(suite.id);
    const probesByColumn = (asked: Omit<Suite, 'name'>): Map<string, Probe[]> => {
      const own = (asked.columns ?? stored.columns ?? []).flatMap((column): ColumnSource[] => {
        const endpoint = store.get('endpoints', column.endpointId);
        return endpoint ? [{ endpoint, column }] : [];
      });
      // Earlier runs, and monitors that keep to their endpoints, ask an endpoint as it stands.
      const plain = store.all('endpoints').map((endpoint) => ({ endpoint }));
      const plans = [...planColumns(asked, plain), ...planColumns(asked, own)];
      return new Map(plans.map((plan) => [plan.id, probesOfColumn(asked, plan)]));
    };
    const before = probesByColumn(stored);
    const moves = new Map<string, Move>();
    for (const [column, probes] of probesByColumn({ ...suite, copies: stored.copies })) {
      for (const [index, to] of probes.entries()) {
        const from = before.get(column)?.[origins[index] ?? -1];
        if (JSON.stringify(from) !== JSON.stringify(to)) moves.set(seriesIdOf(to), { from, to });
      }
    }
    return findLeftBaselines(store, [...moves.values()]);
  }

  /** Finds the baselines that `setColumns` would leave behind. */
  async baselinesLeftByColumns(id: string, columns: SuiteColumn[]): Promise<LeftBaseline[]> {
    const suite = this.get(id);
    return this.baselinesLeft({ ...suite, columns }, [...suite.prompts.keys()]);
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
  async run(id: string, columns: ConnectedColumn[], task: Task<SuiteProgress>): Promise<string> {
    return (await runSuite(this.#workspace, this.get(id), columns, task)).id;
  }

  /** Resolves to null if there is no such suite run. */
  grid(suiteRunId: string, request: GridRequest): Promise<SuiteGrid | null> {
    return readGrid(this.#workspace.store, suiteRunId, request);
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
