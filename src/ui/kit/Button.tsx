import { X, type LucideIcon } from 'lucide-react';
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

/** Removes a row at one click. A double click removes no second row, even if that reuses the button. */
export function RemoveButton(props: Omit<IconButtonProps, 'icon'> & Look): ReactNode {
  return <IconButton icon={X} data-single-clicks {...props} />;
}
