import { missingColumn, viewOf, type Episodes } from '../../core/episodes/columns';
import { readChunks } from '../../io/storage/chunks';
import type { SeriesRecord } from '../../io/storage/records/series';
import type { Store } from '../../io/storage/store';
import { singleTab } from '../../io/storage/tabs';

interface Loaded {
  chunks: SeriesRecord['chunks'];
  /** Longer than the series, so that an append seldom has to copy it. */
  buffer: Episodes;
  /** The same columns for as long as the series stands, so that work on them can be remembered. */
  view: Episodes;
}

const CHUNKS_A_READ = 16;
const SPARE_SHARE = 0.05;

export function requireSeries(store: Store, id: string): SeriesRecord {
  const series = store.get('series', id);
  if (!series) throw new Error('That series no longer exists.');
  return series;
}

/** Series as whole columns in memory, read from their chunks when first needed. */
export class SeriesCache {
  private readonly loaded = new Map<string, Loaded>();
  private readonly turns = singleTab();

  constructor(private readonly store: Store) {
    store.onChange(() => {
      for (const id of this.loaded.keys()) if (!store.get('series', id)) this.loaded.delete(id);
    });
  }

  /** Saves reading back what was just written. */
  prime(series: SeriesRecord, episodes: Episodes): void {
    this.loaded.set(series.id, { chunks: series.chunks, buffer: episodes, view: episodes });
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

  private async read(series: SeriesRecord): Promise<Episodes> {
    const before = this.loaded.get(series.id);
    let kept = 0;
    while (series.chunks[kept] && series.chunks[kept]?.id === before?.chunks[kept]?.id) kept++;
    if (kept === series.chunks.length && kept === before?.chunks.length) return before.view;
    // Only an append keeps a first chunk, so views of the old buffer stay true.
    const buffer = withRoomFor(series, kept > 0 ? before?.buffer : undefined);

    let offset = series.chunks.slice(0, kept).reduce((sum, { length }) => sum + length, 0);
    for (let next = kept; next < series.chunks.length; next += CHUNKS_A_READ) {
      const refs = series.chunks.slice(next, next + CHUNKS_A_READ);
      for (const chunk of await readChunks(this.store, series, refs)) {
        for (const [name, values] of chunk.columns) buffer.columns.get(name)?.set(values, offset);
        offset += chunk.length;
      }
    }
    const view = viewOf(buffer, { start: 0, end: series.length });
    this.loaded.set(series.id, { chunks: series.chunks, buffer, view });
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
