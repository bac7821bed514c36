import { useId, type ReactNode } from 'react';

interface Props {
  title: string;
  description: ReactNode;
  action?: ReactNode;
  children?: ReactNode;
}

export function SettingsSection({ title, description, action, children }: Props): ReactNode {
  const id = useId();
  return (
    <section className="card stack" aria-labelledby={id}>
      <div className="row spread">
        <div>
          <h2 id={id}>{title}</h2>
          <p className="muted">{description}</p>
        </div>
        {action}
      </div>
      {children}
    </section>
  );
}
