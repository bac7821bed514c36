import { useState, type ReactNode } from 'react';
import { withBound } from '../../../core/rules/language/bound';
import { printSpan } from '../../../core/rules/language/span';
import type { Bound } from '../../../core/rules/language/tree';
import { dialOf, facing, type Basis } from '../../../core/rules/tuning/basis';
import type { SeriesInfo } from '../../../workspace/series';
import { Button } from '../../kit/Button';
import { Segmented } from '../../kit/Field';
import { Notice } from '../../kit/Notice';
import { TaskProgress } from '../../kit/TaskProgress';
import { useQuery } from '../../data/use-query';
import { useTask } from '../../data/use-task';
import type { Applying } from './Applying';
import { HeatGrid, type GridPosition } from './HeatGrid';

const DIRECTIONS = [
  { value: 'above', label: 'Above' },
  { value: 'below', label: 'Below' },
] as const;

export interface TunerProps extends Omit<Applying, 'applied'> {
  series: SeriesInfo;
  basis: Basis;
  /** The choice of what to tune on, and what the user should know about it. */
  picker: ReactNode;
  notice: ReactNode;
}

export function HeatMapTab({
  series,
  basis: given,
  picker,
  notice,
  onApply,
  warningFor,
}: TunerProps): ReactNode {
  const [direction, setDirection] = useState<Bound['direction']>();
  const wanted = facing(given, direction ?? given.bound.direction, series);
  const task = useTask();
  const [attempt, setAttempt] = useState(0);
  const { data, pending } = useQuery(
    { id: series.id, basis: wanted, attempt },
    async (_, { id, basis }) => {
      const marked = basis.changes.when === undefined;
      const done = await task.run((api, running) =>
        api.tuning.heatMap(id, basis.rule, { marked, dial: basis.dial }, running),
      );
      // A map stays on screen while the next is made, so it keeps the rule that it is about.
      return done && { basis, map: done.value };
    },
  );

  const apply = ({ row, column }: GridPosition): void => {
    if (!data) return;
    const { basis, map } = data;
    const wait = map.waits.values[row]!;
    const threshold = map.thresholds[column]!;
    const inEpisodes = wait > 1 ? wait : undefined;
    setDirection(undefined);
    onApply({
      ...basis.changes,
      when: dialOf(basis)?.turnedTo(threshold) ?? withBound(basis.rule.when, { threshold }),
      for: map.waits.unit === 'ms' ? printSpan({ ms: wait }) : inEpisodes,
    });
  };
  return (
    <div className="stack">
      <div className="row tuning-controls">
        {picker}
        {given.dial === undefined && (
          <Segmented
            label="Direction"
            value={wanted.bound.direction}
            options={DIRECTIONS}
            onChange={setDirection}
          />
        )}
        <TaskProgress task={task} onCancel={task.cancel} />
      </div>
      {notice}
      {data && warningFor(data.basis.changes)}
      {task.error && <Notice tone="critical">{task.error}</Notice>}
      {!data && !pending && !task.error && (
        <div className="row">
          <span className="muted">The map was cancelled.</span>
          <Button compact onClick={() => setAttempt(attempt + 1)}>
            Draw it again
          </Button>
        </div>
      )}
      {data && (
        <HeatGrid map={data.map} basis={data.basis} columns={series.columns} onPick={apply} />
      )}
    </div>
  );
}
