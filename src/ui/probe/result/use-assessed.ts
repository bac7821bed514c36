import type { RunOutcome } from '../../../workspace/probes';
import { useQuery } from '../../data/use-query';

export function useAssessed({
  run,
}: RunOutcome): { correct?: number; servedChange?: string } | undefined {
  return useQuery([run.id, run.samples.length], (api) => api.probes.assess(run)).data;
}
