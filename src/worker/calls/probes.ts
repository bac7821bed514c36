import { scoreSamples, type Run } from '../../core/probes/run';
import type { SampleProgress } from '../../core/probes/sample';
import { settingsProblems, type ProbeSettings } from '../../core/probes/settings';
import type { Task } from '../../core/task';
import { messageOf } from '../../core/text';
import type { Connection } from '../../io/models/connection';
import { sampleMany } from '../../io/models/sample-many';
import { newId } from '../../io/storage/ids';
import type { RunRecord } from '../../io/storage/records/runs';
import { batcher } from '../batching';
import { addRun, readRun } from '../runs';
import type { Workspace } from '../workspace';

const UPDATE_EVERY_MS = 60;

/** The samples that changed, by their index. */
export type SampleChanges = [number, SampleProgress][];

/** A run with its place in a series, or with the reason why it was not saved. */
export interface RunOutcome {
  run: Run;
  record?: RunRecord;
  saveError?: string;
}

export type RunAddress = { id: string } | { seriesId: string; episode: number };

export interface HistoryRequest {
  search: string;
  offset: number;
  size: number;
}

export interface HistoryPage {
  rows: RunRecord[];
  /** That of the last page, if the one asked for lies beyond it. */
  offset: number;
  matching: number;
  stored: number;
}

function matches(record: RunRecord, words: readonly string[]): boolean {
  const { promptStart, model, endpointName, method, answerStarts } = record;
  const text = [promptStart, model, endpointName, method, ...answerStarts].join('\n').toLowerCase();
  return words.every((word) => text.includes(word));
}

export class ProbeCalls {
  readonly #workspace: Workspace;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  /** Rejects if cancelled while sampling, and then stores nothing. */
  async run(
    connection: Connection,
    settings: ProbeSettings,
    { signal, report }: Task<SampleChanges>,
  ): Promise<RunOutcome> {
    const [problem] = Object.values(settingsProblems(settings));
    if (problem) throw new Error(problem);
    const updates = batcher(report, UPDATE_EVERY_MS);
    const samples = await sampleMany(connection, settings, settings.samples, {
      signal,
      onUpdate: updates.set,
    }).finally(updates.flush);
    signal.throwIfAborted();
    return this.save({
      id: newId(),
      time: this.#workspace.now(),
      endpoint: connection.endpoint,
      settings,
      samples,
      pairs: scoreSamples(samples, settings),
    });
  }

  /** A failure is part of the outcome, so that answers that were paid for are not lost. */
  async save(run: Run): Promise<RunOutcome> {
    const { store } = this.#workspace;
    try {
      const record = await store.transact(
        (draft) => store.get('runs', run.id) ?? addRun(this.#workspace, draft, run),
      );
      return { run, record };
    } catch (error) {
      return { run, saveError: messageOf(error) };
    }
  }

  /** Null if there is no such run. */
  async open(address: RunAddress): Promise<RunOutcome | null> {
    const { store } = this.#workspace;
    const record =
      'id' in address
        ? store.get('runs', address.id)
        : store
            .all('runs')
            .find((run) => run.seriesId === address.seriesId && run.episode === address.episode);
    return record ? { record, run: await readRun(store, record.id) } : null;
  }

  /** Newest first. A run matches if it has every word of the search. */
  history({ search, offset, size }: HistoryRequest): HistoryPage {
    const words = search.toLowerCase().match(/\S+/g);
    const all = this.#workspace.store.all('runs');
    const found = words ? all.filter((record) => matches(record, words)) : all;
    found.sort((a, b) => b.time - a.time || b.episode - a.episode);
    const start = Math.max(0, Math.min(offset, Math.floor((found.length - 1) / size) * size));
    return {
      rows: found.slice(start, start + size),
      offset: start,
      matching: found.length,
      stored: all.length,
    };
  }
}
