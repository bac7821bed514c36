import type { ReactNode } from 'react';
import type { FileGrouping, ImportPlan, ImportTarget, Place } from '../../../workspace/series';
import { Button } from '../../kit/Button';
import { SelectField, TextField, type Option } from '../../kit/Field';
import { Notice } from '../../kit/Notice';
import type { Query } from '../../data/use-query';
import { useWorkspace } from '../../data/workspace';
import { Destinations } from './Destinations';

const GROUPINGS: Option<FileGrouping | ''>[] = [
  { value: '', label: 'Join the days of one series' },
  { value: 'together', label: 'Join all, but for named series' },
  { value: 'apart', label: 'Keep each file apart' },
];

interface Props {
  planning: Query<ImportPlan | undefined>;
  target: ImportTarget;
  suggestedName: string;
  onChange: (target: ImportTarget) => void;
}

/** The half of the import dialog that says, and sets, where the episodes go. */
export function TargetFields({ planning, target, suggestedName, onChange }: Props): ReactNode {
  const datasets = useWorkspace((state) => state.datasets);
  const own = datasets.filter(({ origin, sample }) => origin === 'import' && !sample);
  const wanted = target.kind === 'new' ? undefined : target.id;
  const dataset = own.find(
    ({ id, series }) => id === wanted || series.some((one) => one.id === wanted),
  );
  const { data: plan, error } = planning;

  const { files, places = [], blankTimes } = target;
  const chooseDataset = (id: string): void =>
    onChange(id ? { kind: 'dataset', id, files } : { kind: 'new', name: '', files });
  const place = (name: string, chosen: Place): void =>
    onChange({ ...target, places: [...new Map(places).set(name, chosen)] });
  const known = target.kind === 'new' ? plan?.known : undefined;

  return (
    <>
      <div className="fields import-target">
        <SelectField
          label="Destination"
          value={dataset?.id ?? ''}
          options={[
            { value: '', label: 'A new dataset' },
            ...own.map(({ id, name }) => ({ value: id, label: `Add to dataset “${name}”` })),
          ]}
          onChange={chooseDataset}
        />
        {target.kind === 'new' && (
          <TextField
            label="Name"
            placeholder={suggestedName}
            value={target.name}
            onChange={(name) => onChange({ ...target, name })}
          />
        )}
        {plan?.hasSeveralFiles && (
          <SelectField
            label="Several files"
            value={files ?? ''}
            options={GROUPINGS}
            onChange={(next) => onChange({ ...target, files: next || undefined, places: [] })}
          />
        )}
        {plan?.outlooks.some(({ filling }) => filling.choice) && (
          <SelectField
            label="Episodes without a time"
            value={blankTimes ?? ''}
            options={[
              { value: '', label: 'Automatic' },
              { value: 'fill', label: 'Fill in their times' },
              { value: 'leave', label: 'Leave them: no time axis' },
            ]}
            onChange={(next) => onChange({ ...target, blankTimes: next || undefined })}
          />
        )}
      </div>
      {error && <Notice tone="critical">{error}</Notice>}
      {known && (
        <Notice
          action={
            <Button compact onClick={() => chooseDataset(known.datasetId)}>
              Append there
            </Button>
          }
        >
          The dataset “{known.dataset}” already has episodes of “{known.name}”.
        </Notice>
      )}
      {plan && (
        <Destinations outlooks={plan.outlooks} stored={dataset?.series ?? []} onPlace={place} />
      )}
    </>
  );
}
