import { restsOnWording } from '../../core/episodes/shares';
import { groupBy } from '../../core/group-by';
import { HOUR_MS } from '../../core/time';
import { whyBlind } from '../../core/rules/engine/explain-parts';
import { compileRule, covers } from '../../core/rules/rule';
import type { Assessment, Blind } from '../../core/triage/assess';
import { groundsOf } from '../../core/triage/factors';
import { findFix, type FlapFix, type Trial } from '../../core/triage/fix';
import { inboxOf, type FlappingRule, type Inbox } from '../../core/triage/inbox';
import { itemsOf } from '../../core/triage/items';
import { marksOn } from '../../core/triage/marks';
import { markId, type Mark } from '../../io/storage/records/marks';
import type { Amendment } from '../../io/storage/records/rules';
import { amendRule, isLive, isOnSample, loadFrame, savedRules } from '../rules';
import { idleSeries, stoppedMonitors, type StoppedMonitor } from '../monitors';
import { assessLive, assessReplayed } from './inbox-histories';
import { marksInForce, snoozesInForce, type NamedMark, type Snooze } from './inbox-set-aside';
import { requireSeries } from '../series';
import { replayStamp, seriesOf } from './replayed';
import type { Workspace } from '../workspace';

const DEFAULT_HOURS = 24;
const MOST_TRIALS = 10;
// Finding why a rule is blind reads its series.
const MOST_CAUSES = 20;

export interface InboxRequest {
  /** A dataset whose firings are replayed. Without it, the live ones. */
  datasetId?: string;
  hours?: number | 'all';
  limit?: number;
}

/** What takes an action back: marks to put or remove, a rule's fields as they were, or several. */
export type Undo =
  | { put: Mark[]; remove: Mark[] }
  | { ruleId: string; change: Amendment; onSample: boolean }
  | Undo[];

export interface InboxView extends Inbox {
  /** The monitors that have stopped. Those that share a reason are one item, which `total` counts. */
  stopped: StoppedMonitor[][];
  /** How many series an enabled rule covers. */
  watched: number;
  /** How many series have a monitor that should be storing runs now, and is not. */
  idle: number;
  /** How many series last got answers that could not be assessed, on which no starter rule fires. */
  unassessed: number;
  /** Whether new runs and firings cannot be stored, so that an empty inbox proves nothing. */
  storageFull: boolean;
  /** Whether any of them has times, without which there is no window. */
  timed: boolean;
  marks: NamedMark[];
  snoozed: Snooze[];
}

