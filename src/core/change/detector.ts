/**
 * Tells whether the answers of a series have changed. For each of the latest rounds it weighs "the
 * answers changed here" against "they did not", over all the prompts, and adds up the evidence.
 */
import type { EpisodeNoun } from '../episodes/words';
import { describeChange, type AnswerChange } from './describe';
import { facetsOf, logEvidence, logMeanExp } from './evidence';
import {
  retire,
  WINDOW,
  type ChangeState,
  type Observation,
  type PromptHistory,
  type Round,
} from './history';
import {
  addRun,
  followChange,
  historyFor,
  NOTHING_USUAL,
  THRESHOLD,
  type Telling,
} from './prompt-steps';

export const MOST_PROMPTS = 5000;
/** A prompt gives up its place to a new one when it has not been asked for so many episodes. */
const FORGOTTEN_AFTER = 10 * MOST_PROMPTS;
/** A change may touch all the prompts, some or very few. Each of these shares is given a chance. */
const CHANGED_SHARES = [1, 0.2, 0.01];
/** The evidence at which a prompt is named as a part of a change, for each prompt that could be. */
const NAMED_FROM = 30;

/** A prompt whose latest runs have become the usual ones. */
export interface AcceptedPrompt {
  key: string;
  runs: number;
}

/** The log of the evidence that a prompt has changed, if `share` of the prompts have. */
function withShare(log: number, share: number): number {
  if (share === 1 || log > 30) return log + Math.log(share);
  return Math.log1p(share * Math.expm1(log));
}

export class ChangeDetector {
  readonly #rounds: Round[];
  readonly #prompts: Map<string, PromptHistory>;
  readonly #changed = new Set<PromptHistory>();
  /** For each prompt that is not changed, the log of the evidence for a change at each of its rounds. */
  readonly #evidence = new Map<PromptHistory, Map<number, number>>();
  /** For each round, the sum of that over the prompts, by each of `CHANGED_SHARES`. */
  readonly #totals = new Map<number, number[]>();
  readonly #threshold: number;
  #hasNewReference = false;

  /**
   * The detector takes `state` over and changes it. `sharedBy` is the number of series that share
   * one budget of false alarms, as those of a suite's prompts do.
   */
  constructor(state: ChangeState = { rounds: [], prompts: [] }, sharedBy: number = 1) {
    this.#rounds = state.rounds;
    this.#prompts = new Map(state.prompts.map((history) => [history.key, history]));
    this.#threshold = Math.log(THRESHOLD * sharedBy);
    for (const { number } of state.rounds) this.#totals.set(number, [0, 0, 0]);
    for (const history of state.prompts) this.#weigh(history);
  }

