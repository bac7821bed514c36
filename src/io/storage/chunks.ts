import { concatenate, isTimed, valueAt, viewOf, type Episodes } from '../../core/episodes/columns';
import { inWritingOrder, TIME } from '../../core/episodes/fields';
import { readShares } from '../../core/episodes/shares';
import type { Draft } from './draft';
import { newId } from './ids';
import { pack, unpack, type Packed } from './packing';
import type { SeriesRecord } from './records/series';
import type { Store } from './store';

const CHUNK_LENGTH = 65_536;
// An append rewrites the last chunk only up to this length, so its cost ignores the series' size.
const TAIL_LENGTH = 1024;

type ChunkRef = SeriesRecord['chunks'][number];
export type SeriesIdentity = Pick<
  SeriesRecord,
  'id' | 'datasetId' | 'name' | 'position' | 'computed'
>;

/** The chunk, if any, that `appendEpisodes` would replace on adding this many episodes. */
export function tailOf({ chunks }: SeriesRecord, added = 1): ChunkRef[] {
  return chunks.slice(-1).filter(({ length }) => length + added <= TAIL_LENGTH);
}

export function emptySeries(identity: SeriesIdentity): SeriesRecord {
  const latest = { fault: false, ghost: false };
  return { ...identity, length: 0, chunks: [], columns: [], times: undefined, latest };
}

export function* splitIntoChunks(episodes: Episodes): Generator<{ ref: ChunkRef; blob: Packed }> {
  for (let start = 0; start < episodes.length; start += CHUNK_LENGTH) {
    const length = Math.min(CHUNK_LENGTH, episodes.length - start);
    const blob = pack(viewOf(episodes, { start, end: start + length }));
    yield { ref: { id: newId(), length }, blob };
  }
}

/** The manifest once `added`, which is not empty, follows the series and `chunks` hold it all. */
export function extendManifest(
  series: SeriesRecord,
  added: Episodes,
  chunks: ChunkRef[],
): SeriesRecord {
  const last = (name: string) => valueAt(added, name, added.length - 1);
  const first = valueAt(added, TIME, 0)!;
  const staysTimed =
    isTimed(added) && (series.length === 0 || (series.times && first >= series.times.last));
  return {
    ...series,
    length: series.length + added.length,
    chunks,
    columns: inWritingOrder([...series.columns, ...added.columns.keys()]),
    times: staysTimed ? { first: series.times?.first ?? first, last: last(TIME)! } : undefined,
    latest: {
      ci: last('ci_out'),
      ...readShares(last),
      fault: last('fault') === 1,
      ghost: last('ghost_confirmed') === 1,
      suspect: last('ghost_suspect') === 1,
    },
  };
}

// A chunk is checked by its shape, since `instanceof` fails for values that were cloned in another realm.
export function isChunk(blob: unknown, length: number): blob is Packed {
  const { columns } = (blob ?? {}) as Partial<Packed>;
  return (
    typeof columns?.values === 'function' &&
    [...columns.values()].every((column) => ArrayBuffer.isView(column) && column.length === length)
  );
}

export async function readChunks(
  store: Store,
  series: SeriesRecord,
  refs: readonly ChunkRef[],
): Promise<Packed[]> {
  const blobs = await store.readBlobs(refs.map(({ id }) => id));
  return refs.map(({ length }, index) => {
    const blob = blobs[index];
    if (isChunk(blob, length)) return blob;
    throw new Error(`Part of "${series.name}" cannot be read from storage. It was left as it is.`);
  });
}

/** Adds a few episodes within a transaction, and returns the new manifest. */
export async function appendEpisodes(
  store: Store,
  draft: Draft,
  series: SeriesRecord,
  added: Episodes,
): Promise<SeriesRecord> {
  const tail = tailOf(series, added.length);
  const chunks = series.chunks.slice(0, series.chunks.length - tail.length);
  const joined = concatenate([...(await readChunks(store, series, tail)).map(unpack), added]);
  for (const { id } of tail) draft.removeBlob(id);
  for (const { ref, blob } of splitIntoChunks(joined)) {
    draft.putBlob(ref.id, blob);
    chunks.push(ref);
  }
  const extended = extendManifest(series, added, chunks);
  draft.put('series', extended);
  return extended;
}
