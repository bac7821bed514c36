/** A new workspace is quiet. Tests that need a firing from a run or two set it up with these. */
import { seriesIdOf, seriesName } from '../../src/core/probes/identity';
import { suiteSeriesId } from '../../src/core/probes/suite';
import { PACKS } from '../../src/core/rules/starters';
import { FIRST_RULES } from '../../src/io/storage/records/rules';
import { probeSeries } from '../../src/workspace/probes';
import { runOf } from './runs';
import { startApi } from './workspace';

/** Every key of a workspace that has been written to and holds nothing of its user's. */
export const BARE_KEYS = [
  'log',
  'meta',
  ...FIRST_RULES.map(({ id }) => `record/rules/${id}`),
].sort();

/** Puts CI-1T's five rules in the place of the starter rules, unless those have all been changed. */
export async function withCi1tRules({ api }) {
  const untouched = api.rules
    .list()
    .filter(({ id, version }) => id in PACKS.starters.rules && version === 1);
  if (untouched.length === 0) return;
  for (const { id } of untouched) await api.rules.remove(id);
  await api.rules.addPack('ci1t');
}

export async function startCi1tApi(options) {
  const started = await startApi(options);
  await withCi1tRules(started);
  return started;
}

function watchFromStart(workspace, endpoint, names) {
  return workspace.store.transact((draft) =>
    draft.put('series', { ...probeSeries(workspace, draft, endpoint, names), replayed: undefined }),
  );
}

/** Makes the series that `run` will start live from its first episode. Returns the run. */
export async function watchProbe({ workspace }, run = runOf({})) {
  const names = { id: seriesIdOf(run), name: seriesName(run.settings) };
  await watchFromStart(workspace, run.endpoint, names);
  return run;
}

/** Makes a suite's series, and so those of its prompts, live from their first episodes. */
export function watchSuite({ workspace }, suite, endpoint = runOf({}).endpoint) {
  const names = { id: suiteSeriesId(suite, endpoint), name: `Suite: ${suite.name}` };
  return watchFromStart(workspace, endpoint, names);
}
