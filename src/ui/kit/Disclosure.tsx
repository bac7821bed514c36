import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';

interface Props {
  summary: ReactNode;
  open?: boolean;
  onToggle?: (isOpen: boolean) => void;
  children: ReactNode;
}

export function Disclosure({ summary, open, onToggle, children }: Props): ReactNode {
  return (
    <details
      className="disclosure"
      open={open}
      onToggle={({ currentTarget }) => onToggle?.(currentTarget.open)}
    >
      <summary>
        <ChevronRight aria-hidden />
        {summary}
      </summary>
      {children}
    </details>
  );
}