export class InboxCalls {
  readonly #workspace: Workspace;
  #replayed?: { key: string; assessments: Assessment[] };

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  /** The number of open items. */
  async count(): Promise<number> {
    const assessments = await assessLive(this.#workspace, DEFAULT_HOURS * HOUR_MS);
    return inboxOf(assessments).total + this.stopped().length;
  }

  /** The monitors that have stopped, in one list for each reason. */
  stopped(): StoppedMonitor[][] {
    const { store, now } = this.#workspace;
    return [...groupBy(stoppedMonitors(store, now()), ({ reason }) => reason).values()];
  }

  /** Returns a text that differs once the clock has ended a snooze or made a monitor overdue. */
  clockStamp(): string {
    const { store, now } = this.#workspace;
    const snoozed = snoozesInForce(this.#workspace, store.all('series'));
    const stopped = stoppedMonitors(store, now()).map(({ id, cause }) => [id, cause]);
    return JSON.stringify([snoozed, stopped, [...idleSeries(store, now())]]);
  }

  async view({ datasetId, hours = DEFAULT_HOURS, limit }: InboxRequest = {}): Promise<InboxView> {
    const { store, now } = this.#workspace;
    const windowMs = hours === 'all' ? Infinity : hours * HOUR_MS;
    const isReplayed = datasetId !== undefined;
    const series = isReplayed
      ? seriesOf(store, datasetId)
      : store.all('series').filter((one) => isLive(store, one));
    const assessments = isReplayed
      ? await this.#assessDataset(datasetId, windowMs)
      : await assessLive(this.#workspace, windowMs);
    const inbox = inboxOf(assessments, limit);
    for (const flapping of inbox.bundle?.flapping ?? [])
      flapping.fix = await this.#fixFor(flapping);
    const blind = inbox.bundle?.blind.filter(({ open }) => open) ?? [];
    for (const one of blind.slice(0, MOST_CAUSES)) one.cause = await this.causeOf(one);

    const idle = idleSeries(store, now());
    const enabled = savedRules(store).filter(({ rule }) => rule.enabled !== false);
    const stopped = isReplayed ? [] : this.stopped();
    return {
      ...inbox,
      stopped,
      total: inbox.total + stopped.length,
      watched: series.filter(({ name }) => enabled.some(({ rule }) => covers(rule, name))).length,
      idle: isReplayed ? 0 : series.filter(({ id }) => idle.has(id)).length,
      unassessed: series.filter(({ latest }) => restsOnWording(latest)).length,
      storageFull: !isReplayed && store.full,
      timed: series.some(({ times }) => !isReplayed || times),
      marks: marksInForce(this.#workspace, series, assessments, isReplayed),
      snoozed: snoozesInForce(this.#workspace, series),
    };
  }

  mark(put: Mark[], remove: Mark[] = []): Promise<Undo> {
    const { store } = this.#workspace;
    return store.transact((draft) => {
      const before = [...put, ...remove].flatMap((mark) => store.get('marks', markId(mark)) ?? []);
      for (const mark of remove) draft.remove('marks', markId(mark));
      for (const mark of put) {
        requireSeries(store, mark.seriesId);
        draft.put('marks', { ...mark, id: markId(mark) });
      }
      return { put: before, remove: put };
    });
  }

  /** Closes what an accepted change left in the inbox. Its item stays if another rule still fires. */
  async closeChange(seriesId: string): Promise<void> {
    const members = itemsOf(await assessLive(this.#workspace, DEFAULT_HOURS * HOUR_MS)).find(
      (item) =>
        item.open && !item.change?.lasts && item.members.some((one) => one.seriesId === seriesId),
    )?.members;
    const ofChange = savedRules(this.#workspace.store).flatMap(({ id, rule }) =>
      groundsOf(rule) === 'change' ? id : [],
    );
    const accepted = members?.filter(({ ruleId }) => ofChange.includes(ruleId));
    if (accepted) await this.mark(marksOn('addressed', accepted));
  }

  /** The snooze counts from now, or from the series' last episode if its clock runs ahead. */
  snooze(ruleId: string, seriesId: string, hours: number): Promise<Undo> {
    const { store, now } = this.#workspace;
    const from = Math.max(now(), requireSeries(store, seriesId).times?.last ?? -Infinity);
    const until = Math.ceil((from + hours * HOUR_MS) / 60_000) * 60_000;
    const snoozedUntil = new Date(until).toISOString().replace('.000', '');
    return this.amend(ruleId, { snoozedUntil }, [seriesId]);
  }

  /** Changes the rule, or only what it does on the sample if all of `seriesIds` are the sample's. */
  amend(ruleId: string, change: Amendment, seriesIds: string[] = []): Promise<Undo> {
    return this.#amend(ruleId, change, isOnSample(this.#workspace.store, seriesIds));
  }

  async undo(undo: Undo): Promise<Undo> {
    if (Array.isArray(undo)) {
      const redo: Undo[] = [];
      for (const step of undo.toReversed()) redo.push(await this.undo(step));
      return redo;
    }
    return 'ruleId' in undo
      ? this.#amend(undo.ruleId, undo.change, undo.onSample)
      : this.mark(undo.put, undo.remove);
  }

  #amend(ruleId: string, change: Amendment, onSample: boolean): Promise<Undo> {
    const workspace = this.#workspace;
    return workspace.store.transact((draft) => {
      if (onSample && !workspace.store.all('datasets').some(({ sample }) => sample))
        throw new Error('The sample has been removed.');
      return { ruleId, onSample, change: amendRule(workspace, draft, ruleId, change, onSample) };
    });
  }

  /** The result is kept, since the view asks again after every commit and most of them do not concern it. */
  async #assessDataset(datasetId: string, windowMs: number): Promise<Assessment[]> {
    const { store } = this.#workspace;
    const key = JSON.stringify([windowMs, replayStamp(store, datasetId), store.all('marks')]);
    if (this.#replayed?.key === key) return this.#replayed.assessments;
    const assessments = await assessReplayed(this.#workspace, datasetId, windowMs);
    this.#replayed = { key, assessments };
    return assessments;
  }

  /** Says why a rule cannot judge the latest episode of a series. */
  async causeOf({
    ruleId,
    seriesId,
  }: Pick<Blind, 'ruleId' | 'seriesId'>): Promise<string | undefined> {
    const { store } = this.#workspace;
    const datasetId = store.get('series', seriesId)?.datasetId;
    const saved = savedRules(store, datasetId).find(({ id }) => id === ruleId);
    if (!saved || !datasetId) return undefined;
    const rule = compileRule(saved.rule);
    return whyBlind(rule, await loadFrame(this.#workspace, rule, seriesId));
  }

  async #fixFor({ ruleId, on }: FlappingRule): Promise<FlapFix | undefined> {
    const { store } = this.#workspace;
    const onSample = on.every(({ sample }) => sample);
    const datasetId = onSample ? store.get('series', on[0]!.seriesId)?.datasetId : undefined;
    const rule = savedRules(store, datasetId).find(({ id }) => id === ruleId)?.rule;
    if (!rule) return undefined;
    const critical = on.some((one) => one.critical);
    const trials: Trial[] = [];
    for (const { seriesId, from } of on.slice(0, MOST_TRIALS)) {
      trials.push({
        frame: await loadFrame(this.#workspace, compileRule(rule), seriesId),
        from,
        critical,
      });
    }
    return findFix(rule, trials);
  }
}
