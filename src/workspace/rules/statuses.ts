import { columnOf } from '../../core/rules/language/names';
import { STATE } from '../../core/rules/engine/replay';
import {
  compileRule,
  covers,
  isSnoozed,
  isSnoozedNow,
  lacksIn,
  type CompiledRule,
  type Rule,
} from '../../core/rules/rule';
import { unwatchedTask } from '../../core/task';
import type { SeriesRecord } from '../../io/storage/records/series';
import { replaySeries } from './replays';
import { pacer } from '../pacing';
import { mentionsIn } from './scope';
import { savedRules } from './saved-rules';
import type { Workspace } from '../workspace';

const WORST_FIRST = [
  'critical',
  'firing',
  'blind',
  'pending',
  'no-data',
  'stopped',
  'quiet',
] as const;
type SeriesState = (typeof WORST_FIRST)[number];

export interface RuleStatus {
  /** The worst over the series that the rule covers, each at its last episode. */
  state: SeriesState | 'disabled' | 'expired' | 'failed';
  /** The series that are in that state. */
  seriesIds: string[];
  snoozed?: boolean;
}

/** A chunk never changes, so the last one stands for all of a series' values. */
const stampOf = ({ id, name, chunks }: SeriesRecord): string =>
  `${id} ${name} ${chunks.at(-1)?.id}`;

/** Replays a rule on a series only when one of them, or a series that it names, has changed. */
export class RuleStatuses {
  private known = new Map<string, SeriesState>();

  constructor(private readonly workspace: Workspace) {}

  async all(): Promise<Record<string, RuleStatus>> {
    const pace = pacer(unwatchedTask().signal);
    const used = new Map<string, SeriesState>();
    const statuses: Record<string, RuleStatus> = {};
    for (const { id, rule } of savedRules(this.workspace.store)) {
      // One series that cannot be read must not hide the state of every other rule.
      statuses[id] = await this.statusOf(rule, used, pace).catch(() => ({
        state: 'failed',
        seriesIds: [],
      }));
    }
    this.known = used;
    return statuses;
  }

  private async statusOf(
    rule: Rule,
    used: Map<string, SeriesState>,
    pace: () => Promise<void>,
  ): Promise<RuleStatus> {
    if (rule.enabled === false) return { state: 'disabled', seriesIds: [] };
    const compiled = compileRule(rule);
    const mentions = mentionsIn(rule);
    const all = this.workspace.store.all('series').filter(({ length }) => length > 0);
    const named = all.filter(({ name }) => mentions.series.includes(name));
    const isRead = ({ columns }: SeriesRecord): boolean =>
      named.length > 0 || mentions.names.some((name) => columnOf(name, columns));
    const covered = all.filter((series) => covers(rule, series.name) && isRead(series));

    const lastTimes = covered.map(({ times }) => times?.last ?? -Infinity);
    const hasExpired = (last: number): boolean => last >= (compiled.validUntil ?? Infinity);
    if (covered.length > 0 && lastTimes.every(hasExpired))
      return { state: 'expired', seriesIds: [] };

    const context = JSON.stringify([rule, named.map(stampOf)]);
    const states: SeriesState[] = [];
    for (const series of covered) {
      const key = `${stampOf(series)} ${context}`;
      const state = this.known.get(key) ?? (await this.lastState(compiled, series));
      used.set(key, state);
      states.push(state);
      await pace();
    }
    // Such as after a rename: the rule no longer watches what it was written for.
    if (rule.series?.some((name) => !all.some((one) => one.name === name))) states.push('no-data');
    const state = WORST_FIRST.find((one) => states.includes(one)) ?? 'no-data';
    const now = this.workspace.now();
    return {
      state,
      seriesIds: covered.filter((_, index) => states[index] === state).map(({ id }) => id),
      snoozed:
        covered.length > 0
          ? covered.some((series) => isSnoozedNow(compiled, series, now))
          : isSnoozed(compiled, now),
    };
  }

  private async lastState(
    rule: CompiledRule,
    { id, columns, times }: SeriesRecord,
  ): Promise<SeriesState> {
    const { state, replay } = await replaySeries(this.workspace, rule.source, id);
    const last = replay.states.at(-1) ?? STATE.quiet;
    const phase = last & ~STATE.blind;
    if (phase === STATE.critical) return 'critical';
    if (phase === STATE.firing) return rule.severity === 'critical' ? 'critical' : 'firing';
    if (last & STATE.blind) return 'blind';
    // A rule that cannot be judged here is quiet to the engine, but must not look healthy.
    const lacks = lacksIn(rule, { columns, timed: times !== undefined });
    if (!state.everKnown || lacks.length > 0) return 'no-data';
    if (phase === STATE.pending) return 'pending';
    return state.firings >= (rule.triggerLimit ?? Infinity) ? 'stopped' : 'quiet';
  }
}
