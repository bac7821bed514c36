import type { Progress } from '../../task';
import { advance, initialState, summarise } from '../engine/advance';
import { withBound } from '../language/bound';
import type { Replay, ReplaySummary } from '../engine/replay';
import { compileRule, type Rule } from '../rule';
import { coveredBy, placeIncidents, type Incident, type PlacedIncident } from './incident';
import { scoreFirings, type Counts, type IncidentScore } from './score';
import { tryAll, type Candidate } from './search';
import { NEVER_KNOWN, signalOf, type Tuning } from './signal';
import { tradeOffsOnBudget, tradeOffsOnIncidents, type Aim, type TradeOff } from './trade-offs';

export const FEWEST_FOR_A_CHECK = 4;
const SHARE_TUNED_ON = 0.6;
// A few episodes over are no fault, however short the incidents.
const OVERLONG = { times: 2, episodesOver: 10 };

export interface Suggestion {
  aim: Aim;
  /** An undefined field is to be removed from the rule. */
  changes: Partial<Rule>;
  /** These two are the rule engine's, not the search's. */
  summary: ReplaySummary;
  score: IncidentScore;
  /** How many times as long as the incidents it fires, if that is far longer. */
  overlong?: number;
}

/** How the best rule for the earlier incidents did on the later ones, which it had not seen. */
export interface Check {
  tunedOn: number;
  /** Absent if nothing caught any of the earlier ones. */
  changes?: Partial<Rule>;
  later: Counts & { score: number };
}

export interface Suggestions {
  suggestions: Suggestion[];
  incidents: number;
  check?: Check;
}

function changesFor({ rule, bound }: Tuning, candidate: Candidate): Partial<Rule> {
  const { direction, threshold, wait, keep } = candidate;
  return {
    when: withBound(rule.source.when, { threshold, direction }),
    for: wait > 1 ? wait : undefined,
    keepFiringFor: keep > 0 ? keep : undefined,
    clearWhen: rule.source.clearWhen,
    // They were written for the other side.
    ...(direction !== bound.direction && { clearWhen: undefined, criticalWhen: undefined }),
  };
}

function replayWith({ rule, frame }: Tuning, changes: Partial<Rule>): Replay {
  return advance(compileRule({ ...rule.source, ...changes }), initialState(), frame).replay;
}

function episodesIn(placed: readonly PlacedIncident[]): number {
  return coveredBy(placed).reduce((sum, { start, end }) => sum + end - start, 0);
}

function overlongBy(firing: number, covered: number): number | undefined {
  const most = Math.max(covered * OVERLONG.times, covered + OVERLONG.episodesOver);
  return covered > 0 && firing > most ? firing / covered : undefined;
}

/** How many incidents to tune on, and the index from which the episodes are held back. */
function splitOf(inOrder: readonly PlacedIncident[]): { count: number; at: number } | undefined {
  if (inOrder.length < FEWEST_FOR_A_CHECK) return undefined;
  for (let count = Math.floor(inOrder.length * SHARE_TUNED_ON); count >= 2; count--) {
    const end = Math.max(...inOrder.slice(0, count).map((one) => one.end));
    const { start, earliest } = inOrder[count]!;
    const halfway = Math.floor((end + start) / 2);
    if (end <= start) return { count, at: Math.max(end, Math.min(halfway, earliest)) };
  }
  return undefined;
}

/** Tunes to the incidents or, where the series has none, to at most `budget` firings. */
export async function suggest(
  tuning: Tuning,
  budget: number,
  pause: (progress: Progress) => Promise<void>,
): Promise<Suggestions> {
  const { rule, bound, frame } = tuning;
  const { episodes } = frame;
  const tune = async (
    label: string,
    incidents: readonly Incident[],
    until: number,
  ): Promise<TradeOff[]> => {
    const placed = placeIncidents(episodes, incidents);
    const signal = signalOf(bound.subject, rule, frame, until);
    if (signal.values.length === 0 && until === episodes.length) throw new Error(NEVER_KNOWN);
    const tried = await tryAll(signal, bound, placed, rule.triggerLimit, (fraction) =>
      pause({ label, fraction }),
    );
    if (placed.length === 0) return tradeOffsOnBudget(tried, bound.direction, budget);
    // A rule that fires most of the time can score well by luck, and is no alert.
    const covered = episodesIn(placed) / until;
    return tradeOffsOnIncidents(tried, Math.max(0.5, 2 * covered));
  };

  const inOrder = placeIncidents(episodes, tuning.incidents).sort((a, b) => a.start - b.start);
  const tradeOffs = await tune('Trying settings', tuning.incidents, episodes.length);
  const suggestions = tradeOffs.map(({ aim, candidate }) => {
    const changes = changesFor(tuning, candidate);
    const replay = replayWith(tuning, changes);
    const score = scoreFirings(replay.firings, episodes, tuning.incidents);
    const summary = summarise(replay, episodes);
    const overlong = overlongBy(summary.episodesFiring, episodesIn(inOrder));
    return { aim, changes, summary, score, overlong };
  });

  const result = { suggestions, incidents: inOrder.length };
  const split = splitOf(inOrder);
  if (!split) return result;
  const incidents = inOrder.map(({ incident }) => incident);
  const [earlier, later] = [incidents.slice(0, split.count), incidents.slice(split.count)];
  const [best] = await tune('Checking on the later incidents', earlier, split.at);
  const changes = best && changesFor(tuning, best.candidate);
  const score = changes
    ? scoreFirings(replayWith(tuning, changes).firings, episodes, later, split.at)
    : { caught: 0, missed: later.length, false: 0, score: 0 };
  return { ...result, check: { tunedOn: split.count, changes, later: score } };
}
