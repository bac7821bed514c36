/** A series' name holds only the start of its prompt. Its runs hold the whole. */
import { datasetIdOf, nameFrom, partingOf, probeName } from '../../core/probes/identity';
import type { Probe } from '../../core/probes/run';
import type { ProbeSettings } from '../../core/probes/settings';
import type { Draft } from '../../io/storage/draft';
import { runBlobSchema } from '../../io/storage/records/runs';
import type { SeriesRecord } from '../../io/storage/records/series';
import type { Store } from '../../io/storage/store';
import { findRun } from './history';

/** Reads what a series asks from its latest run. A series without a readable run gives nothing. */
export async function settingsOfSeries(
  store: Store,
  { id, length }: SeriesRecord,
  draft?: Draft,
): Promise<ProbeSettings | undefined> {
  const written = draft?.written('runs').find(({ seriesId }) => seriesId === id);
  const stored = written ? undefined : await findRun(store, id, length);
  const [blob] = stored ? await store.readBlobs([stored.id]) : [written && draft?.blob(written.id)];
  return runBlobSchema.safeParse(blob).data?.settings;
}

/**
 * Prompts made from one template all start alike, and so would their names. A prompt whose name is
 * taken is named from where it parts from its namesake.
 */
export async function nameOfNewSeries(store: Store, draft: Draft, probe: Probe): Promise<string> {
  const datasetId = datasetIdOf(probe.endpoint);
  const all = [...store.all('series'), ...draft.written('series')];
  let name = probeName(probe);
  for (let from = 0; ;) {
    const namesake = all.find((series) => series.name === name && series.datasetId === datasetId);
    const other = namesake && (await settingsOfSeries(store, namesake, draft));
    const parting = other ? partingOf(probe.settings.prompt, other.prompt) : 0;
    if (parting <= from) return name;
    from = parting;
    name = nameFrom(probe, from);
  }
}
