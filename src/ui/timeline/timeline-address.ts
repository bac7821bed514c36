import { DELIVERY_STATES } from '../../core/alerts/notice';
import type { FiringRow } from '../../core/timeline/firing-list';
import type { FiringAddress, TimelineOutline, TimelineSelection } from '../../workspace/timeline';
import type { Address, Params } from '../shell/address';

export const NO_FIRING = {
  firing: undefined,
  rule: undefined,
  series: undefined,
  episode: undefined,
};
export const NO_FILTER = {
  onlyRule: undefined,
  onlySeries: undefined,
  severity: undefined,
  delivery: undefined,
};

export function firingParams({ id, ruleId, seriesId, from }: FiringRow): Params {
  return {
    ...NO_FIRING,
    ...(id ? { firing: id } : { rule: ruleId, series: seriesId, episode: from }),
  };
}

export function firingAddress(
  { firing, rule, series, episode }: Address['params'],
  datasetId: string | undefined,
): FiringAddress | undefined {
  if (firing) return { id: firing };
  if (!rule || !series || !episode) return undefined;
  return { datasetId, ruleId: rule, seriesId: series, episode: Number(episode) };
}

/** A filter that names nothing on offer is dropped, so that none acts unseen. */
export function selectionOf(
  params: Address['params'],
  { datasetId, rules, seriesIds }: TimelineOutline,
): TimelineSelection {
  return {
    datasetId,
    ruleId: rules.find(({ id }) => id === params.onlyRule)?.id,
    seriesId: seriesIds.find((id) => id === params.onlySeries),
    severity: (['warn', 'critical'] as const).find((one) => one === params.severity),
    delivery: datasetId ? undefined : DELIVERY_STATES.find((one) => one === params.delivery),
  };
}
