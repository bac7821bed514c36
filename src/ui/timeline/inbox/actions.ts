import type { RuleOnSeries } from '../../../core/triage/history';
import type { Undo } from '../../../workspace/timeline';
import type { WorkerApi } from '../../../worker/client';
import { href } from '../../shell/address';

/** Does `work`, then says `done` and offers to take it back. */
export type Act = (done: string, work: (api: WorkerApi) => Promise<Undo>) => void;

export function tuneLink({ ruleId, seriesId }: RuleOnSeries): string {
  return href('rules', { rule: ruleId, series: seriesId });
}
