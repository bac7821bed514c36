import type { Column } from '../episodes/columns';
import { ReplayLog } from './engine-log';
import type { RuleSpan } from './language/tree';
import { NOTICE_REASONS, STATE, TRUTH, type Replay, type RuleState, type Wait } from './replay';
import type { CompiledRule } from './rule';

export const UNKNOWNS_TO_BLIND = 3;

const CROSSED = NOTICE_REASONS.indexOf('crossed');
const REMINDER = NOTICE_REASONS.indexOf('reminder');
const ESCALATED = NOTICE_REASONS.indexOf('escalated');
const RECOVERED = NOTICE_REASONS.indexOf('recovered');

/** What the rule's expressions came to at each new episode. */
export interface Readings {
  when: Uint8Array;
  clearWhen?: Uint8Array;
  criticalWhen?: Uint8Array;
  times?: Column;
}

/** Counts both episodes and time, whichever the span is in, so that it outlasts an edit. */
class Timer {
  private episodes: number;
  private since: number;
  private readonly episodesNeeded: number;
  private readonly msNeeded: number;

  constructor(wait: Wait, span: RuleSpan = { episodes: 0 }) {
    this.episodes = wait.episodes;
    this.since = wait.since ?? NaN;
    this.msNeeded = 'ms' in span ? span.ms : Infinity;
    this.episodesNeeded = 'episodes' in span ? span.episodes : span.ms === 0 ? 0 : Infinity;
  }

  restart(time: number): void {
    this.episodes = 0;
    this.since = time;
  }

  count(time: number): void {
    this.episodes++;
    if (Number.isNaN(this.since)) this.since = time;
  }

  isUp(time: number): boolean {
    return this.episodes >= this.episodesNeeded || time - this.since >= this.msNeeded;
  }

  save(): Wait {
    return { episodes: this.episodes, since: Number.isNaN(this.since) ? null : this.since };
  }
}

/** Takes one rule on one series through quiet, pending and firing. */
class Lifecycle {
  readonly log = new ReplayLog();
  readonly state: RuleState;
  readonly breach: Timer;
  readonly calm: Timer;
  readonly cooldown: Timer;
  private readonly limit: number;
  private readonly alwaysCritical: boolean;
  private readonly keepsByTime: boolean;

  constructor(rule: CompiledRule, state: RuleState) {
    this.state = copyOf(state);
    this.breach = new Timer(state.breach, rule.for);
    this.calm = new Timer(state.calm, rule.keepFiringFor);
    this.cooldown = new Timer(state.sinceNotice, rule.cooldown);
    this.limit = rule.triggerLimit ?? Infinity;
    this.alwaysCritical = rule.severity === 'critical';
    this.keepsByTime = rule.keepFiringFor !== undefined && 'ms' in rule.keepFiringFor;
  }

  /** Fills `states` up to `end`, and returns how far it came before the trigger limit. */
  run({ when, clearWhen, criticalWhen, times }: Readings, states: Uint8Array, end: number): number {
    const { state } = this;
    for (let at = 0; at < end; at++) {
      const firing = state.firingFrom !== 0;
      if (!firing && state.firings >= this.limit) return at;
      const holds = when[at] === TRUTH.true;
      const clears = firing && !holds ? (clearWhen ? clearWhen[at]! : TRUTH.true) : TRUTH.false;
      if (when[at] === TRUTH.unknown || clears === TRUTH.unknown) {
        if (state.everKnown) state.unknowns++;
        states[at] = stateCode(state);
        continue;
      }
      state.everKnown = true;
      state.unknowns = 0;
      if (!firing && !holds) {
        this.becomeQuiet();
        while (at + 1 < end && when[at + 1] === TRUTH.false) at++;
        continue;
      }
      const episode = state.seen + at + 1;
      const time = times ? times[at]! : NaN;
      const critical = this.alwaysCritical || (!!criticalWhen && criticalWhen[at] === TRUTH.true);
      if (!firing) this.whileBreached(episode, time, critical);
      else this.whileFiring(episode, time, critical, clears === TRUTH.true);
      states[at] = stateCode(state);
    }
    return end;
  }

