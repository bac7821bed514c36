import { viewOf, type Episodes } from '../../core/episodes/columns';
import type { Renumbering } from '../../core/episodes/renumbering';
import type { Task } from '../../core/task';
import { emptySeries, extendManifest, splitIntoChunks } from '../../io/storage/chunks';
import type { Draft } from '../../io/storage/draft';
import type { RecordedRecord, StoredRow } from '../../io/storage/records/recorded';
import type { SeriesRecord } from '../../io/storage/records/series';
import type { Stage } from '../../io/storage/staging';
import { putFollowed, type Followed } from './following';
import { withNamesInFiles } from './import/names';
import { splitIntoBlobs } from './recorded';
import { moveHistory, moveIncidents } from './renumber';
import { evaluateLive, type Arrival } from '../alerts';
import type { Workspace } from '../workspace';

export interface SeriesWrite {
  /** The series as it is stored, or `emptySeries` for a new one. Only `computed`, `filledTimes` and `units` may differ. */
  series: SeriesRecord;
  episodes: Episodes;
  /** Whether `episodes` take the place of those stored, rather than follow them. */
  replace?: boolean;
  /** In replacing, where the stored episodes now stand, if that may be elsewhere. */
  numbers?: Renumbering;
  /** In replacing, the stored chunks that `episodes` hold unchanged, each from its `start`. */
  untouched?: { start: number; ref: SeriesRecord['chunks'][number] }[];
  /** The names that the series is to remember from the files. */
  learntNames?: string[];
  /** Imported answers to keep, numbered as their episodes will be, and the records they replace. */
  answers?: { rows: StoredRow[]; replaced: RecordedRecord[] };
  /** What change detection made of those answers. */
  followed?: Followed;
}

interface Staged {
  blobIds: string[];
  /** The new manifest of each write, in order. */
  manifests: SeriesRecord[];
  answerRecords: RecordedRecord[];
}

async function stageAll(writes: readonly SeriesWrite[], stage: Stage, task: Task): Promise<Staged> {
  const total = writes.reduce((sum, { episodes }) => sum + episodes.length, 0);
  const staged: Staged = { blobIds: [], manifests: [], answerRecords: [] };
  let done = 0;
  for (const { series, episodes, replace, untouched = [], answers } of writes) {
    const base = replace ? emptySeries(series) : series;
    const chunks = [...base.chunks];
    const stageBetween = async (start: number, end: number): Promise<void> => {
      for (const { ref, blob } of splitIntoChunks(viewOf(episodes, { start, end }))) {
        task.signal.throwIfAborted();
        task.report({ label: 'Saving', fraction: done / total });
        await stage(ref.id, blob);
        staged.blobIds.push(ref.id);
        chunks.push(ref);
        done += ref.length;
      }
    };
    let next = 0;
    for (const { start, ref } of untouched) {
      await stageBetween(next, start);
      chunks.push(ref);
      done += ref.length;
      next = start + ref.length;
    }
    await stageBetween(next, episodes.length);
    for (const { record, blob } of splitIntoBlobs(series.id, answers?.rows ?? [])) {
      task.signal.throwIfAborted();
      await stage(record.id, blob);
      staged.blobIds.push(record.id);
      staged.answerRecords.push(record);
    }
    const manifest = extendManifest(base, episodes, chunks);
    staged.manifests.push(answers?.rows.length ? { ...manifest, hasAnswers: true } : manifest);
  }
  return staged;
}

/** Puts a staged series in place. Returns what arrives in it, if it is watched. */
function putSeries(
  { store, cache }: Workspace,
  draft: Draft,
  { series, episodes, replace, untouched, learntNames, answers, followed }: SeriesWrite,
  staged: SeriesRecord,
): Arrival | undefined {
  const current = store.get('series', series.id) ?? emptySeries(series);
  const isAcceptedSince = followed && series.change && !current.change;
  if (isAcceptedSince || current.chunks.at(-1)?.id !== series.chunks.at(-1)?.id) {
    throw new Error(`"${series.name}" changed in the meantime. Nothing was saved: try again.`);
  }
  const { name, watchedFrom } = current;
  const namesInFiles = learntNames ? withNamesInFiles(current, learntNames) : current.namesInFiles;
  const manifest = {
    ...staged,
    name,
    namesInFiles,
    watchedFrom,
    change: (followed ?? current).change,
  };
  if (followed) putFollowed(draft, series.id, followed);
  let arrival: Arrival | undefined;
  if (watchedFrom !== undefined && manifest.length > current.length) {
    if (replace) {
      throw new Error(
        `"${name}" is watched, so new episodes must come after its last one. Leave the earlier ones out, or stop watching it.`,
      );
    }
    arrival = { series: manifest, added: episodes, changeAt: followed?.changeAt };
  }
  if (replace) for (const { id } of series.chunks) draft.removeBlob(id);
  for (const { ref } of untouched ?? []) draft.spareBlob(ref.id);
  for (const { id } of answers?.replaced ?? []) {
    draft.remove('recorded', id);
    draft.removeBlob(id);
  }
  draft.put('series', manifest);
  if (manifest.length === episodes.length) cache.prime(manifest, episodes);
  return arrival;
}

/** Stages any number of episodes, then commits their manifests and `alsoWrite` together. */
export function writeSeries(
  workspace: Workspace,
  writes: readonly SeriesWrite[],
  task: Task,
  alsoWrite?: (draft: Draft) => void | Promise<void>,
): Promise<void> {
  const { store } = workspace;
  const write = (): Promise<void> =>
    store.staging(
      (stage) => stageAll(writes, stage, task),
      async (draft, { blobIds, manifests, answerRecords }) => {
        task.signal.throwIfAborted();
        for (const id of blobIds) draft.keepStaged(id);
        for (const record of answerRecords) draft.put('recorded', record);
        const arrivals: Arrival[] = [];
        for (const [index, write] of writes.entries()) {
          const arrival = putSeries(workspace, draft, write, manifests[index]!);
          if (arrival) arrivals.push(arrival);
          if (!write.numbers) continue;
          await moveIncidents(workspace, draft, write.series.id, write.numbers);
          await moveHistory(store, draft, write.series.id, write.numbers);
        }
        await evaluateLive(workspace, draft, arrivals);
        await alsoWrite?.(draft);
      },
    );
  // Replacing deletes chunks that a backup under way may not have read yet.
  return writes.some(({ replace }) => replace) ? store.bulk(write) : write();
}
