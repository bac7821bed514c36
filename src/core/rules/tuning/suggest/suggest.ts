import type { Progress } from '../../../task';
import { summarise } from '../../engine/advance';
import type { Frame, ReplaySummary } from '../../engine/replay';
import type { Rule } from '../../rule';
import { placeIncidents } from '../incident';
import { scoreFirings, type IncidentScore } from '../score';
import { NEVER_KNOWN, signalOf, type Tuning } from '../signal';
import { tradeOffsOnBudget } from './budget';
import { changesFor, episodesIn, kindOf, type Candidate } from './candidate';
import { Contest } from './contest';
import { replayOn, type Ground } from './search';
import { shapesOf, type Kind, type Shape } from './shapes';
import type { Aim, TradeOff } from './trade-offs';
import { Trial, type Check } from './trial';

const MOST_SHOWN = 6;
/** An update ranks all that was found so far, so one after each of many shapes would cost their square. */
const GROWTH_BETWEEN_UPDATES = 1.06;
// A few episodes over are no fault, however short the incidents.
const OVERLONG = { times: 2, episodesOver: 10 };
/** Rules that were fitted to incidents drawn at random keep less of their score than this. */
const STEADINESS_OF_LUCK = 0.5;

interface Fitted {
  kind: Kind;
  /** An undefined field is to be removed from the rule. */
  changes: Partial<Rule>;
  /** These two are the rule engine's, not the search's. */
  summary: ReplaySummary;
  score: IncidentScore;
  /** The share of the episodes at which it has nothing to compare. */
  shareUnknown: number;
  /** How many times as long as the incidents it fires, if that is far longer. */
  overlong?: number;
  /** Whether the settings beside it score far worse, as they do beside a lucky fit. */
  fragile: boolean;
}

export interface Suggestion extends Fitted {
  aim: Aim;
  /** How a rule of this aim and kind did on incidents that it was not tuned on. */
  check?: Check;
}

export interface Suggestions {
  suggestions: Suggestion[];
  incidents: number;
  /** The check of the first card that the first `tunedOn` incidents give, of whatever kind. */
  check?: Check & { tunedOn: number };
}

export interface SuggestOptions {
  everyMetric: boolean;
  /** The most firings, for a series without incidents. */
  budget: number;
}

export interface SuggestListener {
  /** Is awaited often, so that the search can be cancelled. */
  pause: (progress: Progress) => Promise<void>;
  /** Is given the cards so far, as the search goes on. */
  show: (found: Suggestions) => void;
}

function fit(candidate: Candidate, ground: Ground): Fitted {
  const { rule, frame, placed } = ground;
  const changes = changesFor(rule.source, candidate);
  const replay = replayOn(ground, changes);
  const summary = summarise(replay, frame.episodes);
  const covered = episodesIn(placed);
  const longest = Math.max(covered * OVERLONG.times, covered + OVERLONG.episodesOver);
  const isOverlong = covered > 0 && summary.episodesFiring > longest;
  const incidents = placed.map(({ incident }) => incident);
  return {
    kind: kindOf(candidate),
    changes,
    summary,
    score: scoreFirings(replay.firings, frame.episodes, incidents),
    shareUnknown: candidate.shareUnknown,
    overlong: isOverlong ? summary.episodesFiring / covered : undefined,
    fragile: placed.length > 0 && candidate.steadiness < STEADINESS_OF_LUCK,
  };
}

/** Tunes to the incidents or, where the series has none, to a number of firings. */
export async function suggest(
  tuning: Tuning,
  { everyMetric, budget }: SuggestOptions,
  listener: SuggestListener,
): Promise<Suggestions> {
  const { rule, bound, frame } = tuning;
  const placed = placeIncidents(frame.episodes, tuning.incidents);
  const ground: Ground = { rule, frame, placed };
  const shapesIn = (seen: Frame): Shape[] =>
    shapesOf({ ...tuning, frame: seen }, everyMetric && placed.length > 0);
  const shapes = shapesIn(frame);
  const restsOnDraft = placed.length === 0 || shapes.every(({ isOwn }) => isOwn);
  if (restsOnDraft && signalOf(bound.subject, rule, frame).values.length === 0)
    throw new Error(NEVER_KNOWN);

  let progress: Progress = { label: 'Trying settings' };
  const pause = (): Promise<void> => listener.pause(progress);
  const trial = Trial.on(ground, shapesIn, pause);
  // Most cards outlast many updates, and each costs a replay.
  const fitted = new WeakMap<Candidate, Fitted>();
  let found: Suggestions = { suggestions: [], incidents: placed.length };
  const show = async (tradeOffs: TradeOff[]): Promise<void> => {
    const suggestions: Suggestion[] = [];
    for (const { aim, candidate } of tradeOffs.slice(0, MOST_SHOWN)) {
      await pause();
      const card = fitted.get(candidate) ?? fit(candidate, ground);
      fitted.set(candidate, card);
      suggestions.push({ ...card, aim, check: trial?.check(aim, card.kind) });
    }
    const check = trial && { ...trial.check('recommended'), tunedOn: trial.tunedOn };
    listener.show((found = { ...found, suggestions, check }));
  };

  if (placed.length === 0) {
    const step = (fraction: number): Promise<void> =>
      listener.pause((progress = { ...progress, fraction }));
    for await (const tradeOffs of tradeOffsOnBudget(shapes, ground, budget, step))
      await show(tradeOffs);
    return found;
  }
  const contest = new Contest(ground, shapes, pause);
  for (let done = 0; done < shapes.length;) {
    done = Math.floor(done * GROWTH_BETWEEN_UPDATES) + 1;
    await contest.advanceTo(done);
    // The earlier part may have more shapes than the whole.
    await trial?.contest.advanceTo(done < shapes.length ? done : Infinity);
    await show(contest.tradeOffs());
    progress = { label: 'Looking for better rules', fraction: done / shapes.length };
  }
  return found;
}
