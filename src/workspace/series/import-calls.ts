import { rowAt, valueAt, type Episode } from '../../core/episodes/columns';
import { inWritingOrder, TIME, type FieldName } from '../../core/episodes/fields';
import { readEpisodes } from '../../core/formats/read';
import { readText } from '../../core/formats/text/decode';
import { DEFAULT_SERIES } from '../../core/formats/table/table';
import type {
  ImportChoices,
  MeaningScorer,
  Reading,
  ReadSeries,
  Remark,
} from '../../core/formats/types';
import type { Task } from '../../core/task';
import { freeName } from '../../core/text';
import { createRowScorer } from '../../io/meaning/row-scorer';
import { emptySeries } from '../../io/storage/chunks';
import { newId } from '../../io/storage/ids';
import type { DatasetRecord, SeriesRecord } from '../../io/storage/records/series';
import { sourceOf } from '../../core/formats/text/blob-source';
import { contentsOf, planAppend, type Contents } from './import-plan';
import { pacer } from '../pacing';
import { requireSeries } from './cache';
import { writeSeries, type SeriesWrite } from './writing';
import type { Workspace } from '../workspace';

const ROWS_SHOWN = 5;

export interface ImportInput {
  /** The name of the file. Pasted text has none. */
  name?: string;
  blob: Blob;
}

export interface Preview extends Omit<Reading, 'series'> {
  id: string;
  series: {
    name: string;
    length: number;
    firstTime?: number;
    computed: FieldName[];
    change?: string;
  }[];
  columns: string[];
  rows: { series: string; episode: number; values: Episode }[];
}

export type PreviewOutcome = { ok: true; preview: Preview } | { ok: false; refusal: Remark };

export type ImportTarget =
  | { kind: 'new'; name: string }
  /** Series with a name that the dataset has are appended to; the others join it. */
  | { kind: 'dataset'; id: string }
  | { kind: 'series'; id: string };

/** Several files make one dataset, in which no two series share a name. */
function combine(files: { name: string; reading: Reading }[]): Reading {
  const taken = new Set<string>();
  const named = (series: ReadSeries, file: string): ReadSeries => {
    const wanted = series.name === DEFAULT_SERIES ? file.replace(/\.\w+$/, '') : series.name;
    const name = freeName(taken.has(wanted) ? `${wanted} (${file})` : wanted, taken);
    taken.add(name);
    return { ...series, name };
  };
  const guesses = files.flatMap(({ reading }) => reading.guesses);
  return {
    format: [...new Set(files.map(({ reading }) => reading.format))].join('; '),
    series: files.flatMap(({ name, reading }) => reading.series.map((one) => named(one, name))),
    guesses: [...new Map(guesses.map((guess) => [guess.description, guess])).values()],
    warnings: files.flatMap(({ name, reading }) =>
      reading.warnings.map((one) => inFile(name, one)),
    ),
    skippedRows: files.reduce((sum, { reading }) => sum + reading.skippedRows, 0),
  };
}

function inFile(name: string, remark: Remark): Remark {
  return { ...remark, message: `${name}: ${remark.message}` };
}

function previewOf(id: string, reading: Reading, contents: Contents[]): Preview {
  const series = reading.series.map((read, index) => ({ ...read, ...contents[index]! }));
  const unseen = series.flatMap(({ name, followed }) => followed?.follower.warningsFor(name) ?? []);
  const each = Math.ceil(ROWS_SHOWN / reading.series.length);
  return {
    ...reading,
    id,
    warnings: [...reading.warnings, ...unseen.map((message) => ({ message }))],
    series: series.map(({ name, episodes, computed, followed }) => ({
      name,
      computed,
      change: followed?.change?.sentence,
      length: episodes.length,
      firstTime: valueAt(episodes, TIME, 0),
    })),
    columns: inWritingOrder(series.flatMap(({ episodes }) => [...episodes.columns.keys()])),
    rows: series.slice(0, ROWS_SHOWN).flatMap(({ name, episodes }) =>
      Array.from({ length: Math.min(each, episodes.length) }, (_, index) => ({
        series: name,
        episode: index + 1,
        values: rowAt(episodes, index),
      })),
    ),
  };
}

