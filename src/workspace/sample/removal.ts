/** Removing the sample takes all that is the sample's, and leaves all that is the user's. */
import { digest } from '../../core/probes/identity';
import { isSampleEndpoint } from '../../core/sample/endpoints';
import { fits } from '../../io/storage/quota';
import {
  suiteSchema,
  type SuiteRecord,
  type SuiteRunRecord,
} from '../../io/storage/records/suites';
import type { Store } from '../../io/storage/store';
import { removeSeries } from '../series';
import { removeSuite } from '../suites';

const contentSchema = suiteSchema.pick({ name: true, prompts: true, settings: true });
/** The digests of the unedited suite of each release's sample, oldest first. */
const UNEDITED_SUITES = ['6eff6ad14001d54a', '2e40340ac71f3130'];

export function sampleSeriesIds(store: Store): string[] {
  return store
    .all('series')
    .flatMap(({ id, datasetId }) => (store.get('datasets', datasetId)?.sample ? id : []));
}

function isRecorded({ models }: SuiteRunRecord): boolean {
  return models.every(({ endpointId }) => isSampleEndpoint(endpointId));
}

/** The suite is the user's once they have edited it, monitored it or run it on a model of their own. */
function isAdopted(store: Store, suite: SuiteRecord, runs: readonly SuiteRunRecord[]): boolean {
  return (
    !UNEDITED_SUITES.includes(digest([contentSchema.parse(suite)])) ||
    store
      .all('monitors')
      .some(({ subject }) => 'suiteId' in subject && subject.suiteId === suite.id) ||
    !runs.every(isRecorded)
  );
}

/**
 * Takes the recorded runs out of a suite that has become the user's, and says whether it has. On a
 * full disk the suite keeps its mark until the next removal.
 */
async function handOver(store: Store, suiteId: string): Promise<boolean> {
  let isKept = false;
  await fits(
    store.transact(async (draft) => {
      const suite = store.get('suites', suiteId);
      const runs = await store.history.find('suiteRuns', 'suite', { under: [suiteId] });
      if (!suite || !isAdopted(store, suite, runs)) return;
      isKept = draft.deletionsSuffice = true;
      for (const run of runs) {
        if (isRecorded(run)) draft.remove('suiteRuns', run.id);
        else draft.put('suiteRuns', { ...run, sample: undefined });
      }
      draft.put('suites', { ...suite, sample: undefined });
    }),
  );
  return isKept;
}

export async function removeSample(store: Store): Promise<void> {
  for (const { id, sample } of store.all('suites'))
    if (sample && !(await handOver(store, id))) await removeSuite(store, id);
  await store.transact((draft) => {
    draft.deletionsSuffice = true;
    for (const { id, endpointIds } of store.all('monitors'))
      if (endpointIds.every(isSampleEndpoint)) draft.remove('monitors', id);
  });
  await removeSeries(store, sampleSeriesIds(store));
  // A full disk keeps what was tried on the sample. That acts on nothing, and goes at the next load.
  await fits(
    store.transact((draft) => {
      draft.deletionsSuffice = true;
      for (const { id, sample } of store.all('datasets')) if (sample) draft.remove('datasets', id);
      for (const { onSample, ...rule } of store.all('rules'))
        if (onSample) draft.put('rules', rule);
    }),
  );
}
