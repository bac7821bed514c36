import './comparison.css';
import { ArrowLeftRight, GitCompareArrows } from 'lucide-react';
import type { ReactNode } from 'react';
import type { SideOption } from '../../../workspace/suites';
import { IconButton, LinkButton } from '../../kit/Button';
import { EmptyState } from '../../kit/EmptyState';
import { Field } from '../../kit/Field';
import { formatTime } from '../../kit/format';
import { Notice } from '../../kit/Notice';
import { href, setParams, useAddress } from '../../shell/address';
import { useQuery } from '../../data/use-query';
import { ComparisonResult } from './ComparisonResult';

const GROUPS = { suite: 'Suite runs', series: 'Recorded answers', run: 'Latest single runs' };

interface PickerProps {
  label: string;
  options: SideOption[];
  value: string | undefined;
  onChange: (id: string) => void;
}

function SidePicker({ label, options, value, onChange }: PickerProps): ReactNode {
  const isKnown = options.some(({ id }) => id === value);
  return (
    <Field
      label={label}
      error={value && !isKnown ? 'It has been deleted. Choose another.' : undefined}
    >
      {(control) => (
        <select
          className="input truncate"
          value={isKnown ? value : ''}
          onChange={(event) => onChange(event.target.value)}
          {...control}
        >
          {!isKnown && <option value="">Choose…</option>}
          {Object.entries(GROUPS).map(([group, heading]) => {
            const members = options.filter(({ kind }) => kind === group);
            return (
              members.length > 0 && (
                <optgroup key={group} label={heading}>
                  {members.map(({ id, model, subject, time }) => (
                    <option key={id} value={id}>
                      {[model, subject, time && formatTime(time)].filter(Boolean).join(' · ')}
                    </option>
                  ))}
                </optgroup>
              )
            );
          })}
        </select>
      )}
    </Field>
  );
}

export function ComparisonTab(): ReactNode {
  const { params } = useAddress();
  const { data: options, error } = useQuery([params.a ?? '', params.b ?? ''], (api, chosen) =>
    api.comparison.options(chosen),
  );
  if (error) return <Notice tone="critical">{error}</Notice>;
  if (!options) return null;
  if (options.length < 2) {
    return (
      <EmptyState
        icon={GitCompareArrows}
        title="Nothing to compare yet"
        actions={<LinkButton href={href('probe', { tab: 'suites' })}>Go to suites</LinkButton>}
      >
        Run a prompt or a suite twice, or import the recorded answers of two models. This shows
        which answers changed.
      </EmptyState>
    );
  }
  const preset = params.dataset
    ? options.filter(({ datasetId }) => datasetId === params.dataset)
    : [];
  const { a = preset[0]?.id, b = preset[1]?.id } = params;
  const [before, after] = [a, b].map((side) => options.find(({ id }) => id === side));
  const choose = (first?: string, second?: string): void =>
    setParams({ a: first, b: second, dataset: undefined, show: undefined, from: undefined });
  return (
    <div className="stack">
      <div className="comparison-sides">
        <SidePicker label="Before" options={options} value={a} onChange={(id) => choose(id, b)} />
        <IconButton icon={ArrowLeftRight} label="Swap the two" onClick={() => choose(b, a)} />
        <SidePicker label="After" options={options} value={b} onChange={(id) => choose(a, id)} />
      </div>
      {before && after && before !== after ? (
        <ComparisonResult key={`${a} ${b}`} {...{ before, after }} />
      ) : (
        <EmptyState icon={GitCompareArrows} title="Choose two different sets of answers">
          Each can be a suite run on a model, a model’s recorded answers or a single run.
        </EmptyState>
      )}
    </div>
  );
}
