import { CircleCheck, Info, OctagonAlert, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';

export const TONE_ICONS = {
  neutral: Info,
  ok: CircleCheck,
  warn: TriangleAlert,
  critical: OctagonAlert,
};

interface Props {
  tone?: keyof typeof TONE_ICONS;
  action?: ReactNode;
  children: ReactNode;
}

export function Notice({ tone = 'neutral', action, children }: Props): ReactNode {
  const Icon = TONE_ICONS[tone];
  return (
    <div className="notice" data-tone={tone} role={tone === 'critical' ? 'alert' : undefined}>
      <Icon aria-hidden />
      <div>{children}</div>
      {action}
    </div>
  );
}
