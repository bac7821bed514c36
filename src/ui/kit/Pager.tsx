import { ChevronLeft, ChevronRight, ChevronsLeft, ChevronsRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatCount } from '../../core/text';
import { IconButton } from './Button';

interface Props {
  /** The first row shown, from 0. */
  offset: number;
  size: number;
  total: number;
  /** What is counted, where that is not rows. */
  unit?: string;
  onChange: (offset: number) => void;
  /** Further controls, shown before the arrows. */
  children?: ReactNode;
}

export function Pager({ offset, size, total, unit, onChange, children }: Props): ReactNode {
  if (total <= size) return null;
  const last = Math.floor((total - 1) / size) * size;
  const steps = [
    { icon: ChevronsLeft, label: 'First page', to: 0 },
    { icon: ChevronLeft, label: 'Previous page', to: Math.max(0, offset - size) },
    { icon: ChevronRight, label: 'Next page', to: Math.min(last, offset + size) },
    { icon: ChevronsRight, label: 'Last page', to: last },
  ];
  return (
    <div className="row spread">
      <span className="muted small figure">
        {formatCount(offset + 1)}–{formatCount(Math.min(total, offset + size))} of{' '}
        {formatCount(total)}
        {unit && ` ${unit}`}
      </span>
      <div className="row">
        {children}
        {steps.map(({ to, ...step }) => (
          <IconButton
            key={step.label}
            compact
            disabled={to === offset}
            onClick={() => onChange(to)}
            {...step}
          />
        ))}
      </div>
    </div>
  );
}
