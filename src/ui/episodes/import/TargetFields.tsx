import type { ReactNode } from 'react';
import type { DatasetInfo, ImportTarget, Preview } from '../../../workspace/series';
import { SelectField, TextField } from '../../kit/Field';
import { Notice } from '../../kit/Notice';
import { useWorkspace } from '../../data/workspace';

const NEW: ImportTarget = { kind: 'new', name: '' };

const keyOf = (target: ImportTarget): string => (target.kind === 'new' ? '' : target.id);

function destinations(
  datasets: DatasetInfo[],
  preview: Preview,
  current: ImportTarget,
): { label: string; target: ImportTarget }[] {
  const own = datasets.filter(({ origin, sample }) => origin === 'import' && !sample);
  const isOffered = ({ target }: { target: ImportTarget }): boolean =>
    keyOf(target) === keyOf(current) ||
    (target.kind === 'series') === (preview.series.length === 1);
  const stored = own.flatMap(({ id, name, series }) => [
    { label: `Add to dataset “${name}”`, target: { kind: 'dataset', id } as const },
    ...series.map((one) => ({
      label: `Append to “${one.name}”${one.name === name ? '' : ` in “${name}”`}`,
      target: { kind: 'series', id: one.id } as const,
    })),
  ]);
  return [{ label: 'A new dataset', target: NEW }, ...stored.filter(isOffered)];
}

/** What appending would do to the order in time, if that is not to carry it on. */
function appendWarning(
  datasets: DatasetInfo[],
  preview: Preview,
  target: ImportTarget,
): string | undefined {
  for (const dataset of datasets) {
    for (const { id, name, times } of dataset.series) {
      const added = preview.series.find(
        (read) => id === keyOf(target) || (dataset.id === keyOf(target) && name === read.name),
      );
      if (!added || !times) continue;
      if (added.firstTime === undefined) {
        return `These episodes have no times, so “${name}” would lose its time axis. To keep it, give a start and a step under “More ways to read it”.`;
      }
      if (added.firstTime <= times.last) {
        return 'These episodes do not all come after the stored ones. They will be merged in time order, which renumbers later episodes. Duplicates are kept.';
      }
    }
  }
  return undefined;
}

interface Props {
  preview: Preview;
  target: ImportTarget;
  suggestedName: string;
  onChange: (target: ImportTarget) => void;
}

export function TargetFields({ preview, target, suggestedName, onChange }: Props): ReactNode {
  const datasets = useWorkspace((state) => state.datasets);
  const warning = appendWarning(datasets, preview, target);
  const offered = destinations(datasets, preview, target);
  return (
    <>
      <div className="fields import-target">
        <SelectField
          label="Destination"
          hint={
            target.kind === 'dataset' ? 'Series with the same name are appended to.' : undefined
          }
          value={keyOf(target)}
          options={offered.map((one) => ({ value: keyOf(one.target), label: one.label }))}
          onChange={(key) => onChange(offered.find((one) => keyOf(one.target) === key)!.target)}
        />
        {target.kind === 'new' && (
          <TextField
            label="Name"
            placeholder={suggestedName}
            value={target.name}
            onChange={(name) => onChange({ kind: 'new', name })}
          />
        )}
      </div>
      {warning && <Notice tone="warn">{warning}</Notice>}
    </>
  );
}
