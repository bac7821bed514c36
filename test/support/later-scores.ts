import { viewOf } from '../../src/core/episodes/columns';
import { compileRule } from '../../src/core/rules/rule';
import { placeIncidents } from '../../src/core/rules/tuning/incident';
import { scoreFirings } from '../../src/core/rules/tuning/score';
import { changesFor, episodesIn, meritOf } from '../../src/core/rules/tuning/suggest/candidate';
import { tryShape } from '../../src/core/rules/tuning/suggest/search';
import { shapesOf } from '../../src/core/rules/tuning/suggest/shapes';
import { replayRule } from './rule-cases';

const highest = (candidates, worth) => candidates.reduce((a, b) => (worth(b) > worth(a) ? b : a));
const fit = (one) => one.score - one.firings * 1e-6 - one.misfit * 1e-12;

/**
 * Chooses one bound on the first `count` incidents in each of four ways, and gives each choice's
 * fitted score and its score on the incidents after those.
 */
export async function laterScores(tuning, count) {
  const { rule, frame, incidents } = tuning;
  const all = placeIncidents(frame.episodes, incidents);
  const placed = all.slice(0, count);
  const split = Math.floor((all[count - 1].end + all[count].start) / 2);
  const episodes = viewOf(frame.episodes, { start: 0, end: split });
  const ground = { rule, frame: { ...frame, episodes }, placed };
  const covered = episodesIn(placed);
  const ways = {
    plainPoint: (one) => (one.parts[0].shape.kind === 'plain' ? fit(one) : -1),
    point: fit,
    noPatch: (one) => meritOf({ ...one, steadiness: 1 }, covered),
    patch: (one) => one.merit,
  };
  const finalists = [];
  // The mild thresholds would only give the best point more ways to be lucky.
  for (const shape of shapesOf(tuning, true).filter(({ isMild }) => !isMild)) {
    const tried = await tryShape(shape, ground, async () => {});
    const useful = tried.filter((one) => one.caught > 0 && one.shareFiring <= 0.5);
    if (useful.length > 0)
      finalists.push(...Object.values(ways).map((way) => highest(useful, way)));
  }
  return Object.entries(ways).map(([way, worth]) => {
    const chosen = highest(finalists, worth);
    const tuned = compileRule({ name: 'Tuned', ...changesFor(rule.source, chosen) });
    const { firings } = replayRule(tuned, frame.episodes);
    const later = all.slice(count).map(({ incident }) => incident);
    return {
      way,
      fitted: chosen.score,
      later: scoreFirings(firings, frame.episodes, later, split).score,
    };
  });
}
