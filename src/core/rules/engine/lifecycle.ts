import type { Column } from '../../episodes/columns';
import { latestBy } from './history';
import { ReplayLog } from './log';
import { Timer } from './timer';
import { NOTICE_REASONS, STATE, TRUTH, type Advanced, type RuleState } from './replay';
import { hasExpired, isSnoozed, type CompiledRule } from '../rule';

export const UNKNOWNS_TO_BLIND = 3;

const CROSSED = NOTICE_REASONS.indexOf('crossed');
const REMINDER = NOTICE_REASONS.indexOf('reminder');
const ESCALATED = NOTICE_REASONS.indexOf('escalated');
const RECOVERED = NOTICE_REASONS.indexOf('recovered');

/** The `TRUTH` of each of the rule's expressions at each new episode, and those episodes' times. */
export interface Readings {
  when: Uint8Array;
  clearWhen?: Uint8Array;
  criticalWhen?: Uint8Array;
  times?: Column;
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

  private readonly readings: Readings;

  constructor(rule: CompiledRule, state: RuleState, readings: Readings) {
    this.readings = readings;
    this.state = copyOf(state);
    this.breach = new Timer(readings.times, state.breach, rule.for);
    this.calm = new Timer(readings.times, state.calm, rule.keepFiringFor);
    this.cooldown = new Timer(readings.times, state.sinceNotice, rule.cooldown);
    this.limit = rule.triggerLimit ?? Infinity;
    this.alwaysCritical = rule.severity === 'critical';
  }

  /** Fills `states` up to `end`, and returns how far it came before the trigger limit. */
  run(states: Uint8Array, end: number): number {
    const { state } = this;
    const { when, clearWhen, criticalWhen } = this.readings;
    const whenWords = new DataView(when.buffer, when.byteOffset);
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
        // Most of a series is quiet, so it is passed over four episodes at a time.
        while (at + 4 < end && whenWords.getInt32(at + 1) === TRUTH.false) at += 4;
        while (at + 1 < end && when[at + 1] === TRUTH.false) at++;
        continue;
      }
      const critical = this.alwaysCritical || (!!criticalWhen && criticalWhen[at] === TRUTH.true);
      if (!firing) this.whileBreached(at, critical);
      else this.whileFiring(at, critical, clears === TRUTH.true);
      states[at] = stateCode(state);
      if (holds && state.firingFrom !== 0) at = this.keepFiring(states, at, end);
    }
    return end;
  }

  /**
   * Skips the episodes after `from` at which the rule merely goes on firing, and returns the
   * position of the last. This is only for speed.
   */
  private keepFiring(states: Uint8Array, from: number, end: number): number {
    const { when } = this.readings;
    const criticalWhen = this.state.criticalFrom === 0 ? this.readings.criticalWhen : undefined;
    const code = states[from]!;
    let at = from + 1;
    for (; at < end && when[at] === TRUTH.true; at++) {
      if ((criticalWhen && criticalWhen[at] === TRUTH.true) || !this.cooldown.countShort(at)) break;
      states[at] = code;
    }
    return at - 1;
  }

  private whileBreached(at: number, critical: boolean): void {
    const { state } = this;
    const episode = state.seen + at + 1;
    state.pendingFrom ||= episode;
    this.breach.count(at);
    if (!this.breach.isUp(at)) return;
    state.firingFrom = episode;
    state.criticalFrom = critical ? episode : 0;
    state.firings++;
    this.notify(at, CROSSED);
  }

  private whileFiring(at: number, critical: boolean, clears: boolean): void {
    const episode = this.state.seen + at + 1;
    if (!clears) this.calm.stop();
    // Without times, a `keepFiringFor` that is given as a time would never end, so it is ignored.
    else if (this.calm.isUp(at) || (this.calm.lacksTime(at) && !this.cooldown.hasTime)) {
      this.log.addNotice(episode, RECOVERED);
      this.close(episode);
      return;
    } else this.calm.count(at);
    this.cooldown.count(at);
    if (critical && this.state.criticalFrom === 0) {
      this.state.criticalFrom = episode;
      this.notify(at, ESCALATED);
    } else if (this.cooldown.isUp(at)) this.notify(at, REMINDER);
  }

  private notify(at: number, reason: number): void {
    this.log.addNotice(this.state.seen + at + 1, reason);
    this.cooldown.restart(at);
  }

  private becomeQuiet(): void {
    this.state.pendingFrom = 0;
    this.breach.stop();
  }

  logFiring(resolvedAt: number): void {
    const { pendingFrom, firingFrom, criticalFrom } = this.state;
    if (firingFrom !== 0) this.log.addFiring(pendingFrom, firingFrom, criticalFrom, resolvedAt);
  }

  close(episode: number): void {
    this.logFiring(episode);
    this.state.firingFrom = this.state.criticalFrom = 0;
    this.calm.stop();
    this.becomeQuiet();
  }
}

/**
 * The state is copied field by field, so that the hot loop meets one shape of object whether the
 * state was made here or read from storage.
 */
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

/** Counts the new episodes that come before `validUntil`. */
function countValid(rule: CompiledRule, state: RuleState, readings: Readings): number {
  if (rule.validUntil === undefined) return readings.when.length;
  if (hasExpired(rule, state.lastTime)) return 0;
  const first = readings.times?.findIndex((time) => hasExpired(rule, time)) ?? -1;
  return first < 0 ? readings.when.length : first;
}

export function runLifecycle(rule: CompiledRule, before: RuleState, readings: Readings): Advanced {
  const { when, times } = readings;
  const lifecycle = new Lifecycle(rule, before, readings);
  const states = new Uint8Array(when.length);
  const stoppedAt = lifecycle.run(states, countValid(rule, before, readings));
  if (stoppedAt < when.length) {
    // The rule has stopped. Nothing has recovered, so an open firing ends without a notice.
    lifecycle.close(before.seen + stoppedAt + 1);
    lifecycle.state.unknowns = 0;
  } else lifecycle.logFiring(0);
  // Most rules have no snooze, and are spared a call for each notice.
  const isHeldBack =
    rule.snoozedUntil === undefined
      ? undefined
      : (episode: number) => isSnoozed(rule, times?.[episode - before.seen - 1]);
  return {
    state: {
      ...lifecycle.state,
      seen: before.seen + when.length,
      lastTime: times?.[latestBy(times, Infinity)] ?? before.lastTime,
      breach: lifecycle.breach.save(),
      calm: lifecycle.calm.save(),
      sinceNotice: lifecycle.cooldown.save(),
    },
    replay: {
      states,
      firings: lifecycle.log.firings(),
      notices: lifecycle.log.notices(isHeldBack),
    },
  };
}
