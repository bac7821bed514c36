/** Lists the sides that a user can choose from. */
import { endpointLabel } from '../../core/probes/identity';
import { formatCount, shorten } from '../../core/text';
import type { Records } from '../../io/storage/records';
import type { Store } from '../../io/storage/store';
import { recordedSideId, runsOfSeries } from '../recorded-runs';
import type { Workspace } from '../workspace';
import { parseSideId, seriesOfSide } from './sides';

const RUNS_OFFERED = 50;
const PROMPT_IN_LABEL = 40;

export interface SideOption {
  id: string;
  kind: 'suite' | 'series' | 'recorded' | 'run';
  model: string;
  /** The suite, the dataset, the prompt, or the name of an import's run. */
  subject: string;
  time?: number;
  datasetId?: string;
  /** For one run of an import, the id of the option that holds all its runs. */
  within?: string;
}

/** The latest records of a collection and those with the `chosen` ids, newest first. */
async function findOffered<C extends 'runs' | 'suiteRuns'>(
  { history }: Store,
  collection: C,
  chosen: readonly string[],
): Promise<Records[C][]> {
  const latest = await history.ids<'runs' | 'suiteRuns'>(collection, 'time', {
    backwards: true,
    limit: RUNS_OFFERED,
  });
  const records = await history.getMany(collection, [...new Set([...latest, ...chosen])]);
  return records.sort((a, b) => b.time - a.time);
}

/** Finding an import's runs reads all of it, so that is done only for the imports that are chosen. */
async function recordedOptions(
  workspace: Workspace,
  chosen: readonly string[],
): Promise<SideOption[]> {
  const options: SideOption[] = [];
  for (const series of new Set(chosen.flatMap((id) => seriesOfSide(workspace.store, id) ?? []))) {
    const runs = await runsOfSeries(workspace, series.id);
    const own = chosen.filter((id) => id.startsWith(`recorded:${series.id}:`));
    for (let index = runs.length - 1; index >= 0; index--) {
      const run = runs[index]!;
      const ids = own.filter((id) => run.episodes.includes(parseSideId(id).place));
      const isOffered = runs.length > 1 && (index === 0 || index >= runs.length - RUNS_OFFERED);
      if (ids.length === 0 && isOffered) ids.push(recordedSideId(run));
      for (const id of new Set(ids)) {
        options.push({
          id,
          kind: 'recorded',
          model: series.name,
          subject: `Run ${formatCount(index + 1)}`,
          time: run.time,
          within: `series:${series.id}`,
        });
      }
    }
  }
  return options;
}

/** Of runs and suite runs, only the latest and the `chosen` ones are offered. */
export async function sideOptions(
  workspace: Workspace,
  chosen: readonly string[],
): Promise<SideOption[]> {
  const { store } = workspace;
  const chosenIds = chosen.map((side) => parseSideId(side).id);
  const suites = (await findOffered(store, 'suiteRuns', chosenIds)).flatMap(
    ({ id, suiteId, time, models }) =>
      models.map(({ label }, index): SideOption => {
        const subject = store.get('suites', suiteId)?.name ?? '';
        return { id: `suite:${id}:${index}`, kind: 'suite', model: label, subject, time };
      }),
  );
  const imports = store
    .all('series')
    .filter(({ hasAnswers }) => hasAnswers)
    .sort((a, b) => a.datasetId.localeCompare(b.datasetId) || a.position - b.position)
    .map(({ id, name, datasetId }): SideOption => {
      const subject = store.get('datasets', datasetId)?.name ?? '';
      return { id: `series:${id}`, kind: 'series', model: name, subject, datasetId };
    });
  const runs = (await findOffered(store, 'runs', chosenIds)).map(
    ({ id, model, endpointName, variant, promptStart, episode, time }): SideOption => ({
      id: `run:${id}`,
      kind: 'run',
      model: endpointLabel({ model, name: endpointName }, variant),
      subject: `${shorten(promptStart, PROMPT_IN_LABEL)}, run ${episode}`,
      time,
    }),
  );
  return [...suites, ...imports, ...(await recordedOptions(workspace, chosen)), ...runs];
}
