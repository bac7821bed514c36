import { CircleCheck, Info, OctagonAlert, TriangleAlert, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

export const TONE_ICONS = {
  neutral: Info,
  ok: CircleCheck,
  warn: TriangleAlert,
  critical: OctagonAlert,
};

interface Props {
  tone?: keyof typeof TONE_ICONS;
  icon?: LucideIcon;
  action?: ReactNode;
  children: ReactNode;
}

export function Notice({ tone = 'neutral', icon, action, children }: Props): ReactNode {
  const Icon = icon ?? TONE_ICONS[tone];
  return (
    <div className="notice" data-tone={tone} role={tone === 'critical' ? 'alert' : undefined}>
      <Icon aria-hidden />
      <div>{children}</div>
      {action}
    </div>
  );
}
