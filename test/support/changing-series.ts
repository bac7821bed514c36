import { rowAt } from '../../src/core/episodes/columns';
import { storeSuiteRun } from '../../src/workspace/suites';
import { runOf } from './runs';

const MINUTE = 60_000;
let clock = Date.UTC(2027, 0, 1);

export const fiveOf = (answer) => Array(5).fill(answer);

/** Saves so many runs of one probe, and returns the record of the last. */
export async function saveRuns({ api }, count, answers, options = {}) {
  let outcome;
  for (let run = 0; run < count; run++) {
    outcome = await api.probes.save(runOf({ time: (clock += MINUTE), answers, ...options }));
    if (outcome.saveError) throw new Error(outcome.saveError);
  }
  return outcome.record;
}

/** Saves runs of a suite that has a prompt for each list of answers. Returns its series' id. */
export async function saveSuiteRuns({ workspace }, count, lists) {
  const prompts = lists.map((_, index) => ({ prompt: `Capital ${index + 1}?` }));
  const { settings } = runOf({ answers: lists[0] });
  const suite = { id: 'capitals', name: 'Capitals', createdAt: 0, prompts, settings };
  await workspace.store.transact((draft) => draft.put('suites', suite));
  let record;
  for (let run = 0; run < count; run++) {
    const cells = lists.map((answers, at) =>
      runOf({ time: (clock += MINUTE), answers, ...prompts[at] }),
    );
    record = await storeSuiteRun(workspace, suite, [cells]);
  }
  return record.models[0].place.seriesId;
}

/** Returns the metric `answers_changed` of each episode. */
export async function changedIn({ workspace }, seriesId) {
  const episodes = await workspace.cache.load(seriesId);
  return Array.from(
    { length: episodes.length },
    (_, index) => rowAt(episodes, index).answers_changed,
  );
}
