import { peakOf, type Peak } from '../../core/alerts/peak';
import { valueAt } from '../../core/episodes/columns';
import { TIME } from '../../core/episodes/fields';
import { panelsOf, type Panel } from '../../core/rules/panels';
import { compileRule, type Rule } from '../../core/rules/rule';
import { groundsOf } from '../../core/triage/factors';
import type { Change } from '../../core/triage/history';
import type { FiringRecord } from '../../io/storage/records/firings';
import type { NoticeRecord } from '../../io/storage/records/notices';
import type { Store } from '../../io/storage/store';
import { findNoticesOf } from '../outbox';
import { replaySeries, savedRules } from '../rules';
import { requireSeries } from '../series';
import { recordedChange } from './replayed';
import type { Workspace } from '../workspace';

/** A live firing, or a replayed one in the same shape. */
export interface FiringDetails extends Omit<FiringRecord, 'id' | 'fromTime' | 'peak'> {
  id?: string;
  fromTime?: number;
  peak?: Peak;
}

export interface Evidence {
  firing: FiringDetails;
  /** What had changed in the answers, by this firing or by another of its event. */
  change?: Change;
  panels: Panel[];
  /** The rule's present version. It is absent once the rule is deleted. */
  currentVersion?: number;
  /** The firing's notices, in the order of sending. */
  notices: NoticeRecord[];
}

function changeOf(store: Store, firing: FiringDetails): Change | undefined {
  const { seriesId, event, to } = firing;
  const lasting = to === undefined ? store.get('series', seriesId)?.change : undefined;
  if (lasting) return { sentence: lasting.sentence, lasts: true };
  const isFellow = (other: FiringRecord): boolean =>
    other.change !== undefined && other.event === event && other.seriesId === seriesId;
  const sentence = firing.change ?? (event && store.history.held('firings').find(isFellow)?.change);
  return sentence ? { sentence, lasts: false } : undefined;
}

export async function readEvidence({ store }: Workspace, firing: FiringDetails): Promise<Evidence> {
  const { id, rule, ruleId, seriesId } = firing;
  return {
    firing,
    change: changeOf(store, firing),
    panels: panelsOf(rule.when, requireSeries(store, seriesId).columns, 'ci_out'),
    currentVersion: savedRules(store).find((saved) => saved.id === ruleId)?.version,
    notices: id === undefined ? [] : await findNoticesOf(store, id),
  };
}

/** The firing of a saved rule that is open at an episode, or resolves there. */
export async function replayedFiring(
  workspace: Workspace,
  { id: ruleId, rule, version }: { id: string; rule: Rule; version: number },
  seriesId: string,
  episode: number,
): Promise<FiringDetails | undefined> {
  const { frame, replay } = await replaySeries(workspace, rule, seriesId);
  const { firingFrom, resolvedAt, pendingFrom, criticalFrom } = replay.firings;
  const index = firingFrom.subarray(0, replay.firings.length).findLastIndex((at) => at <= episode);
  const [from, to] = [firingFrom[index], resolvedAt[index] || undefined];
  if (from === undefined || !(episode <= (to ?? frame.episodes.length))) return undefined;
  const timeOf = (at: number | undefined): number | undefined =>
    at && valueAt(frame.episodes, TIME, at - 1);
  const span = { start: from - 1, end: to ? to - 1 : frame.episodes.length };
  const { store } = workspace;
  return {
    ruleId,
    seriesId,
    rule,
    version,
    from,
    to,
    fromTime: timeOf(from),
    toTime: timeOf(to),
    change:
      groundsOf(rule) === 'change'
        ? await recordedChange(store, requireSeries(store, seriesId), { from, to })
        : undefined,
    pendingFrom: pendingFrom[index]!,
    criticalFrom: criticalFrom[index] || undefined,
    peak: peakOf(compileRule(rule), frame, span),
  };
}
