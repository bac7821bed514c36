import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';

interface Props {
  summary: ReactNode;
  open?: boolean;
  children: ReactNode;
}

export function Disclosure({ summary, open, children }: Props): ReactNode {
  return (
    <details className="disclosure" open={open}>
      <summary>
        <ChevronRight aria-hidden />
        {summary}
      </summary>
      {children}
    </details>
  );
}
