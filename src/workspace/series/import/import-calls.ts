import { onsetAt, type Onset } from '../../../core/change/dating';
import { rowAt, type Episode } from '../../../core/episodes/columns';
import { inWritingOrder, type FieldName } from '../../../core/episodes/fields';
import { countBlankTimes } from '../../../core/episodes/joining';
import { readEpisodes } from '../../../core/formats/read';
import { asksSeveralPrompts } from '../../../core/formats/scoring/recorded-changes';
import { samplesOf } from '../../../core/formats/scoring/recorded-samples';
import { readText } from '../../../core/formats/text/decode';
import type {
  ImportChoices,
  MeaningScorer,
  Reading,
  RecordedAnswers,
  Remark,
} from '../../../core/formats/types';
import { promptTitle } from '../../../core/probes/identity';
import { usableAnswers } from '../../../core/probes/run';
import type { Task } from '../../../core/task';
import { shorten } from '../../../core/text';
import { createRowScorer } from '../../../io/meaning/row-scorer';
import { emptySeries } from '../../../io/storage/chunks';
import { newId } from '../../../io/storage/ids';
import { sourceOf } from '../../../core/formats/text/blob-source';
import { computedIn, filledBy, type Batch } from './batch';
import { inTimeOrder, piecesOf, type Piece } from './files';
import { datasetKnowing, outlookOf, type ImportPlan, type Outlook } from './outlook';
import {
  batchOf,
  contentsOf,
  planAppend,
  planTimeAxis,
  withFilledTimes,
  type Contents,
} from './plan';
import { datasetIdOf, routesOf, seriesIn, type ImportTarget, type Route } from './routes';
import { lastAppend, recordAppend, undoAppend, type LastAppend } from './undo';
import { isSameList } from '../../memo';
import { pacer } from '../../pacing';
import { requireSeries } from '../cache';
import { writeSeries, type SeriesWrite } from '../writing';
import type { Workspace } from '../../workspace';

const ROWS_SHOWN = 5;
const TEXT_SHOWN = 200;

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
    computed: FieldName[];
    change?: string;
    onset?: Onset;
  }[];
  columns: string[];
  rows: { series: string; episode: number; values: Episode; answered?: Answered }[];
}

/** What was asked, and the first usable answer. */
interface Answered {
  prompt: string;
  answer: string;
}

export type PreviewOutcome = { ok: true; preview: Preview } | { ok: false; refusal: Remark };

/** What the reader says of several files, as one. */
function remarksOf(files: { name: string; reading: Reading }[]): Omit<Reading, 'series'> {
  const guesses = files.flatMap(({ reading }) => reading.guesses);
  return {
    format: [...new Set(files.map(({ reading }) => reading.format))].join('; '),
    guesses: [...new Map(guesses.map((guess) => [guess.description, guess])).values()],
    warnings: files.flatMap(({ name, reading }, input) =>
      reading.warnings.map((one) => inFile(name, input, one)),
    ),
    skippedRows: files.reduce((sum, { reading }) => sum + reading.skippedRows, 0),
  };
}

function inFile(name: string, input: number, remark: Remark): Remark {
  return { ...remark, input, message: `${name}: ${remark.message}` };
}

/** A series as it would be stored if it went to a new dataset, with nothing overruled. */
interface Prepared extends Contents {
  name: string;
  computed: FieldName[];
  route: Route;
}

interface Pending {
  id: string;
  pieces: Piece[];
  prepared: Prepared[];
  choices: ImportChoices;
}

function answeredIn(row: RecordedAnswers): Answered {
  const [answer = ''] = usableAnswers(samplesOf(row));
  const prompt = promptTitle(row, TEXT_SHOWN);
  return { prompt, answer: shorten(answer, TEXT_SHOWN) };
}

function previewOf(id: string, reading: Omit<Reading, 'series'>, series: Prepared[]): Preview {
  const unseen = series.flatMap(({ name, followed }) => followed?.follower.warningsFor(name) ?? []);
  const each = Math.ceil(ROWS_SHOWN / series.length);
  // Beside a prompt, a trend over several prompts would be taken for that prompt's own.
  const hasTrend = !series.some(({ answers }) => asksSeveralPrompts(answers?.rows ?? []));
  return {
    ...reading,
    id,
    warnings: [...reading.warnings, ...unseen.map((message) => ({ message }))],
    series: series.map(({ name, episodes, computed, followed, answers }) => ({
      name,
      computed,
      change: followed?.change?.sentence,
      onset:
        followed?.change && asksSeveralPrompts(answers?.rows ?? [])
          ? onsetAt(episodes, followed.change.since)
          : undefined,
      length: episodes.length,
    })),
    columns: inWritingOrder(series.flatMap(({ episodes }) => [...episodes.columns.keys()])).filter(
      (name) => hasTrend || (name !== 'ci_ema_out' && name !== 'al_out'),
    ),
    rows: series.slice(0, ROWS_SHOWN).flatMap(({ name, episodes, answers }) =>
      Array.from({ length: Math.min(each, episodes.length) }, (_, index) => {
        const row = answers?.rows.find(({ episode }) => episode === index + 1);
        return {
          series: name,
          episode: index + 1,
          values: rowAt(episodes, index),
          answered: row && answeredIn(row),
        };
      }),
    ),
  };
}

