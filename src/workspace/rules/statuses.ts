import { ANSWERS_CHANGED } from '../../core/episodes/fields';
import { restsOnWording } from '../../core/episodes/shares';
import { stateCode } from '../../core/rules/engine/lifecycle';
import { STATE, type RuleState } from '../../core/rules/engine/replay';
import { columnOf } from '../../core/rules/language/names';
import {
  compileRule,
  covers,
  hasExpired,
  isSnoozed,
  isSnoozedNow,
  lacksIn,
  type CompiledRule,
} from '../../core/rules/rule';
import { shortHistoryIn } from '../../core/rules/short-history';
import { unwatchedTask } from '../../core/task';
import type { WatchRecord } from '../../io/storage/records/firings';
import type { RuleRecord } from '../../io/storage/records/rules';
import type { SeriesRecord } from '../../io/storage/records/series';
import { watchId } from '../alerts';
import { pacer } from '../pacing';
import type { Workspace } from '../workspace';
import { isLive } from './liveness';
import { replaySeries } from './replays';
import { savedRules } from './saved-rules';
import { mentionsIn } from './scope';

const WORST_FIRST = [
  'critical',
  'firing',
  'blind',
  'pending',
  'no-data',
  'short-history',
  'waiting',
  'stopped',
  'quiet',
] as const;
type SeriesState = (typeof WORST_FIRST)[number];

export interface RuleStatus {
  /** The rule's worst state over the series that it covers, each at its last episode. */
  state: SeriesState | 'disabled' | 'expired' | 'failed';
  /** The series that are in that state. */
  seriesIds: string[];
  snoozed?: boolean;
}

/** A chunk never changes, so the last one stands for all of a series' values. */
const stampOf = ({ id, name, chunks }: SeriesRecord): string =>
  `${id} ${name} ${chunks.at(-1)?.id}`;

/** Names the stretch that the Timeline draws as still open, if there is one. */
function openStretchOf(state: RuleState): SeriesState | undefined {
  const code = stateCode(state);
  const phase = code & ~STATE.blind;
  if (phase === STATE.critical) return 'critical';
  if (phase === STATE.firing) return 'firing';
  if (code & STATE.blind) return 'blind';
  return phase === STATE.pending ? 'pending' : undefined;
}

function lacksData(rule: CompiledRule, { columns, times }: SeriesRecord): boolean {
  return lacksIn(rule, { columns, timed: times !== undefined }).length > 0;
}

/** A rule that cannot be judged is quiet to the engine, but must not look healthy in the list. */
function restingState(rule: CompiledRule, series: SeriesRecord, state: RuleState): SeriesState {
  if (lacksData(rule, series)) return 'no-data';
  if (!state.everKnown) return 'no-data';
  // The metric is 0 also where the answers cannot be compared.
  if (restsOnWording(series.latest) && mentionsIn(rule.source).names.includes(ANSWERS_CHANGED))
    return 'no-data';
  return state.firings >= (rule.triggerLimit ?? Infinity) ? 'stopped' : 'quiet';
}

function judgedState(rule: CompiledRule, series: SeriesRecord, state: RuleState): SeriesState {
  const open = openStretchOf(state);
  // A rule that is quiet on one side of an OR has still not judged the side that waits.
  const isWaiting = open === 'blind' || !open;
  if (isWaiting && !lacksData(rule, series) && shortHistoryIn(rule, series)) return 'short-history';
  return open ?? restingState(rule, series, state);
}

/**
 * A live rule starts at the episode after it was saved or enabled, and carries its state through
 * edits. A replay from episode 1 would tell another story, so only the stored watch is read.
 */
function liveState(rule: CompiledRule, series: SeriesRecord, watch?: WatchRecord): SeriesState {
  if (watch) return judgedState(rule, series, watch.state);
  return lacksData(rule, series) ? 'no-data' : 'waiting';
}

function replayedState(rule: CompiledRule, series: SeriesRecord, state: RuleState): SeriesState {
  const judged = judgedState(rule, series, state);
  // A wait in time stays pending for ever on a series without times, so the cause is shown instead.
  return judged === 'pending' && lacksData(rule, series) ? 'no-data' : judged;
}

/**
 * Works out the state that the Rules list shows for each saved rule. A series that is not live is
 * replayed, and again only when the rule, the series or another that the rule names has changed.
 */
export class RuleStatuses {
  private known = new Map<string, SeriesState>();

  constructor(private readonly workspace: Workspace) {}

  async all(): Promise<Record<string, RuleStatus>> {
    const pace = pacer(unwatchedTask().signal);
    const used = new Map<string, SeriesState>();
    const statuses: Record<string, RuleStatus> = {};
    for (const record of savedRules(this.workspace.store)) {
      // One series that cannot be read must not hide the state of every other rule.
      statuses[record.id] = await this.statusOf(record, used, pace).catch(() => ({
        state: 'failed',
        seriesIds: [],
      }));
    }
    this.known = used;
    return statuses;
  }

  private async statusOf(
    { id: ruleId, rule: written }: RuleRecord,
    used: Map<string, SeriesState>,
    pace: () => Promise<void>,
  ): Promise<RuleStatus> {
    if (written.enabled === false) return { state: 'disabled', seriesIds: [] };
    const { store, now } = this.workspace;
    const rule = compileRule(written);
    const mentions = mentionsIn(written);
    const all = store.all('series').filter(({ length }) => length > 0);
    const named = all.filter(({ name }) => mentions.series.includes(name.normalize()));
    const watchOn = ({ id }: SeriesRecord): WatchRecord | undefined =>
      store.get('watches', watchId(ruleId, id));
    const isRead = ({ columns }: SeriesRecord): boolean =>
      named.length > 0 || mentions.names.some((name) => columnOf(name, columns));
    // A firing stays open when its rule is edited to read a metric that the series lacks.
    const isOpenOn = (series: SeriesRecord): boolean => {
      const watch = watchOn(series);
      return watch !== undefined && openStretchOf(watch.state) !== undefined;
    };
    const covered = all.filter((one) => isOpenOn(one) || (covers(rule, one.name) && isRead(one)));
    const running = covered.filter((one) => isOpenOn(one) || !hasExpired(rule, one.times?.last));
    if (covered.length > 0 && running.length === 0) return { state: 'expired', seriesIds: [] };

    const context = JSON.stringify([written, named.map(stampOf)]);
    const replayOn = async (series: SeriesRecord): Promise<SeriesState> => {
      const key = `${stampOf(series)} ${context}`;
      const state =
        this.known.get(key) ??
        replayedState(rule, series, (await replaySeries(this.workspace, written, series.id)).state);
      used.set(key, state);
      return state;
    };
    const states: SeriesState[] = [];
    for (const one of running) {
      states.push(isLive(store, one) ? liveState(rule, one, watchOn(one)) : await replayOn(one));
      await pace();
    }
    // A rule that lists a series which is gone no longer watches what it was written for.
    const names = new Set(all.map(({ name }) => name));
    if (written.series?.some((name) => !names.has(name))) states.push('no-data');
    const state = WORST_FIRST.find((one) => states.includes(one)) ?? 'no-data';
    return {
      state,
      seriesIds: running.filter((_, index) => states[index] === state).map(({ id }) => id),
      snoozed:
        running.length > 0
          ? running.some((one) => isSnoozedNow(rule, one, now()))
          : isSnoozed(rule, now()),
    };
  }
}
