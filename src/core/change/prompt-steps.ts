/** The steps in the life of one prompt's history: its start, a new run, and the end of a change. */
import { digest } from '../probes/identity';
import { withRun } from './clumping';
import { facetsOf, logEvidence, type Side } from './evidence';
import { byLeader, countAnswers } from './grouping';
import { retire, sumOf, WINDOW, type Observation, type PromptHistory } from './history';

/** A change is reported once the evidence for it, a Bayes factor, passes this. */
export const THRESHOLD = 1000;
/** The evidence that a return needs, for each run that the change has lasted. */
const RETURN_PER_RUN = 20;
const CHARTED_BY_MEANING = 200;

export const NOTHING_USUAL: PromptHistory['usual'] = { total: 0, counts: {}, runs: 0 };

/** Makes the baseline what is usual. Earlier runs that agree with it go on adding their weight. */
function adopt(history: PromptHistory, observation: Observation): void {
  const { id, answers } = observation.baseline!;
  history.baselineId = id;
  const pinned = countAnswers(history, { ...observation, answers });
  const agrees = (): boolean => {
    const facets = facetsOf({ ...history, recent: [{ ...pinned!, round: 0, episode: 0 }] });
    return logEvidence(facets, [0, 1], [1, 2]) <= 0;
  };
  // Pinning a run from before a change confirms the change.
  if (pinned && history.changedSince !== undefined && agrees()) return;
  const earlier = history.changedSince === undefined ? [history.usual] : [];
  const runs = (earlier[0]?.runs ?? 0) + history.recent.length;
  const before = { ...sumOf([...earlier, ...history.recent]), runs };
  Object.assign(history, { usual: before, recent: [], changedSince: undefined });
  if (!pinned) return void (history.usual = { ...NOTHING_USUAL, counts: {} });
  if (runs === 0 || !agrees()) history.usual = { ...sumOf([pinned]), runs: 1 };
}

/** Other field rules group answers in another way, so the prompt then starts afresh. */
export function historyFor(
  known: PromptHistory | undefined,
  observation: Observation,
): PromptHistory {
  const { key, title, fields, baseline } = observation;
  const rules = fields && Object.keys(fields).length > 0 ? digest([fields]) : '';
  const history: PromptHistory =
    known?.rules === rules
      ? known
      : {
          key,
          title,
          rules,
          groups: [],
          usual: { ...NOTHING_USUAL, counts: {} },
          recent: [],
          lastRound: 0,
          lastEpisode: 0,
        };
  if (!baseline) delete history.baselineId;
  else if (baseline.id !== history.baselineId) adopt(history, observation);
  return history;
}

/** How much a run says about a change. An unassessed one is counted, but reports none. */
export type Telling = 'nothing' | 'unassessed' | 'assessed';

export function addRun(history: PromptHistory, observation: Observation, round: number): Telling {
  const counted = countAnswers(history, observation);
  if (!counted) return 'nothing';
  const { isAssessed, ...run } = counted;
  const before = history.recent.at(-1);
  if (before) history.clumping = withRun(history.clumping, before, run);
  history.lastRound = round;
  history.recent.push({ ...run, round, episode: history.lastEpisode });
  if (observation.relate) {
    const charted = { ...byLeader(history.groups, run), episode: history.lastEpisode };
    history.byMeaning = [...(history.byMeaning ?? []), charted].slice(-CHARTED_BY_MEANING);
  }
  if (history.recent.length > WINDOW) {
    if (history.changedSince === undefined) retire(history, 1);
    else history.recent.shift();
  }
  return isAssessed ? 'assessed' : 'unassessed';
}

/**
 * Ends a change if the latest runs are as usual again. If they have moved on to something else,
 * the change starts anew there.
 */
export function followChange(history: PromptHistory): void {
  const { recent } = history;
  const facets = facetsOf(history);
  const end = recent.length + 1;
  const isUsual = (side: Side): boolean => logEvidence(facets, [0, 1], side) <= 0;
  if (isUsual([1, end])) return void delete history.changedSince;
  let best = { split: 0, log: -Infinity };
  for (let split = 2; split < end; split++) {
    const log = logEvidence(facets, [1, split], [split, end]);
    if (log > best.log) best = { split, log };
  }
  const { split, log } = best;
  if (log >= Math.log(RETURN_PER_RUN * (split - 1)) && isUsual([split, end])) {
    delete history.changedSince;
    recent.splice(0, split - 1);
  } else if (log >= Math.log(THRESHOLD * WINDOW) && !isUsual([1, split])) {
    recent.splice(0, split - 1);
    history.changedSince = recent[0]!.episode;
  }
}
