import type { ReactNode } from 'react';

const MOST_ROWS = 6;

interface Props {
  models: string[] | undefined;
  value: string;
  onChange: (model: string) => void;
}

/** Offers a server's models beneath the field for one, narrowed by what has been typed. */
export function ModelList({ models, value, onChange }: Props): ReactNode {
  const near = models?.filter((model) => model.toLowerCase().includes(value.trim().toLowerCase()));
  const offered = near?.length && !near.includes(value) ? near : models;
  if (!offered?.some((model) => model !== value)) return null;
  return (
    <select
      className="input model-list"
      aria-label="Listed models"
      size={Math.min(MOST_ROWS, Math.max(2, offered.length))}
      value={offered.includes(value) ? value : ''}
      onChange={(event) => onChange(event.target.value)}
    >
      <option value="" hidden />
      {offered.map((model) => (
        <option key={model}>{model}</option>
      ))}
    </select>
  );
}
