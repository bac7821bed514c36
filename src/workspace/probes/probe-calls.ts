import { measureRun, type Run } from '../../core/probes/run';
import {
  MORE_SAMPLES,
  NUMBER_LIMITS,
  samplesOfRun,
  type ProbeSettings,
} from '../../core/probes/settings';
import { unwatchedTask, type Task } from '../../core/task';
import { messageOf } from '../../core/text';
import type { RunRecord } from '../../io/storage/records/runs';
import type { Page, PageRequest } from '../../core/paging';
import { recordedRun } from '../series';
import type { PromptAnswers } from './answer-calls';
import { checkMeaning, type MeaningCheck } from './check-meaning';
import { cutOffsOf, type CutOffs } from './cut-offs';
import { withDriftByMeaning } from './drift';
import { searchRuns, searchSeries, type FoundSeries, type SearchStep } from './search';
import { findRun, readRun, readRunPage } from './history';
import { addRun, replaceRun } from './runs';
import { takeRun, type Connections, type SampleChanges } from './take-run';
import type { Workspace } from '../workspace';

/** A run with its place in a series, or with the reason why it was not saved. */
export interface RunOutcome {
  run: Run;
  record?: RunRecord;
  saveError?: string;
  /** The place of imported answers, which no endpoint of this browser gave. */
  recorded?: { seriesId: string; episode: number };
}

export type RunAddress = { id: string } | { seriesId: string; episode: number };

export class ProbeCalls {
  readonly #workspace: Workspace;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  /** Rejects if cancelled while sampling, and then stores nothing. */
  async run(
    connections: Connections,
    settings: ProbeSettings,
    task: Task<SampleChanges>,
  ): Promise<RunOutcome> {
    return this.#store(await takeRun(this.#workspace, connections, settings, task));
  }

  /** The run grows, but its episode stays: a series' episodes all rest on as many samples. */
  async sampleMore(
    connections: Connections,
    run: Run,
    task: Task<SampleChanges>,
  ): Promise<RunOutcome> {
    const most = NUMBER_LIMITS.samples.max;
    if (run.samples.length + samplesOfRun({ ...run.settings, samples: MORE_SAMPLES }) > most)
      throw new Error(`A run holds at most ${most} samples.`);
    // A run whose meaning was checked later goes on being scored that way.
    const settings = { ...run.settings, samples: MORE_SAMPLES, method: run.pairs.method };
    const grown = await takeRun(this.#workspace, connections, settings, task, run);
    // A scorer that fails now must not cost the scores that are stored.
    const losesVerdict = measureRun(grown).fault && !measureRun(run).fault;
    const losesMeaning = settings.method === 'meaning' && grown.pairs.problem && !run.pairs.problem;
    return losesVerdict || losesMeaning
      ? { run: grown, saveError: 'The answers could not be compared, so the stored run was kept.' }
      : this.#store(grown);
  }

  /** Scores answers by `meaning`. If `id` names the stored run that they are of, it keeps the scores. */
  checkMeaning(id: string, question: PromptAnswers, task: Task): Promise<MeaningCheck> {
    return checkMeaning(this.#workspace, id, question, task);
  }

  /** Stores a run, or replaces the stored one that has its id. */
  async save(run: Run): Promise<RunOutcome> {
    return this.#store(await withDriftByMeaning(this.#workspace, run, unwatchedTask()));
  }

  /** A failure is part of the outcome, so that answers that were paid for are not lost. */
  async #store(run: Run): Promise<RunOutcome> {
    const { store } = this.#workspace;
    try {
      return await store.transact(async (draft) => {
        const stored = await store.history.get('runs', run.id);
        return stored ? replaceRun(store, draft, run, stored) : addRun(this.#workspace, draft, run);
      });
    } catch (error) {
      return { run, saveError: messageOf(error) };
    }
  }

  /** Resolves to null if there is no such run. */
  async open(address: RunAddress): Promise<RunOutcome | null> {
    const { store } = this.#workspace;
    const record = await ('id' in address
      ? store.history.get('runs', address.id)
      : findRun(store, address.seriesId, address.episode));
    if (record) return { record, run: await readRun(store, record.id) };
    if ('id' in address) return null;
    const run = await recordedRun(store, address.seriesId, address.episode);
    return run ? { run, recorded: address } : null;
  }

  /** Counts the cut-off answers of a run, or of all the cells of a suite run. */
  cutOffs(id: string): Promise<CutOffs> {
    return cutOffsOf(this.#workspace.store, id);
  }

  /** A page of all stored runs, newest first. */
  history(page: PageRequest): Promise<Page<RunRecord>> {
    return readRunPage(this.#workspace.store, page);
  }

  search(words: string, after?: string): Promise<SearchStep> {
    return searchRuns(this.#workspace.store, words, after);
  }

  searchSeries(words: string): Promise<FoundSeries> {
    return searchSeries(this.#workspace.store, words);
  }
}
