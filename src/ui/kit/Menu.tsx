import type { LucideIcon } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import type { ReactNode } from 'react';

export interface MenuItem {
  label: string;
  icon?: LucideIcon;
  onSelect: () => void;
}

/** Shows a menu of actions. `children` is the button that opens it. */
export function Menu({ items, children }: { items: MenuItem[]; children: ReactNode }): ReactNode {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>{children}</DropdownMenu.Trigger>
      <DropdownMenu.Content
        className="popover menu"
        align="end"
        sideOffset={4}
        collisionPadding={8}
      >
        {items.map(({ label, icon: Icon, onSelect }) => (
          <DropdownMenu.Item key={label} className="menu-item" onSelect={onSelect}>
            {Icon && <Icon aria-hidden />}
            {label}
          </DropdownMenu.Item>
        ))}
      </DropdownMenu.Content>
    </DropdownMenu.Root>
  );
}
