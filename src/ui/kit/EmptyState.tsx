import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

interface Props {
  icon: LucideIcon;
  title: string;
  actions?: ReactNode;
  children: ReactNode;
}

export function EmptyState({ icon: Icon, title, actions, children }: Props): ReactNode {
  return (
    <div className="empty-state">
      <span className="icon-tile">
        <Icon aria-hidden />
      </span>
      <h2>{title}</h2>
      <p className="muted">{children}</p>
      {actions && <div className="row">{actions}</div>}
    </div>
  );
}
