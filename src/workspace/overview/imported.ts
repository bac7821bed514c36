/** How each imported dataset ended. It reads only manifests, so the amount of data costs nothing. */
import { groupBy } from '../../core/group-by';
import { byState, isAmiss, type Health } from '../../core/overview/health';
import { markId } from '../../io/storage/records/marks';
import type { SeriesRecord } from '../../io/storage/records/series';
import type { Store } from '../../io/storage/store';
import { isLive } from '../rules';
import { byOwner, healthOfSeries, type Provenance } from './series-facts';

const MOST_NAMED = 3;

export interface ImportedData extends Provenance {
  id: string;
  name: string;
  series: number;
  watched: number;
  /** The number of series that hold recorded answers. */
  recorded: number;
  /** The time of its last episode, if it has times. */
  time?: number;
  /** The last episodes of the series that can be judged by one, and are not marked as tests. */
  ends: Health[];
  /** The worst few of those that ended badly. */
  worst: { id: string; name: string; state: Health }[];
  /** The first few series on which incidents are marked. */
  tunable: { id: string; name: string; incidents: number }[];
}

/** The last row of recorded answers may be one prompt of many, and cannot speak for the rest. */
function isJudgedByItsEnd({ hasAnswers, latest, columns }: SeriesRecord): boolean {
  return !hasAnswers && (columns.includes('ci_out') || latest.fault || latest.ghost);
}

export function listImported(store: Store): ImportedData[] {
  const stored = store.all('series').filter(({ length }) => length > 0);
  const isTest = ({ id }: SeriesRecord): boolean =>
    store.get('marks', markId({ kind: 'test', seriesId: id })) !== undefined;
  const byDataset = groupBy(stored, ({ datasetId }) => datasetId);
  return store
    .all('datasets')
    .filter(({ id, origin }) => origin === 'import' && byDataset.has(id))
    .sort((a, b) => byOwner(a, b) || b.createdAt - a.createdAt)
    .map(({ id, name, sample, synthetic }) => {
      const all = byDataset.get(id)!;
      const judged = all
        .filter((one) => isJudgedByItsEnd(one) && !isTest(one))
        .map((one) => ({ id: one.id, name: one.name, state: healthOfSeries(one) }));
      const time = all.reduce((last, { times }) => Math.max(last, times?.last ?? last), -Infinity);
      const marked = all.flatMap((one) => {
        const incidents = store.get('incidents', one.id)?.incidents.length;
        return incidents ? { id: one.id, name: one.name, incidents } : [];
      });
      return {
        ...{ id, name, sample, synthetic },
        series: all.length,
        watched: all.filter((one) => isLive(store, one)).length,
        recorded: all.filter(({ hasAnswers }) => hasAnswers).length,
        time: Number.isFinite(time) ? time : undefined,
        ends: judged.map(({ state }) => state),
        worst: judged
          .filter(({ state }) => isAmiss(state))
          .sort(byState)
          .slice(0, MOST_NAMED),
        tunable: marked.slice(0, MOST_NAMED),
      };
    });
}