export class ImportCalls {
  readonly #workspace: Workspace;
  /** The reading behind the preview on screen is kept, so that accepting it reads nothing again. */
  #pending:
    { id: string; reading: Reading; contents: Contents[]; choices: ImportChoices } | undefined;
  /** The scorer lasts from one preview to the next, so that another choice asks the model nothing. */
  #scoreMeaning: MeaningScorer | undefined;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  async preview(
    inputs: ImportInput[],
    choices: ImportChoices,
    task: Task,
  ): Promise<PreviewOutcome> {
    this.#pending = undefined;
    const scoreMeaning = (this.#scoreMeaning ??= createRowScorer(async () =>
      this.#workspace.entailer?.(),
    ));
    const files: { name: string; reading: Reading }[] = [];
    const pause = pacer(task.signal);
    for (const { name = '', blob } of inputs) {
      const outcome = await readEpisodes(sourceOf(blob, pause), choices, task, pause, scoreMeaning);
      if (!outcome.ok)
        return inputs.length > 1 ? { ok: false, refusal: inFile(name, outcome.refusal) } : outcome;
      files.push({ name, reading: outcome.reading });
    }
    const reading = files.length === 1 ? files[0]!.reading : combine(files);
    const contents: Contents[] = [];
    for (const read of reading.series) contents.push(await contentsOf(read, task));
    task.signal.throwIfAborted();
    this.#pending = { id: newId(), reading, contents, choices };
    return { ok: true, preview: previewOf(this.#pending.id, reading, contents) };
  }

  /** Decodes a small file for a text field. This keeps the decoder out of the page's script. */
  readText(file: Blob): Promise<string> {
    return readText(file);
  }

  discard(): void {
    this.#pending = this.#scoreMeaning = undefined;
  }

  /** Stores a previewed reading, whole or not at all. */
  async accept(
    previewId: string,
    target: ImportTarget,
    task: Task,
  ): Promise<{ datasetId: string; seriesIds: string[] }> {
    if (this.#pending?.id !== previewId) throw new Error('The preview is out of date. Try again.');
    const { reading, contents, choices } = this.#pending;
    const { store } = this.#workspace;
    if (target.kind === 'series' && reading.series.length > 1) {
      throw new Error('Several series cannot be appended to one.');
    }
    const dataset = this.#datasetFor(target);
    const siblings = store.all('series').filter(({ datasetId }) => datasetId === dataset.id);
    const storedAs = (name: string): SeriesRecord | undefined =>
      siblings.find((one) => (target.kind === 'series' ? one.id === target.id : one.name === name));

    const writes: SeriesWrite[] = [];
    let position = Math.max(0, ...siblings.map((sibling) => sibling.position + 1));
    for (const [index, read] of reading.series.entries()) {
      const stored = storedAs(read.name);
      if (stored) {
        writes.push(await planAppend(this.#workspace, stored, read, task, choices.emaWeight));
        continue;
      }
      const takesName =
        target.kind === 'new' && reading.series.length === 1 && read.name === DEFAULT_SERIES;
      const name = takesName ? dataset.name : read.name;
      const identity = { id: newId(), datasetId: dataset.id, name, computed: read.computed };
      writes.push({
        ...contents[index]!,
        series: emptySeries({ ...identity, position: position++ }),
      });
    }
    await writeSeries(this.#workspace, writes, task, (draft) =>
      draft.put('datasets', store.get('datasets', dataset.id) ?? dataset),
    );
    this.discard();
    return { datasetId: dataset.id, seriesIds: writes.map(({ series }) => series.id) };
  }

  #datasetFor(target: ImportTarget): DatasetRecord {
    const { store, now } = this.#workspace;
    if (target.kind === 'new') {
      return { id: newId(), name: target.name.trim(), origin: 'import', createdAt: now() };
    }
    const id = target.kind === 'series' ? requireSeries(store, target.id).datasetId : target.id;
    const dataset = store.get('datasets', id);
    if (dataset?.origin !== 'import') throw new Error('That dataset cannot be added to.');
    return dataset;
  }
}
