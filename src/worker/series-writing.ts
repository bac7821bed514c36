import type { Episodes } from '../core/episodes/columns';
import type { Task } from '../core/task';
import { emptySeries, extendManifest, splitIntoChunks } from '../io/storage/chunks';
import type { Draft } from '../io/storage/draft';
import type { SeriesRecord } from '../io/storage/records/series';
import type { Workspace } from './workspace';

export interface SeriesWrite {
  /** As it is stored, or `emptySeries` for a new one, with any change to `computed`. */
  series: SeriesRecord;
  episodes: Episodes;
  /** Whether `episodes` take the place of those stored, rather than follow them. */
  replace?: boolean;
}

/** Stages any number of episodes, then commits their manifests and `alsoWrite` together. */
export async function writeSeries(
  { store, cache }: Workspace,
  writes: readonly SeriesWrite[],
  task: Task,
  alsoWrite?: (draft: Draft) => void,
): Promise<void> {
  const total = writes.reduce((sum, { episodes }) => sum + episodes.length, 0);
  await store.staging(async (stage) => {
    const staged: string[] = [];
    const manifests: SeriesRecord[] = [];
    let done = 0;
    for (const { series, episodes, replace } of writes) {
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
      manifests.push(extendManifest(base, episodes, chunks));
    }

    await store.transact((draft) => {
      task.signal.throwIfAborted();
      for (const id of staged) draft.keepStaged(id);
      writes.forEach(({ series, episodes, replace }, index) => {
        const current = store.get('series', series.id);
        if (current?.chunks.at(-1)?.id !== series.chunks.at(-1)?.id) {
          throw new Error(
            `"${series.name}" changed in the meantime. Nothing was saved: try again.`,
          );
        }
        const manifest = { ...manifests[index]!, name: current?.name ?? series.name };
        if (replace) for (const { id } of series.chunks) draft.removeBlob(id);
        draft.put('series', manifest);
        if (manifest.length === episodes.length) cache.prime(manifest, episodes);
      });
      alsoWrite?.(draft);
    });
  });
}
