import type { ReactNode } from 'react';
import { DELIVERY_STATES } from '../../core/alerts/notice';
import type { TimelineOutline, TimelineSelection } from '../../workspace/timeline';
import { seriesOptions } from '../episodes/measures';
import { Button } from '../kit/Button';
import { SelectField, type Option } from '../kit/Field';
import { DELIVERY_LOOKS } from '../shell/notices/DeliveryBadge';
import { setParams } from '../shell/address';
import { useWorkspace } from '../data/workspace';
import { NO_FILTER } from './timeline-address';

const SEVERITIES = [
  { value: 'warn', label: 'Warning' },
  { value: 'critical', label: 'Critical' },
];
const DELIVERIES = DELIVERY_STATES.map((value) => ({ value, label: DELIVERY_LOOKS[value].label }));

export function Filters({
  outline,
  selection,
}: {
  outline: TimelineOutline;
  selection: TimelineSelection;
}): ReactNode {
  const datasets = useWorkspace((state) => state.datasets);
  const { datasetId, ruleId, seriesId, severity, delivery } = selection;
  const offered = new Set(outline.seriesIds);
  const filter = (
    label: string,
    param: keyof typeof NO_FILTER,
    value: string | undefined,
    options: Option<string>[],
  ): ReactNode => (
    <SelectField
      inline
      label={label}
      value={value ?? ''}
      options={[{ value: '', label: 'All' }, ...options]}
      onChange={(next) => setParams({ [param]: next })}
    />
  );
  return (
    <div className="timeline-filters" role="group" aria-label="Filters">
      {filter(
        'Rule',
        'onlyRule',
        ruleId,
        outline.rules.map(({ id, name }) => ({ value: id, label: name })),
      )}
      {filter(
        'Series',
        'onlySeries',
        seriesId,
        seriesOptions(datasets).filter(({ value }) => offered.has(value)),
      )}
      {filter('Severity', 'severity', severity, SEVERITIES)}
      {!datasetId && filter('Delivery', 'delivery', delivery, DELIVERIES)}
      {(ruleId ?? seriesId ?? severity ?? delivery) && (
        <Button variant="quiet" onClick={() => setParams(NO_FILTER)}>
          Clear the filters
        </Button>
      )}
    </div>
  );
}