export class ImportCalls {
  readonly #workspace: Workspace;
  /** The reading behind the preview on screen is kept, so that accepting it reads nothing again. */
  #pending: Pending | undefined;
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
        return inputs.length > 1
          ? { ok: false, refusal: inFile(name, files.length, outcome.refusal) }
          : outcome;
      files.push({ name, reading: outcome.reading });
    }
    const pieces = piecesOf(files);
    const prepared: Prepared[] = [];
    for (const route of routesOf(this.#workspace.store, pieces, { kind: 'new', name: '' })) {
      const batch = batchOf(this.#workspace, route, choices.emaWeight);
      const name = files.length === 1 ? route.pieces[0]!.read.name : route.name;
      prepared.push({ ...(await contentsOf(batch, task)), name, computed: batch.computed, route });
    }
    task.signal.throwIfAborted();
    this.#pending = { id: newId(), pieces, prepared, choices };
    const remarks = files.length === 1 ? files[0]!.reading : remarksOf(files);
    return { ok: true, preview: previewOf(this.#pending.id, remarks, prepared) };
  }

  /** Decodes a small file for a text field. This keeps the decoder out of the page's script. */
  readText(file: Blob): Promise<string> {
    return readText(file);
  }

  discard(): void {
    this.#pending = this.#scoreMeaning = undefined;
  }

  /** Says what `accept` would do. There is no plan for a preview that another has replaced. */
  async plan(previewId: string, target: ImportTarget): Promise<ImportPlan | undefined> {
    if (this.#pending?.id !== previewId) return undefined;
    const { pieces } = this.#pending;
    const { store } = this.#workspace;
    const outlooks: Outlook[] = [];
    for (const route of routesOf(store, pieces, target))
      outlooks.push(await outlookOf(this.#workspace, route));
    return {
      outlooks,
      hasSeveralFiles: pieces.some(({ fileRank }) => fileRank > 0),
      known: target.kind === 'new' ? datasetKnowing(store, pieces) : undefined,
    };
  }

  /** Stores a previewed reading, whole or not at all. */
  async accept(
    previewId: string,
    target: ImportTarget,
    task: Task,
  ): Promise<{ datasetId: string; seriesIds: string[] }> {
    if (this.#pending?.id !== previewId) throw new Error('The preview is out of date. Try again.');
    const { pieces, prepared, choices } = this.#pending;
    const workspace = this.#workspace;
    const { store, now } = workspace;
    const datasetId = datasetIdOf(store, target) ?? newId();

    const writes: SeriesWrite[] = [];
    let position = (seriesIn(store, datasetId).at(-1)?.position ?? -1) + 1;
    for (const route of routesOf(store, pieces, target)) {
      const { stored, name, learntNames } = route;
      const units = route.units.size > 0 ? { units: [...route.units] } : {};
      const batch = (): Batch => batchOf(workspace, route, choices.emaWeight);
      if (stored) {
        const write = await planAppend(workspace, stored, batch(), task, choices.emaWeight);
        writes.push({ ...write, series: { ...write.series, ...units }, learntNames });
        continue;
      }
      const { episodes, answers, followed } =
        prepared.find((one) => holdsTheSame(one.route, route)) ?? (await contentsOf(batch(), task));
      const identity = { id: newId(), datasetId, name, computed: computedIn(route.pieces) };
      const series = {
        ...emptySeries({ ...identity, position: position++ }),
        ...units,
        namesInFiles: learntNames,
      };
      writes.push({
        series: withFilledTimes(series, filledBy(route.filling)),
        episodes,
        answers,
        followed,
      });
    }
    await writeSeries(workspace, writes, task, async (draft) => {
      if (target.kind === 'new') {
        const name = target.name.trim();
        return draft.put('datasets', { id: datasetId, name, origin: 'import', createdAt: now() });
      }
      if (!store.get('datasets', datasetId)) throw new Error('That dataset no longer exists.');
      const files = [...new Set(inTimeOrder(pieces).flatMap(({ file }) => file || []))];
      await recordAppend(workspace, draft, writes, files);
    });
    this.discard();
    return { datasetId, seriesIds: writes.map(({ series }) => series.id) };
  }

  lastAppend(datasetId: string, seriesId?: string): LastAppend | undefined {
    return lastAppend(this.#workspace.store, datasetId, seriesId);
  }

  undo(serial: number): Promise<void> {
    return undoAppend(this.#workspace, serial);
  }

  /** Counts the episodes of a series that have no time. */
  async countBlankTimes(seriesId: string): Promise<number> {
    return countBlankTimes(await this.#workspace.cache.load(seriesId));
  }

  async restoreTimeAxis(seriesId: string, task: Task): Promise<void> {
    const series = requireSeries(this.#workspace.store, seriesId);
    await writeSeries(this.#workspace, [await planTimeAxis(this.#workspace, series, task)], task);
  }
}

function holdsTheSame(a: Route, b: Route): boolean {
  return (
    isSameList(a.pieces, b.pieces) &&
    a.filling.choice === b.filling.choice &&
    isSameList([...a.units].flat(), [...b.units].flat())
  );
}
