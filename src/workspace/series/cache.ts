import { fromRows, missingColumn, viewOf, type Episodes } from '../../core/episodes/columns';
import { TIME } from '../../core/episodes/fields';
import type { Stretch } from '../../core/rules/engine/replay';
import { readChunks } from '../../io/storage/chunks';
import type { SeriesRecord } from '../../io/storage/records/series';
import type { Store } from '../../io/storage/store';
import { singleTab } from '../../io/storage/tabs';

type Chunks = SeriesRecord['chunks'];

interface Loaded {
  folder: string;
  chunks: Chunks;
  /** The buffer is longer than the series, so that an append seldom has to copy it. */
  buffer: Episodes;
  /** The view stays the same object until the series changes, so work on it can be remembered. */
  view: Episodes;
}

const CHUNKS_A_READ = 16;
/** An end is read afresh after each append, so a longer one costs more than the whole series held. */
const LONGEST_END = 4096;
const SPARE_SHARE = 0.05;

function lengthOf(chunks: Chunks): number {
  return chunks.reduce((sum, { length }) => sum + length, 0);
}

export function requireSeries(store: Store, id: string): SeriesRecord {
  const series = store.get('series', id);
  if (!series) throw new Error('That series no longer exists.');
  return series;
}

/** Series as whole columns in memory, read from their chunks when first needed. */
export class SeriesCache {
  private readonly loaded = new Map<string, Loaded>();
  /** The last chunks of series that are not loaded whole, with the id of the very last. */
  private readonly ends = new Map<string, { lastChunk?: string; count: number; end: Stretch }>();
  private readonly turns = singleTab();

  constructor(private readonly store: Store) {
    store.onChange(() => {
      for (const kept of [this.loaded, this.ends])
        for (const id of kept.keys()) if (!store.get('series', id)) kept.delete(id);
    });
  }

  /** Takes in episodes that were just written, which saves reading them back. */
  prime(series: SeriesRecord, episodes: Episodes): void {
    this.loaded.set(series.id, {
      folder: this.store.folder,
      chunks: series.chunks,
      buffer: episodes,
      view: episodes,
    });
  }

  load(id: string): Promise<Episodes> {
    return this.turns.exclusively(id, async () => {
      for (;;) {
        const series = requireSeries(this.store, id);
        try {
          return await this.read(series);
        } catch (error) {
          // A commit may have replaced the chunks while they were being read.
          if (this.store.get('series', id) === series) throw error;
        }
      }
    });
  }

  /**
   * Loads as little of a series' end as `suffices`, so that a monitor does not bring a year of
   * episodes into memory. A series that is not stored yet is empty. Outside a transaction, the
   * series may change before the result is used.
   */
  async loadEnd(id: string, suffices: (end: Stretch) => boolean): Promise<Stretch> {
    const series = this.store.get('series', id);
    if (!series) return { episodes: fromRows([]), offset: 0 };
    // Only the manifest of a fully timed series tells its first time, which time windows need.
    if (this.loaded.has(id) || (!series.times && series.columns.includes(TIME)))
      return { episodes: await this.load(id), offset: 0 };
    const lastChunk = series.chunks.at(-1)?.id;
    let kept = this.ends.get(id);
    if (kept?.lastChunk !== lastChunk) kept = undefined;
    while (!kept || (kept.end.offset > 0 && !suffices(kept.end))) {
      if (kept && kept.end.episodes.length > LONGEST_END) {
        this.ends.delete(id);
        return { episodes: await this.load(id), offset: 0 };
      }
      const count = (kept?.count ?? 0) * 2 || 1;
      kept = { lastChunk, count, end: await this.readEnd(series, count) };
      this.ends.set(id, kept);
    }
    return kept.end;
  }

  private async readEnd(series: SeriesRecord, chunkCount: number): Promise<Stretch> {
    const refs = series.chunks.slice(-chunkCount);
    const length = lengthOf(refs);
    const buffer = withRoomFor({ ...series, length }, undefined);
    await this.fill(buffer, series, refs, 0);
    const episodes = viewOf(buffer, { start: 0, end: length });
    return { episodes, offset: series.length - length, firstTime: series.times?.first };
  }

  private async fill(
    buffer: Episodes,
    series: SeriesRecord,
    refs: Chunks,
    from: number,
  ): Promise<void> {
    let offset = from;
    for (let next = 0; next < refs.length; next += CHUNKS_A_READ) {
      const some = refs.slice(next, next + CHUNKS_A_READ);
      for (const chunk of await readChunks(this.store, series, some)) {
        for (const [name, values] of chunk.columns) buffer.columns.get(name)?.set(values, offset);
        offset += chunk.length;
      }
    }
  }

  private async read(series: SeriesRecord): Promise<Episodes> {
    // A restored series may share its first chunks with the one in memory, and yet be shorter.
    const { folder } = this.store;
    const held = this.loaded.get(series.id);
    const before = held?.folder === folder ? held : undefined;
    let kept = 0;
    while (series.chunks[kept] && series.chunks[kept]?.id === before?.chunks[kept]?.id) kept++;
    if (kept === series.chunks.length && kept === before?.chunks.length) return before.view;
    if (before && kept === series.chunks.length) {
      // An undo has cut the series short. The buffer is cut too, since views of its end may live on.
      const view = viewOf(before.buffer, { start: 0, end: series.length });
      for (const name of view.columns.keys())
        if (!series.columns.includes(name)) view.columns.delete(name);
      this.prime(series, view);
      return view;
    }
    // A probe's series only ever grows, so views of its buffer stay true. An imported one that has
    // lost a chunk was merged or undone, and needs a new buffer.
    const isImported = this.store.get('datasets', series.datasetId)?.origin === 'import';
    if (isImported && kept !== before?.chunks.length) kept = 0;
    const buffer = withRoomFor(series, kept > 0 ? before?.buffer : undefined);

    await this.fill(
      buffer,
      series,
      series.chunks.slice(kept),
      lengthOf(series.chunks.slice(0, kept)),
    );
    const view = viewOf(buffer, { start: 0, end: series.length });
    this.loaded.set(series.id, { folder, chunks: series.chunks, buffer, view });
    return view;
  }
}

function withRoomFor(series: SeriesRecord, old: Episodes | undefined): Episodes {
  const length =
    old && old.length >= series.length ? old.length : Math.ceil(series.length * (1 + SPARE_SHARE));
  const columns: Episodes['columns'] = new Map();
  for (const name of series.columns) {
    const values = old?.columns.get(name);
    const column = values?.length === length ? values : missingColumn(name, length);
    if (values && column !== values) column.set(values);
    columns.set(name, column);
  }
  return { length, columns };
}
