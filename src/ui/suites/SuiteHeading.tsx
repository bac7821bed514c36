import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { href } from '../shell/address';

interface Props {
  title: string;
  badge?: ReactNode;
  /** A line of facts under the title. */
  facts?: ReactNode;
  /** The actions. */
  children?: ReactNode;
}

/** Heads any page below the list of suites, and leads back to that. */
export function SuiteHeading({ title, badge, facts, children }: Props): ReactNode {
  return (
    <div className="run-heading">
      <div>
        <div className="row">
          <a href={href('suites')}>All suites</a>
          <ChevronRight aria-hidden className="muted" />
          <h1>{title}</h1>
          {badge}
        </div>
        {facts && <p className="muted small">{facts}</p>}
      </div>
      {children && <div className="row">{children}</div>}
    </div>
  );
}
