/**
 * Undoing an append. Chunks and blobs of answers never change, so it is enough to keep the earlier
 * manifest and, after a merge, not to delete the blobs that it replaced.
 */
import { reversed, shiftsOf } from '../../../core/episodes/renumbering';
import { groupBy } from '../../../core/group-by';
import type { Draft } from '../../../io/storage/draft';
import { newId } from '../../../io/storage/ids';
import {
  beforeAppendSchema,
  type AppendRecord,
  type BeforeAppend,
} from '../../../io/storage/records/appends';
import { learntBlobId } from '../../../io/storage/records/changes';
import type { Store } from '../../../io/storage/store';
import { markLive, rewindLive } from '../../alerts';
import { removeLearnt, writeLearnt } from '../../changes';
import { requireSeries } from '../cache';
import { namesInFilesOf } from './names';
import { answerRecords } from '../recorded';
import { dropSeries, forgetAppend } from '../removal';
import { moveHistory, moveIncidents } from '../renumber';
import type { SeriesWrite } from '../writing';
import type { Workspace } from '../../workspace';

const APPENDS_KEPT = 10;

export interface LastAppend {
  serial: number;
  time: number;
  files: string[];
  series: {
    name: string;
    added: number;
    isNew: boolean;
    isWatched: boolean;
    /** Whether it has incidents that only their episode numbers place. */
    hasUntimedIncidents: boolean;
  }[];
  /** Why it cannot be undone at present. */
  obstacle?: string;
}

/** The appends to a dataset, latest first. */
function appendsTo(store: Store, datasetId: string): AppendRecord[][] {
  const records = store.all('appends').filter((record) => record.datasetId === datasetId);
  records.sort((a, b) => b.serial - a.serial);
  return [...groupBy(records, ({ serial }) => serial).values()];
}

/** Notes how to undo `writes`, within their transaction, and keeps the blobs that they replace. */
export async function recordAppend(
  { store, now }: Workspace,
  draft: Draft,
  writes: readonly SeriesWrite[],
  files: string[],
): Promise<void> {
  const { datasetId } = writes[0]!.series;
  for (const record of appendsTo(store, datasetId)
    .slice(APPENDS_KEPT - 1)
    .flat())
    forgetAppend(draft, record);
  const shared = { serial: store.revision + 1, time: now(), datasetId, files };
  const manifests = new Map(draft.written('series').map((series) => [series.id, series]));
  for (const { series, followed, answers, numbers } of writes) {
    const [before, after] = [store.get('series', series.id), manifests.get(series.id)!];
    const inUse = new Set(after.chunks.map(({ id }) => id));
    const keptBlobs = [...(before?.chunks ?? []), ...(answers?.replaced ?? [])]
      .map(({ id }) => id)
      .filter((id) => !inUse.has(id));
    for (const id of keptBlobs) draft.spareBlob(id);
    const id = newId();
    draft.put('appends', {
      ...shared,
      id,
      seriesId: series.id,
      added: after.length - series.length,
      isNewSeries: !before,
      lastChunk: after.chunks.at(-1)!.id,
      keptBlobs,
    });
    if (!before) continue;
    const [state] = followed ? await store.readBlobs([learntBlobId(series.id)]) : [];
    draft.putBlob(id, {
      series: before,
      recorded: answerRecords(store, series.id),
      learning: followed && { record: store.get('learnt', series.id), state },
      keptChange: before.change !== undefined && before.change.since === after.change?.since,
      live: markLive(store, draft, before),
      shifts: numbers && shiftsOf(numbers),
    } satisfies BeforeAppend);
  }
}

function obstacleTo(store: Store, records: AppendRecord[]): string | undefined {
  for (const { seriesId, lastChunk, serial } of records) {
    const { name, chunks } = requireSeries(store, seriesId);
    if (chunks.at(-1)?.id === lastChunk) continue;
    return store.all('appends').some((one) => one.seriesId === seriesId && one.serial > serial)
      ? `More was appended to “${name}” since. Undo that first.`
      : `The episodes of “${name}” were changed since, so this append can no longer be undone.`;
  }
  return undefined;
}

/** The latest append to a dataset or, with `seriesId`, the latest that reached that series. */
export function lastAppend(
  store: Store,
  datasetId: string,
  seriesId?: string,
): LastAppend | undefined {
  const records = appendsTo(store, datasetId).find((all) =>
    all.some((record) => !seriesId || record.seriesId === seriesId),
  );
  if (!records) return undefined;
  const { serial, time, files } = records[0]!;
  const series = records
    .map((record) => ({ ...record, ...requireSeries(store, record.seriesId) }))
    .sort((a, b) => a.position - b.position)
    .map(({ name, added, isNewSeries, watchedFrom, seriesId, times }) => ({
      name,
      added,
      isNew: isNewSeries,
      isWatched: watchedFrom !== undefined,
      hasUntimedIncidents: !times && store.get('incidents', seriesId) !== undefined,
    }));
  return { serial, time, files, series, obstacle: obstacleTo(store, records) };
}

/** What the user has done since stays: a new name, watching, and accepting a change that stood before. */
async function putBack(workspace: Workspace, draft: Draft, record: AppendRecord): Promise<void> {
  const { store } = workspace;
  const current = requireSeries(store, record.seriesId);
  const before = beforeAppendSchema.safeParse((await store.readBlobs([record.id]))[0]).data;
  if (!before)
    throw new Error(`How “${current.name}” was before cannot be read. Nothing was undone.`);
  const { series, recorded, learning, keptChange, live, shifts } = before;

  const wanted = new Set([...series.chunks, ...recorded].map(({ id }) => id));
  const answers = answerRecords(store, series.id);
  for (const { id } of [...current.chunks, ...answers]) if (!wanted.has(id)) draft.removeBlob(id);
  for (const { id } of answers) if (!wanted.has(id)) draft.remove('recorded', id);
  for (const one of recorded) if (!store.get('recorded', one.id)) draft.put('recorded', one);

  const isAccepted = keptChange && store.get('learnt', series.id)?.isAccepted;
  if (learning?.record)
    writeLearnt(draft, series.id, learning.state, {
      ...learning.record,
      ...(isAccepted && { isAccepted }),
    });
  else if (learning) removeLearnt(draft, series.id);

  const { name, watchedFrom } = current;
  draft.put('series', {
    ...series,
    name,
    namesInFiles: name === series.name ? series.namesInFiles : namesInFilesOf(series),
    watchedFrom: watchedFrom && Math.min(watchedFrom, series.length),
    change: isAccepted ? undefined : series.change,
  });
  await rewindLive(store, draft, series, live);
  const numbers = reversed(shifts ?? [], series.length, current.length);
  await moveIncidents(workspace, draft, series.id, numbers);
  if (shifts) await moveHistory(store, draft, series.id, numbers);
  forgetAppend(draft, { ...record, keptBlobs: [] });
}

/** Undoes one append in every series that it reached, or in none. */
export function undoAppend(workspace: Workspace, serial: number): Promise<void> {
  const { store } = workspace;
  return store.bulk(() =>
    store.transact(async (draft) => {
      const records = store.all('appends').filter((record) => record.serial === serial);
      const obstacle =
        records.length > 0 ? obstacleTo(store, records) : 'That append can no longer be undone.';
      if (obstacle) throw new Error(obstacle);
      for (const record of records)
        if (!record.isNewSeries) await putBack(workspace, draft, record);
      const made = records.flatMap(({ isNewSeries, seriesId }) => (isNewSeries ? seriesId : []));
      await dropSeries(store, draft, made);
    }),
  );
}
