import { fromRows, type Episodes } from '../core/episodes/columns';
import type { Task } from '../core/task';
import { emptySeries, extendManifest, splitIntoChunks } from '../io/storage/chunks';
import type { Draft } from '../io/storage/draft';
import type { RecordedRecord, StoredRow } from '../io/storage/records/recorded';
import type { SeriesRecord } from '../io/storage/records/series';
import { splitAnswers } from './recorded';
import { evaluateLive, type Arrival } from './live/evaluate';
import type { Workspace } from './workspace';

export interface SeriesWrite {
  /** As it is stored, or `emptySeries` for a new one, with any change to `computed`. */
  series: SeriesRecord;
  episodes: Episodes;
  /** Whether `episodes` take the place of those stored, rather than follow them. */
  replace?: boolean;
  /** Imported answers to keep, numbered as their episodes will be, and the records they replace. */
  answers?: { rows: StoredRow[]; replaced: RecordedRecord[] };
}

/** Stages any number of episodes, then commits their manifests and `alsoWrite` together. */
export async function writeSeries(
  workspace: Workspace,
  writes: readonly SeriesWrite[],
  task: Task,
  alsoWrite?: (draft: Draft) => void,
): Promise<void> {
  const { store, cache } = workspace;
  const total = writes.reduce((sum, { episodes }) => sum + episodes.length, 0);
  await store.staging(async (stage) => {
    const staged: string[] = [];
    const manifests: SeriesRecord[] = [];
    const answerRecords: RecordedRecord[] = [];
    let done = 0;
    for (const { series, episodes, replace, answers } of writes) {
      const base = replace ? emptySeries(series) : series;
      const chunks = [...base.chunks];
      for (const { ref, blob } of splitIntoChunks(episodes)) {
        task.signal.throwIfAborted();
        task.report({ label: 'Saving', fraction: done / total });
        await stage(ref.id, blob);
        staged.push(ref.id);
        chunks.push(ref);
        done += ref.length;
      }
      for (const { record, blob } of splitAnswers(series.id, answers?.rows ?? [])) {
        task.signal.throwIfAborted();
        await stage(record.id, blob);
        staged.push(record.id);
        answerRecords.push(record);
      }
      const manifest = extendManifest(base, episodes, chunks);
      manifests.push(answers?.rows.length ? { ...manifest, hasAnswers: true } : manifest);
    }

    await store.transact(async (draft) => {
      task.signal.throwIfAborted();
      for (const id of staged) draft.keepStaged(id);
      for (const record of answerRecords) draft.put('recorded', record);
      const arrivals: Arrival[] = [];
      for (const [index, { series, episodes, replace, answers }] of writes.entries()) {
        const current = store.get('series', series.id) ?? emptySeries(series);
        if (current.chunks.at(-1)?.id !== series.chunks.at(-1)?.id) {
          throw new Error(
            `"${series.name}" changed in the meantime. Nothing was saved: try again.`,
          );
        }
        const { name, watchedFrom } = current;
        const manifest = { ...manifests[index]!, name, watchedFrom };
        if (watchedFrom !== undefined && manifest.length > current.length) {
          if (replace)
            throw new Error(
              `"${name}" is watched, so new episodes must come after its last one. Leave the earlier ones out, or stop watching it.`,
            );
          arrivals.push({
            series: manifest,
            before: current.length > 0 ? await cache.load(series.id) : fromRows([]),
            added: episodes,
          });
        }
        if (replace) for (const { id } of series.chunks) draft.removeBlob(id);
        for (const { id } of answers?.replaced ?? []) {
          draft.remove('recorded', id);
          draft.removeBlob(id);
        }
        draft.put('series', manifest);
        if (manifest.length === episodes.length) cache.prime(manifest, episodes);
      }
      await evaluateLive(workspace, draft, arrivals);
      alsoWrite?.(draft);
    });
  });
}
