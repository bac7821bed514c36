import type { ReactNode } from 'react';
import type { Rule } from '../../../core/rules/rule';
import type { SeriesInfo } from '../../../worker/calls/catalogue';
import { useQuery } from '../../shell/use-query';

export interface TuningProps {
  series: SeriesInfo;
  draft: Rule;
  /** A field that is undefined is to be removed. */
  onApply: (changes: Partial<Rule>) => void;
}

export function TuningTabs({ series }: TuningProps): ReactNode {
  const { data } = useQuery(series.id, (api, id) => api.tuning.incidents(id));
  return <p className="muted">Incidents: {data?.length}</p>;
}
