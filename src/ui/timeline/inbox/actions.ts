import type { RuleOnSeries } from '../../../core/triage/history';
import type { Mark } from '../../../io/storage/records/marks';
import type { Undo } from '../../../workspace/timeline';
import type { WorkerApi } from '../../../worker/client';
import { href } from '../../shell/address';

/** Does `work`, then says `done` and offers to take it back. */
export type Act = (done: string, work: (api: WorkerApi) => Promise<Undo>) => void;

export function markOf(kind: Mark['kind'], { ruleId, seriesId, latest }: RuleOnSeries): Mark {
  return { kind, seriesId, ruleId: kind === 'test' ? undefined : ruleId, through: latest };
}

export function tuneLink({ ruleId, seriesId }: RuleOnSeries): string {
  return href('rules', { rule: ruleId, series: seriesId });
}