  private whileBreached(episode: number, time: number, critical: boolean): void {
    const { state } = this;
    state.pendingFrom ||= episode;
    this.breach.count(time);
    if (!this.breach.isUp(time)) return;
    state.firingFrom = episode;
    state.criticalFrom = critical ? episode : 0;
    state.firings++;
    this.notify(episode, time, CROSSED);
  }

  private whileFiring(episode: number, time: number, critical: boolean, clears: boolean): void {
    if (!clears) this.calm.restart(NaN);
    // Where no time can pass, a hold that is given in time would never end.
    else if (this.calm.isUp(time) || (this.keepsByTime && Number.isNaN(time))) {
      this.log.addNotice(episode, RECOVERED);
      this.close(episode);
      return;
    } else this.calm.count(time);
    this.cooldown.count(time);
    if (critical && this.state.criticalFrom === 0) {
      this.state.criticalFrom = episode;
      this.notify(episode, time, ESCALATED);
    } else if (this.cooldown.isUp(time)) this.notify(episode, time, REMINDER);
  }

  private notify(episode: number, time: number, reason: number): void {
    this.log.addNotice(episode, reason);
    this.cooldown.restart(time);
  }

  private becomeQuiet(): void {
    this.state.pendingFrom = 0;
    this.breach.restart(NaN);
  }

  logFiring(resolvedAt: number): void {
    const { pendingFrom, firingFrom, criticalFrom } = this.state;
    if (firingFrom !== 0) this.log.addFiring(pendingFrom, firingFrom, criticalFrom, resolvedAt);
  }

  close(episode: number): void {
    this.logFiring(episode);
    this.state.firingFrom = this.state.criticalFrom = 0;
    this.calm.restart(NaN);
    this.becomeQuiet();
  }
}

/** Field by field, so that the loop meets one shape of object wherever the state came from. */
function copyOf(state: RuleState): RuleState {
  const { seen, lastTime, pendingFrom, firingFrom, criticalFrom, firings } = state;
  const { everKnown, unknowns, breach, calm, sinceNotice } = state;
  return {
    seen,
    lastTime,
    pendingFrom,
    firingFrom,
    criticalFrom,
    firings,
    everKnown,
    unknowns,
    breach,
    calm,
    sinceNotice,
  };
}

export function stateCode({ pendingFrom, firingFrom, criticalFrom, unknowns }: RuleState): number {
  const firing = criticalFrom !== 0 ? STATE.critical : STATE.firing;
  const phase = firingFrom !== 0 ? firing : pendingFrom !== 0 ? STATE.pending : STATE.quiet;
  return unknowns >= UNKNOWNS_TO_BLIND ? phase | STATE.blind : phase;
}

/** How many of the new episodes come before `validUntil`. */
function countValid({ validUntil }: CompiledRule, state: RuleState, readings: Readings): number {
  if (validUntil === undefined) return readings.when.length;
  if (state.lastTime !== null && state.lastTime >= validUntil) return 0;
  const first = readings.times?.findIndex((time) => time >= validUntil) ?? -1;
  return first < 0 ? readings.when.length : first;
}

export function runLifecycle(
  rule: CompiledRule,
  before: RuleState,
  readings: Readings,
): { state: RuleState; replay: Replay } {
  const { when, times } = readings;
  const { snoozedUntil } = rule;
  const lifecycle = new Lifecycle(rule, before);
  const states = new Uint8Array(when.length);
  const stoppedAt = lifecycle.run(readings, states, countValid(rule, before, readings));
  if (stoppedAt < when.length) {
    // The rule has stopped. Nothing has recovered, so an open firing ends without a notice.
    lifecycle.close(before.seen + stoppedAt + 1);
    lifecycle.state.unknowns = 0;
  } else lifecycle.logFiring(0);
  const isSnoozed =
    times && snoozedUntil !== undefined
      ? (episode: number) => times[episode - before.seen - 1]! < snoozedUntil
      : undefined;
  return {
    state: {
      ...lifecycle.state,
      seen: before.seen + when.length,
      lastTime: times?.findLast((time) => !Number.isNaN(time)) ?? before.lastTime,
      breach: lifecycle.breach.save(),
      calm: lifecycle.calm.save(),
      sinceNotice: lifecycle.cooldown.save(),
    },
    replay: { states, firings: lifecycle.log.firings(), notices: lifecycle.log.notices(isSnoozed) },
  };
}
