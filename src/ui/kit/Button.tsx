import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';

interface Look {
  variant?: 'plain' | 'primary' | 'quiet' | 'danger';
  compact?: boolean;
  icon?: LucideIcon;
}

function classesOf(variant: Look['variant'] = 'plain', compact?: boolean): string {
  return `button ${variant}${compact ? ' compact' : ''}`;
}

export function Button({
  variant,
  compact,
  icon: Icon,
  children,
  ...rest
}: Look & ComponentProps<'button'>): ReactNode {
  return (
    <button type="button" className={classesOf(variant, compact)} {...rest}>
      {Icon && <Icon aria-hidden />}
      {children}
    </button>
  );
}

export function LinkButton({
  variant,
  compact,
  icon: Icon,
  children,
  ...rest
}: Look & ComponentProps<'a'>): ReactNode {
  return (
    <a className={classesOf(variant, compact)} {...rest}>
      {Icon && <Icon aria-hidden />}
      {children}
    </a>
  );
}

type IconButtonProps = Look & ComponentProps<'button'> & { icon: LucideIcon; label: string };

export function IconButton({
  variant = 'quiet',
  compact,
  label,
  ...rest
}: IconButtonProps): ReactNode {
  const className = `${classesOf(variant, compact)} icon-only`;
  return <Button className={className} aria-label={label} title={label} {...rest} />;
}