  get state(): ChangeState {
    return { rounds: this.#rounds, prompts: [...this.#prompts.values()] };
  }

  get isChanged(): boolean {
    return this.#changed.size > 0;
  }

  /** Whether the last episode ended a prompt's change by bringing another baseline or other field rules. */
  get hasNewReference(): boolean {
    return this.#hasNewReference;
  }

  has(key: string): boolean {
    return this.#prompts.has(key);
  }

  /** Takes in one episode: a run of one prompt, or of each prompt of a suite. */
  observe(episode: number, observations: readonly Observation[]): void {
    this.#hasNewReference = false;
    const last = this.#rounds.at(-1)?.number;
    if (!last || observations.some(({ key }) => this.#prompts.get(key)?.lastRound === last))
      this.#openRound(episode);
    const round = this.#rounds.at(-1)!;
    const told = observations.map((observation) => this.#add(episode, observation));
    if (told.includes('assessed')) this.#lookForChange();
    else if (!told.includes('unassessed') && round.firstEpisode === episode) round.firstEpisode++;
    for (const [at, { key }] of observations.entries())
      if (told[at] === 'assessed') this.#lookFurtherBack(this.#prompts.get(key)!);
  }

  describe(noun: EpisodeNoun = 'run'): AnswerChange | undefined {
    return this.isChanged
      ? describeChange([...this.#changed], this.#prompts.size, noun)
      : undefined;
  }

  /**
   * Makes the answers since the change the usual ones. That includes prompts which may have moved
   * with it unnoticed, or they would report the same change a few runs later.
   */
  accept(): AcceptedPrompt[] {
    const changed = [...this.#changed].map(({ key, recent }) => ({ key, runs: recent.length }));
    const start = [...this.#changed].reduce(
      (first, { recent }) => Math.min(first, recent[0]?.round ?? first),
      Infinity,
    );
    const alongside = [...this.#evidence.keys()]
      .filter(({ baselineId }) => baselineId === undefined)
      .map(({ key, recent }) => ({
        key,
        runs: recent.filter(({ round }) => round >= start).length,
      }))
      .filter(({ runs }) => runs > 0);
    const accepted = [...changed, ...alongside];
    for (const prompt of accepted) this.makeUsual(prompt);
    return accepted;
  }

  /** Forgets all but a prompt's latest runs. */
  makeUsual({ key, runs }: AcceptedPrompt): void {
    const history = this.#prompts.get(key);
    if (!history) return;
    history.usual = { ...NOTHING_USUAL, counts: {} };
    history.recent.splice(0, history.recent.length - runs);
    delete history.changedSince;
    this.#weigh(history);
  }

  #openRound(firstEpisode: number): void {
    const number = (this.#rounds.at(-1)?.number ?? 0) + 1;
    this.#rounds.push({ number, firstEpisode });
    this.#totals.set(number, [0, 0, 0]);
    if (this.#rounds.length > WINDOW) this.#totals.delete(this.#rounds.shift()!.number);
  }

  #hasRoom(episode: number): boolean {
    if (this.#prompts.size < MOST_PROMPTS) return true;
    const [oldest] = this.#prompts.values();
    if (episode - oldest!.lastEpisode < FORGOTTEN_AFTER) return false;
    this.#remove(oldest!);
    return true;
  }

  #add(episode: number, observation: Observation): Telling {
    const known = this.#prompts.get(observation.key);
    if (known) this.#remove(known);
    else if (!this.#hasRoom(episode)) return 'nothing';
    const wasChanged = known?.changedSince !== undefined;
    const history = historyFor(known, observation);
    this.#hasNewReference ||= wasChanged && history.changedSince === undefined;
    const round = this.#rounds.at(-1)!.number;
    history.lastEpisode = episode;
    this.#prompts.set(history.key, history);
    const telling = addRun(history, observation, round);
    if (telling !== 'nothing' && history.changedSince !== undefined) followChange(history);
    this.#weigh(history);
    return telling;
  }

  #remove(history: PromptHistory): void {
    this.#withdraw(history);
    this.#prompts.delete(history.key);
  }

  #withdraw(history: PromptHistory): void {
    this.#addToTotals(this.#evidence.get(history), -1);
    this.#evidence.delete(history);
    this.#changed.delete(history);
  }

  #addToTotals(logs: Map<number, number> | undefined, sign: number): void {
    logs?.forEach((log, round) => {
      const totals = this.#totals.get(round);
      if (totals)
        CHANGED_SHARES.forEach((share, at) => (totals[at]! += sign * withShare(log, share)));
    });
  }

  #weigh(history: PromptHistory): void {
    this.#withdraw(history);
    if (history.changedSince !== undefined) return void this.#changed.add(history);
    const { recent } = history;
    const facets = facetsOf(history);
    if (facets.length === 0) return;
    const logs = new Map(
      recent.map(({ round }, at) => [
        round,
        logEvidence(facets, [0, at + 1], [at + 1, recent.length + 1]),
      ]),
    );
    this.#evidence.set(history, logs);
    this.#addToTotals(logs, 1);
  }

  #lookForChange(): void {
    if (this.#evidence.size === 0) return;
    const logs = this.#rounds.map(({ number }) => {
      const totals = this.#totals.get(number)!;
      return this.#prompts.size === 1 ? totals[0]! : logMeanExp(totals);
    });
    if (logMeanExp(logs) + Math.log(logs.length) < this.#threshold) return;
    const { number, firstEpisode } = this.#rounds[logs.lastIndexOf(Math.max(...logs))]!;
    const suspects = [...this.#evidence].map(([history, own]) => ({
      history,
      log: own.get(number) ?? -Infinity,
    }));
    // Where each prompt has moved only a little, those that moved most stand for the change.
    const most = suspects.reduce((max, { log }) => Math.max(max, log), -Infinity);
    for (const { history, log } of suspects) {
      if (log < Math.min(Math.log(NAMED_FROM * suspects.length), most * 0.75)) continue;
      this.#markChanged(history, number, firstEpisode);
    }
  }

  /** A prompt that is seldom asked has runs before the latest rounds, and is judged on those alone. */
  #lookFurtherBack(history: PromptHistory): void {
    const own = this.#evidence.get(history);
    const older = history.recent.filter(({ round }) => round < this.#rounds[0]!.number);
    if (!own || older.length === 0) return;
    const logs = older.map(({ round }) => own.get(round)!);
    if (logMeanExp(logs) + Math.log(logs.length / this.#prompts.size) < this.#threshold) return;
    const { round, episode } = older[logs.lastIndexOf(Math.max(...logs))]!;
    this.#markChanged(history, round, episode);
  }

  #markChanged(history: PromptHistory, sinceRound: number, sinceEpisode: number): void {
    retire(history, history.recent.filter(({ round }) => round < sinceRound).length);
    history.changedSince = sinceEpisode;
    this.#weigh(history);
  }
}
