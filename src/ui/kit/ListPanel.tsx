import './list-panel.css';
import { ChevronDown } from 'lucide-react';
import { useState, type ReactNode } from 'react';

interface Props {
  title: string;
  className: string;
  /** The id of the item on screen. */
  current: string | undefined;
  /** This control stands beside the title, and stays when the panel is folded. */
  action: ReactNode;
  children: ReactNode;
}

/** The list at the left of a `.split` screen. When narrow it is folded, and refolds after a choice. */
export function ListPanel({ title, className, current, action, children }: Props): ReactNode {
  const [unfoldedAt, setUnfoldedAt] = useState<string | null | undefined>(null);
  const unfolded = unfoldedAt === current;
  return (
    <nav className={`panel list-panel ${className}`} aria-label={title} data-unfolded={unfolded}>
      <div className="row spread list-panel-head">
        <strong>{title}</strong>
        <button
          type="button"
          className="button quiet list-panel-toggle"
          aria-expanded={unfolded}
          onClick={() => setUnfoldedAt(unfolded ? null : current)}
        >
          {title} <ChevronDown aria-hidden />
        </button>
        {action}
      </div>
      {children}
    </nav>
  );
}
