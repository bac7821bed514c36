/** The latest verdict on each prompt that is run by hand. */
import { isCanarySeries } from '../../core/canary';
import { byState, type Health } from '../../core/overview/health';
import type { RunRecord } from '../../io/storage/records/runs';
import type { Store } from '../../io/storage/store';
import {
  byOwner,
  findLastRuns,
  healthOfSeries,
  provenanceOf,
  readLastAnswers,
  type LastAnswers,
  type Provenance,
} from './series-facts';

export interface ProbeResult extends Provenance {
  seriesId: string;
  prompt: string;
  model: string;
  state: Health;
  time: number;
  /** The run and its answers are absent once it has been deleted. */
  run?: RunRecord;
  last?: LastAnswers;
}

/** Lists the probed series that have no row elsewhere, the worst first and then the latest. */
export async function readProbeResults(
  store: Store,
  shownElsewhere: ReadonlySet<string>,
): Promise<ProbeResult[]> {
  const probed = store
    .all('series')
    .filter(
      ({ datasetId, length }) => length > 0 && store.get('datasets', datasetId)?.origin === 'probe',
    )
    .filter(
      ({ id }) => !shownElsewhere.has(id) && !id.startsWith('suite-') && !isCanarySeries({ id }),
    );
  const runs = await findLastRuns(store, probed);
  return probed
    .map((series) => ({
      ...provenanceOf(store, series),
      seriesId: series.id,
      prompt: series.name,
      model: store.get('datasets', series.datasetId)?.name ?? '',
      state: healthOfSeries(series, runs.get(series.id)),
      time: series.times?.last ?? 0,
      run: runs.get(series.id),
    }))
    .sort((a, b) => byOwner(a, b) || byState(a, b) || b.time - a.time);
}

export async function withAnswers(store: Store, result: ProbeResult): Promise<ProbeResult> {
  const series = store.get('series', result.seriesId);
  const last = series && result.run && (await readLastAnswers(store, series, result.run));
  return { ...result, last };
}
